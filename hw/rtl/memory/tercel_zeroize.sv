// Clears every word of the RAMs, on command and after reset. The rest of the block is held flushed
// meanwhile, so zeros reach all its pipeline registers too.
module tercel_zeroize
  import tercel_pkg::*;
#(
    parameter int Words = tercel_regs_pkg::RamWords
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         start_i,
    output logic         wiping_o,
    output ram_request_t request_o
);

  ram_address_t address_q;
  logic         last;

  // The last cycle reads a cleared word, to clear the RAM's output register.
  assign last = address_q == ram_address_t'(Words);
  assign request_o = '{wiping_o, {4{!last}}, last ? '0 : address_q, '0};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      wiping_o  <= 1'b1;
      address_q <= '0;
    end else if (start_i) begin
      wiping_o  <= 1'b1;
      address_q <= '0;
    end else if (wiping_o) begin
      wiping_o  <= !last;
      address_q <= address_q + 1'b1;
    end
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  // verilator lint_off SYNCASYNCNET
  default disable iff (!rst_ni);
  // verilator lint_on SYNCASYNCNET

  starts_from_the_first_word : assert property (start_i |=> wiping_o && address_q == '0);
  ends_at_the_last_word : assert property (wiping_o && !last |=> wiping_o);
`endif

endmodule
