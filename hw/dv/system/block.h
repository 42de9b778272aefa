// The Verilated block behind an AHB-Lite master that makes one transfer at a time.
#ifndef TERCEL_DV_BLOCK_H
#define TERCEL_DV_BLOCK_H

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

    void tick();

    // The address phase is the present cycle. Returns in the data phase's last cycle, which the
    // next address phase may share.
    Reply transfer(uint32_t address, uint32_t bytes, bool write, uint32_t data);

    // A word of the RAM, even while the block is busy.
    uint64_t peek(uint32_t word) const;

    // Every flip-flop and RAM word of the model.
    std::vector<uint8_t> snapshot() const;

  private:
    std::unique_ptr<VerilatedContext> context_;
    std::unique_ptr<Vtercel_accelerator> top_;
    uint64_t cycle_ = 0, working_cycles_ = 0;
};

#endif
