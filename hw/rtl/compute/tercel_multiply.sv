// The multiplier, for binary64 products and for ApproxExp's 64-bit integer ones. A 64 x 32 array
// is used twice, so it takes operands every second cycle; the result follows three cycles later.
// The RAM port cannot feed a faster one.
//
// Horner steps can follow each other at that rate. Each half of a step's result is there just when
// the next step's pass needs it: as c - p = ~(p + ~c), the array itself subtracts in the low half.
module tercel_multiply
  import tercel_pkg::*;
(
    input  logic       clk_i,
    input  logic       flush_i,
    input  mul_op_e    op_i,
    input  register_t  destination_i,
    input  f64_t       a_i,
    input  f64_t       b_i,
    input  logic       chained_i,  // b is the result of the Horner step before this
    input  logic       negate_i,
    input  logic       halve_i,
    input  logic [3:0] term_i,
    output result_t    result_o,
    output logic       out_of_range_o
);

  typedef struct packed {
    mul_op_e        op;
    register_t      destination;
    logic [3:0]     term;
    logic           abnormal;
    logic           sign;
    logic           zero;
    wide_exponent_t exponent;  // of a product of significands below 2
  } context_t;

  context_t    low_pass_q, high_pass_q, done_q;
  logic [63:0] a_q, b_q, series;
  logic [96:0] addend, partial, product_q;  // after the high pass, floor(a * b / 2^32)
  logic        chained_q, sticky_q;
  logic        in_low_pass;

  always_comb begin
    addend = high_pass_q.op != MulNone ? 97'(product_q[96:32]) : '0;
    if (low_pass_q.op == MulHorner) addend[95:64] = ~32'(exp_coefficient(low_pass_q.term));
  end

  assign in_low_pass = low_pass_q.op != MulNone;
  assign partial = 97'(a_q) * 97'(b_q[31:0]) + addend;
  assign series = {32'(exp_coefficient(done_q.term) >> 32) - product_q[95:64], ~product_q[63:32]};

  always_ff @(posedge clk_i) begin
    low_pass_q <= '{
        op: op_i,
        destination: destination_i,
        term: term_i,
        abnormal: is_abnormal(a_i) || is_abnormal(b_i),
        sign: a_i.sign ^ b_i.sign ^ negate_i,
        zero: is_zero(a_i) || is_zero(b_i),
        exponent: 13'(a_i.exponent) + 13'(b_i.exponent) - 13'(Bias) - 13'(halve_i)
    };
    high_pass_q <= low_pass_q;
    done_q      <= high_pass_q;
    if (flush_i) begin
      low_pass_q.op  <= MulNone;
      high_pass_q.op <= MulNone;
      done_q.op      <= MulNone;
    end

    if (in_low_pass) begin
      b_q[31:0] <= chained_q ? series[63:32] : b_q[63:32];
    end else begin
      a_q <= op_i == MulFloat ? {1'b1, a_i.fraction, 11'b0} : a_i;
      b_q <= op_i == MulFloat ? {1'b1, b_i.fraction, 11'b0} : b_i;
      if (chained_i) b_q[31:0] <= ~partial[63:32];
    end
    chained_q <= chained_i;
    product_q <= partial;
    sticky_q  <= |product_q[31:0];
  end

  logic [94:0] normalised;  // without its leading one
  logic        out_of_range;
  f64_t        rounded;

  assign normalised = product_q[95] ? product_q[94:0] : {product_q[93:0], 1'b0};

  tercel_fp_round u_round (
      .sign_i        (done_q.sign),
      .zero_i        (done_q.zero),
      .exponent_i    (done_q.exponent + 13'(product_q[95])),
      .fraction_i    (normalised[94:43]),
      .guard_i       (normalised[42]),
      .sticky_i      (|normalised[41:0] || sticky_q),
      .value_o       (rounded),
      .out_of_range_o(out_of_range)
  );

  always_comb begin
    result_o.valid       = done_q.op != MulNone;
    result_o.destination = done_q.destination;
    unique case (done_q.op)
      MulHorner: result_o.value = series;
      MulHigh:   result_o.value = product_q[95:32];
      default:   result_o.value = rounded;
    endcase
  end

  assign out_of_range_o = done_q.op == MulFloat && (out_of_range || done_q.abnormal);

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  array_is_free : assert property (in_low_pass |-> op_i == MulNone);
  chain_is_unbroken : assert property (chained_i |-> high_pass_q.op == MulHorner);
`endif

endmodule
