#include "block.h"

#include "Vtercel_accelerator.h"
#include "Vtercel_accelerator___024root.h"
#include "verilated_save.h"

#include <bit>

namespace {

enum { Idle = 0, NonSequential = 2 };

class Recorder : public VerilatedSerialize {
  public:
    std::vector<uint8_t> bytes;

    void flush() override {
        bytes.insert(bytes.end(), m_bufp, m_cp);
        m_cp = m_bufp;
    }
};

} // namespace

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
    cycle_ = working_cycles_ = 0;
}

Block::~Block() = default;

bool Block::interrupt() const { return top_->irq_o; }

void Block::tick() {
    top_->clk_i = 0;
    top_->eval();
    working_cycles_ += top_->working_o;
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
    return {top_->hrdata_o, wait_states, top_->hresp_o != 0};
}

std::vector<uint8_t> Block::snapshot() const {
    Recorder recorder;
    recorder << *top_;
    recorder.flush();
    return recorder.bytes;
}

uint64_t Block::peek(uint32_t word) const {
    const Vtercel_accelerator___024root &root = *top_->rootp;
    const uint64_t lanes[] = {
        root.tercel_accelerator__DOT__u_ram__DOT__g_lane__BRA__0__KET____DOT__cells[word],
        root.tercel_accelerator__DOT__u_ram__DOT__g_lane__BRA__1__KET____DOT__cells[word],
        root.tercel_accelerator__DOT__u_ram__DOT__g_lane__BRA__2__KET____DOT__cells[word],
        root.tercel_accelerator__DOT__u_ram__DOT__g_lane__BRA__3__KET____DOT__cells[word],
    };
    return lanes[0] | lanes[1] << 16 | lanes[2] << 32 | lanes[3] << 48;
}
