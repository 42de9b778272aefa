// a + b in binary64, halved on request. Takes operands every cycle; the result follows two
// cycles later.
module tercel_fp_add
  import tercel_pkg::*;
(
    input  logic      clk_i,
    input  logic      flush_i,
    input  logic      valid_i,
    input  register_t destination_i,
    input  f64_t      a_i,
    input  f64_t      b_i,
    input  logic      halve_i,
    output result_t   result_o,
    output logic      out_of_range_o
);

  typedef struct packed {
    logic           valid;
    register_t      destination;
    logic           abnormal;
    logic           sign;
    logic           sign_of_zero;
    wide_exponent_t exponent;  // of the sum's carry position
  } context_t;

  // Stage 1: align the smaller operand, keeping guard, round and sticky bits.

  logic        swap;
  logic [10:0] distance;
  logic [5:0]  shift;
  logic [55:0] smaller, aligned;
  f64_t        larger;

  always_comb begin
    swap        = b_i[62:0] > a_i[62:0];
    larger      = swap ? b_i : a_i;
    smaller     = {swap ? significand(a_i) : significand(b_i), 3'b0};
    distance    = b_i.exponent > a_i.exponent ? b_i.exponent - a_i.exponent
                                              : a_i.exponent - b_i.exponent;
    shift       = distance > 63 ? 6'd63 : distance[5:0];
    aligned     = smaller >> shift;
    aligned[0] |= |(smaller & ~({56{1'b1}} << shift));
  end

  context_t    aligned_context_q;
  logic [52:0] larger_q;
  logic [55:0] aligned_q;
  logic        subtract_q;

  always_ff @(posedge clk_i) begin
    aligned_context_q <= '{
        valid: valid_i && !flush_i,
        destination: destination_i,
        abnormal: is_abnormal(a_i) || is_abnormal(b_i),
        sign: larger.sign,
        sign_of_zero: a_i.sign && b_i.sign,
        exponent: 13'(larger.exponent) + 13'(!halve_i)
    };
    larger_q   <= significand(larger);
    aligned_q  <= aligned;
    subtract_q <= a_i.sign != b_i.sign;
  end

  // Stage 2: add, and find the leading one.

  logic [56:0] sum, sum_q;
  logic [5:0]  zeros, zeros_q;
  logic        zero, zero_q;
  context_t    sum_context_q;

  assign sum = {1'b0, larger_q, 3'b0} + ({1'b0, aligned_q} ^ {57{subtract_q}}) + 57'(subtract_q);

  tercel_leading_zeros u_zeros (
      .value_i({sum, 7'b0}),
      .count_o(zeros),
      .zero_o (zero)
  );

  always_ff @(posedge clk_i) begin
    sum_context_q       <= aligned_context_q;
    sum_context_q.valid <= aligned_context_q.valid && !flush_i;
    sum_q               <= sum;
    zeros_q             <= zeros;
    zero_q              <= zero;
  end

  // Stage 3: normalise and round.

  logic [55:0] normalised;  // without its leading one
  logic        out_of_range;

  assign normalised = 56'(sum_q << zeros_q);

  tercel_fp_round u_round (
      .sign_i        (zero_q ? sum_context_q.sign_of_zero : sum_context_q.sign),
      .zero_i        (zero_q),
      .exponent_i    (sum_context_q.exponent - 13'(zeros_q)),
      .fraction_i    (normalised[55:4]),
      .guard_i       (normalised[3]),
      .sticky_i      (|normalised[2:0]),
      .value_o       (result_o.value),
      .out_of_range_o(out_of_range)
  );

  assign result_o.valid = sum_context_q.valid;
  assign result_o.destination = sum_context_q.destination;
  assign out_of_range_o = sum_context_q.valid && (out_of_range || sum_context_q.abnormal);

endmodule
