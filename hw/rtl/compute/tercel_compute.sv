// The common computing unit: the registers and every arithmetic unit. Nothing here stalls or looks
// at a value to decide when to act, so the microcode fixes all timing. hw/gen/dataflow.py holds
// the latencies, counted from issue to the first cycle in which the result can be read.
module tercel_compute
  import tercel_pkg::*;
(
    input  logic        clk_i,
    input  logic        flush_i,  // drops work in flight and clears the registers
    input  scheme_t     scheme_i,
    input  alu_slot_t   alu_i,
    input  mul_slot_t   mul_i,
    input  result_t     load_i,
    input  register_t   store_register_i,
    output logic [63:0] store_value_o,
    input  trial_t      trial_i,
    output verdict_t    verdict_o,
    output logic        out_of_range_o,
    output logic        bad_key_o
);

  result_t     alu_result, mul_result;
  logic [63:0] alu_a, alu_b, mul_a, mul_b, from_trial;
  logic        unused_fields;

  assign unused_fields = ^{alu_i.stage, mul_i.stage, trial_i.valid};
  assign from_trial = alu_i.b == SourceZ ? trial_i.z
      : alu_i.b == SourceZ0Squared ? trial_i.z0_squared : '0;

  function automatic register_t register_of(source_t source);
    return source[4] ? '1 : source[3:0];
  endfunction

  tercel_register_file u_registers (
      .clk_i,
      .clear_i(flush_i),
      .write_i({load_i, alu_result, mul_result}),
      .read_i ({store_register_i, alu_i.a, register_of(alu_i.b), mul_i.a, register_of(mul_i.b)}),
      .value_o({store_value_o, alu_a, alu_b, mul_a, mul_b})
  );

  logic [3:0] out_of_range;

  tercel_multiply u_multiply (
      .clk_i,
      .flush_i,
      .op_i          (mul_i.op),
      .destination_i (mul_i.destination),
      .a_i           (mul_a),
      .b_i           (mul_b | constant(mul_i.b, scheme_i)),
      .chained_i     (mul_i.b == SourceChained),
      .negate_i      (mul_i.negate),
      .halve_i       (mul_i.halve),
      .term_i        (mul_i.term),
      .result_o      (mul_result),
      .out_of_range_o(out_of_range[0])
  );

  // The other units share their operand registers and one write port.

  alu_op_e   op_q;
  register_t destination_q;
  logic      halve_q;
  f64_t      a_q, b_q;
  rounding_e rounding;

  always_ff @(posedge clk_i) begin
    op_q          <= flush_i ? AluNone : alu_i.op;
    destination_q <= alu_i.destination;
    halve_q       <= alu_i.halve;
    a_q           <= alu_a ^ {alu_i.negate_a, 63'b0};
    b_q           <= (alu_b | constant(alu_i.b, scheme_i) | from_trial) ^ {alu_i.negate_b, 63'b0};
  end

  always_comb begin
    unique case (op_q)
      AluFloor:   rounding = RoundFloor;
      AluNearest: rounding = RoundNearest;
      AluFixed:   rounding = RoundFixed;
      default:    rounding = RoundTrunc;
    endcase
  end

  result_t [4:0] results;

  tercel_fp_add u_add (
      .clk_i,
      .flush_i,
      .valid_i       (op_q == AluAdd),
      .destination_i (destination_q),
      .a_i           (a_q),
      .b_i           (b_q),
      .halve_i       (halve_q),
      .result_o      (results[0]),
      .out_of_range_o(out_of_range[1])
  );

  tercel_fp_divide u_divide (
      .clk_i,
      .flush_i,
      .valid_i       (op_q inside {AluDivide, AluSqrt}),
      .sqrt_i        (op_q == AluSqrt),
      .destination_i (destination_q),
      .a_i           (a_q),
      .b_i           (b_q),
      .result_o      (results[1]),
      .out_of_range_o(out_of_range[2])
  );

  tercel_fp_to_int u_to_int (
      .clk_i,
      .flush_i,
      .valid_i       (op_q inside {AluTrunc, AluFloor, AluNearest, AluFixed}),
      .rounding_i    (rounding),
      .destination_i (destination_q),
      .a_i           (a_q),
      .result_o      (results[2]),
      .out_of_range_o(out_of_range[3])
  );

  tercel_fp_from_int u_from_int (
      .clk_i,
      .flush_i,
      .valid_i      (op_q == AluFromInt),
      .destination_i(destination_q),
      .a_i          (a_q),
      .result_o     (results[3])
  );

  tercel_bernoulli u_bernoulli (
      .clk_i,
      .flush_i,
      .op_i         (op_q),
      .destination_i(destination_q),
      .a_i          (a_q),
      .b_i          (b_q),
      .uniform_i    (trial_i.uniform),
      .result_o     (results[4]),
      .verdict_o
  );

  logic [4:0] finishing;

  always_comb begin
    alu_result = '0;
    for (int unit = 0; unit < 5; unit++) begin
      finishing[unit] = results[unit].valid;
      alu_result |= finishing[unit] ? results[unit] : '0;
    end
  end

  always_ff @(posedge clk_i) begin
    out_of_range_o <= !flush_i && out_of_range != '0;
    bad_key_o      <= !flush_i && op_q == AluRequirePositive && (a_q.sign || is_zero(a_q));
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  one_result : assert property ($onehot0(finishing));
  trial_is_parsed :
  assert property (alu_i.b inside {SourceZ, SourceZ0Squared} || op_q == AluTest |-> trial_i.valid);
`endif

endmodule
