// The Verilated block behind an AHB-Lite master that makes one transfer at a time.
#ifndef TERCEL_DV_BLOCK_H
#define TERCEL_DV_BLOCK_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

class Vtercel_accelerator;
class VerilatedContext;

class Block {
  public:
    struct Reply {
        uint32_t data, wait_states;
        bool error;
    };

    // Powers up with random contents in every register, and resets.
    Block();
    ~Block();

    uint64_t cycle() const { return cycle_; }
    uint64_t working_cycles() const { return working_cycles_; }
    bool interrupt() const;

    // The working cycles of a function, by its code, or of one of these.
    enum { Zeroizing = 64, BetweenCommands, Activities };
    uint64_t cycles_of(unsigned activity) const { return cycles_by_activity_.at(activity); }

    // A hash of every transfer and its timing, the interrupt line and `working_o`. Data counts too,
    // except that of the RAM, the sponge and STREAM.
    uint64_t trace() const { return trace_; }

    // From now on the trials' outcomes are these, whatever BerExp computes, and then all
    // acceptances. Each is the number of ties, plus 8 if it is accepted.
    void force_outcomes(std::vector<uint8_t> outcomes);
    size_t forced_outcomes_used() const { return next_outcome_; }

    // A fault for the tests to find: a cycle is lost for each trial that ties.
    void plant_leak() { leaking_ = true; }

    uint64_t tied_trials() const { return tied_trials_; }

    void tick();

    // The address phase is the present cycle. Returns in the data phase's last cycle, which the
    // next address phase may share.
    Reply transfer(uint32_t address, uint32_t bytes, bool write, uint32_t data);

    // A word of the RAM, even while the block is busy.
    uint64_t peek(uint32_t word) const;

    // Every flip-flop and RAM word of the model.
    std::vector<uint8_t> snapshot() const;

  private:
    void observe(uint64_t value) {
        trace_ = (trace_ ^ value) * 0x9E3779B97F4A7C15U + (trace_ >> 32);
    }
    void tamper_with_verdicts();
    unsigned activity() const;

    std::unique_ptr<VerilatedContext> context_;
    std::unique_ptr<Vtercel_accelerator> top_;
    uint64_t cycle_ = 0, working_cycles_ = 0, trace_ = 0, tied_trials_ = 0;
    std::array<uint64_t, Activities> cycles_by_activity_{};
    std::vector<uint8_t> outcomes_;
    size_t next_outcome_ = 0;
    bool forcing_ = false, leaking_ = false;
};

#endif
