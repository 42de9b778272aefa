#include "block.h"

#include "Vtercel_accelerator.h"
#include "Vtercel_accelerator___024root.h"
#include "driver/registers.h"
#include "verilated_save.h"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#define CORE(path) top_->rootp->tercel_accelerator__DOT__u_core__DOT__##path
#define FLOAT_UNIT(path) CORE(g_float__DOT__u_unit__DOT__##path)

namespace {

enum { Idle = 0, NonSequential = 2 };
enum { Ties = 7, Accepted = 8 }; // the fields of verdict_t

class Recorder : public VerilatedSerialize {
  public:
    std::vector<uint8_t> bytes;

    void flush() override {
        bytes.insert(bytes.end(), m_bufp, m_cp);
        m_cp = m_bufp;
    }
};

} // namespace

// Verilator leaves some temporaries of a model unset, and a snapshot includes them.
void *operator new(size_t len, std::align_val_t alignment) {
    void *memory = nullptr;
    if (posix_memalign(&memory, static_cast<size_t>(alignment), len) != 0) {
        throw std::bad_alloc();
    }
    return std::memset(memory, 0, len);
}

Block::Block() : context_(std::make_unique<VerilatedContext>()) {
    context_->threads(1);
    context_->randReset(2);
    context_->randSeed(1);
    top_ = std::make_unique<Vtercel_accelerator>(context_.get());
    top_->hsel_i = 1;
    top_->hready_i = 1;
    top_->htrans_i = Idle;
    top_->rst_ni = 0;
    context_->assertOn(false); // until the reset has taken effect
    tick();
    tick();
    context_->assertOn(true);
    top_->rst_ni = 1;
    cycle_ = working_cycles_ = trace_ = 0;
    cycles_by_activity_ = {};
}

Block::~Block() = default;

bool Block::interrupt() const { return top_->irq_o; }

void Block::force_outcomes(std::vector<uint8_t> outcomes) {
    outcomes_ = std::move(outcomes);
    next_outcome_ = 0;
    forcing_ = true;
}

void Block::tamper_with_verdicts() {
#if HAS_FLOAT
    auto &verdict = FLOAT_UNIT(u_compute__DOT__u_bernoulli__DOT__verdict_o);
    const bool judging = FLOAT_UNIT(judging) != 0;
    if (forcing_) {
        verdict = next_outcome_ < outcomes_.size() ? +outcomes_[next_outcome_] : Accepted;
        next_outcome_ += judging;
    }
    tied_trials_ += judging && (verdict & Ties) != 0;
    cycle_ += leaking_ && judging && (verdict & Ties) != 0;
#endif
}

// A command's code is above its degree, its scheme and its four pointers.
unsigned Block::activity() const {
    const unsigned code_shift = 4 + 2 + 4 * 13;
    if (CORE(wiping) != 0) {
        return Zeroizing;
    }
#if HAS_FLOAT
    if (CORE(sequencing) != 0) {
        return FLOAT_UNIT(u_sequencer__DOT__command_q) >> code_shift;
    }
#endif
#if HAS_INTEGER
    if (CORE(integer_busy) != 0) {
        return CORE(g_integer__DOT__u_unit__DOT__command_q) >> code_shift;
    }
#endif
    return BetweenCommands;
}

void Block::tick() {
    tamper_with_verdicts();
    top_->clk_i = 0;
    top_->eval();
    working_cycles_ += top_->working_o;
    cycles_by_activity_[activity()] += top_->working_o;
    observe(top_->working_o << 1 | top_->irq_o);
    top_->clk_i = 1;
    top_->eval();
    cycle_++;
}

Block::Reply Block::transfer(uint32_t address, uint32_t bytes, bool write, uint32_t data) {
    top_->haddr_i = address;
    top_->hsize_i = std::countr_zero(bytes);
    top_->hwrite_i = write;
    top_->htrans_i = NonSequential;
    tick();
    top_->htrans_i = Idle;
    top_->hwdata_i = data;

    uint32_t wait_states = 0;
    for (; !top_->hreadyout_o; wait_states++) {
        top_->hready_i = 0;
        tick();
    }
    top_->hready_i = 1;

    const bool secret = address >= TERCEL_HW_SPONGE_WINDOW || address == TERCEL_HW_STREAM;
    observe(cycle_ << 24 | address << 2 | write << 1 | top_->hresp_o);
    observe(secret ? 0 : write ? data : top_->hrdata_o);
    return {top_->hrdata_o, wait_states, top_->hresp_o != 0};
}

std::vector<uint8_t> Block::snapshot() const {
    Recorder recorder;
    recorder << *top_;
    recorder.flush();
    return recorder.bytes;
}

#define CELLS(bank, lane) \
    CORE(u_ram__DOT__g_bank__BRA__##bank##__KET____DOT__g_lane__BRA__##lane##__KET____DOT__cells)
#if HAS_FLOAT /* only then is there a second bank */
#define LANE(i) \
    uint64_t { \
        word < CELLS(0, i).size() ? CELLS(0, i)[word] : CELLS(1, i)[word - CELLS(0, i).size()] \
    }
#else
#define LANE(i) \
    uint64_t { CELLS(0, i)[word] }
#endif

uint64_t Block::peek(uint32_t word) const {
    return LANE(0) | LANE(1) << 16 | LANE(2) << 32 | LANE(3) << 48;
}
