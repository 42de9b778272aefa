// Commands that wait their turn, so that the host can leave the block alone. They are not secret.
module tercel_command_queue
  import tercel_pkg::*;
#(
    parameter int       Depth = tercel_regs_pkg::QueueDepth,
    parameter command_t Used  = '1  // the bits that some unit reads; the others are not stored
) (
    input  logic     clk_i,
    input  logic     flush_i,
    input  logic     push_i,
    input  command_t command_i,
    output logic     full_o,
    input  logic     pop_i,
    output logic     valid_o,
    output command_t command_o
);

  localparam int IndexBits = $clog2(Depth);

  command_t           commands_q[Depth];
  logic [IndexBits:0] head_q, tail_q;

  assign valid_o = head_q != tail_q;
  assign full_o = (head_q ^ tail_q) == (IndexBits + 1)'(Depth);
  assign command_o = commands_q[head_q[IndexBits-1:0]] & Used;

  always_ff @(posedge clk_i) begin
    if (push_i) commands_q[tail_q[IndexBits-1:0]] <= command_i;
    head_q <= flush_i ? '0 : head_q + (IndexBits + 1)'(pop_i);
    tail_q <= flush_i ? '0 : tail_q + (IndexBits + 1)'(push_i);
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  no_overflow : assert property (!(push_i && full_o));
  no_underflow : assert property (pop_i |-> valid_o);
  oldest_waits : assert property (valid_o && !pop_i |=> valid_o && $stable(command_o));
`endif

endmodule
