// The two ends of BerExp. Every operand is secret, and so is the number of ties.
//
// AluWhole(x) is floor(x) as a float, for 0 <= x < 256, in the same cycle.
// AluTest(ApproxExp, k) compares the trial's bytes with P = (2 * ApproxExp - 1) >> min(k, 63), and
// sets the verdict two cycles later. The reference compares a byte at a time and stops at the first
// that differs; this compares all eight, and counts how many it would have read.
module tercel_bernoulli
  import tercel_pkg::*;
(
    input  logic        clk_i,
    input  logic        flush_i,
    input  alu_op_e     op_i,
    input  register_t   destination_i,
    input  f64_t        a_i,
    input  logic [63:0] b_i,
    input  logic [63:0] uniform_i,
    output result_t     result_o,
    output verdict_t    verdict_o
);

  f64_t whole;

  always_comb begin
    whole = '0;
    if (a_i.exponent >= 11'(Bias)) begin
      whole.exponent        = a_i.exponent;
      whole.fraction[51:45] = a_i.fraction[51:45] & ~(7'h7F >> 3'(a_i.exponent - 11'(Bias)));
    end
  end

  assign result_o = '{op_i == AluWhole, destination_i, whole};

  logic [63:0] bound_q;
  logic [2:0]  ties;
  logic        testing_q;

  always_comb begin
    ties = 3'd7;
    for (int i = 6; i >= 0; i--) if (uniform_i[56-8*i+:8] != bound_q[56-8*i+:8]) ties = 3'(i);
  end

  always_ff @(posedge clk_i) begin
    testing_q <= op_i == AluTest;
    bound_q   <= ((a_i << 1) - 64'd1) >> (b_i > 63 ? 6'd63 : b_i[5:0]);
    if (flush_i) verdict_o <= '0;
    else if (testing_q) verdict_o <= '{uniform_i < bound_q, ties};
  end

endmodule
