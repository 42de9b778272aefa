// b / a or sqrt(a) in binary64, by restoring steps, two a cycle. The result follows the operands by
// 29 cycles whatever they are, and new operands may arrive in that same cycle.
//
// A step tries to add `digit` to the result Q. The remainder, scaled by 1/digit, must then give up
// the divisor, or 2Q + digit for a root. Numbers are fixed point with 55 fraction bits.
module tercel_fp_divide
  import tercel_pkg::*;
(
    input  logic      clk_i,
    input  logic      flush_i,
    input  logic      valid_i,
    input  logic      sqrt_i,
    input  register_t destination_i,
    input  f64_t      a_i,
    input  f64_t      b_i,
    output result_t   result_o,
    output logic      out_of_range_o
);

  logic [57:0]    remainder_d, remainder_q;  // below 8
  logic [55:0]    quotient_d, quotient_q;
  logic [27:0]    pair_q;  // one-hot: the two digits that this cycle decides
  logic [52:0]    divisor_q;
  logic           sqrt_q, sign_q, zero_q, invalid_q, done_q;
  wide_exponent_t exponent_q;  // of a result in [1, 2)
  register_t      destination_q;

  logic [52:0] a, b;
  logic [55:0] lower_digit;

  assign a = significand(a_i);
  assign b = significand(b_i);

  for (genvar i = 0; i < 28; i++) begin : g_digit
    assign lower_digit[2*i+:2] = {1'b0, pair_q[i]};
  end

  always_comb begin
    remainder_d = remainder_q;
    quotient_d  = quotient_q;
    for (int step = 1; step >= 0; step--) begin
      logic [55:0] digit;
      logic [57:0] cost;
      logic [58:0] difference;

      digit       = lower_digit << step;
      cost        = sqrt_q ? {1'b0, quotient_d, 1'b0} | 58'(digit) : {2'b0, divisor_q, 3'b0};
      difference  = 59'(remainder_d) - 59'(cost);
      remainder_d = (difference[58] ? remainder_d : difference[57:0]) << 1;
      quotient_d |= difference[58] ? '0 : digit;
    end
  end

  always_ff @(posedge clk_i) begin
    pair_q <= flush_i ? '0 : {valid_i, pair_q[27:1]};
    done_q <= pair_q[0] && !flush_i;

    // A flush loads the operands too, which is how zeroizing reaches these registers.
    if (valid_i || flush_i) begin
      quotient_q    <= '0;
      divisor_q     <= a;
      sqrt_q        <= sqrt_i;
      destination_q <= destination_i;
      if (sqrt_i) begin
        // An even biased exponent is an odd true one: double the radicand.
        remainder_q <= {2'b0, a, 3'b0} << !a_i.exponent[0];
        exponent_q  <= (13'(a_i.exponent) + 13'(Bias)) >> 1;
        sign_q      <= a_i.sign;
        zero_q      <= is_zero(a_i);
        invalid_q   <= is_abnormal(a_i) || (a_i.sign && !is_zero(a_i));
      end else begin
        remainder_q <= {2'b0, b, 3'b0};
        exponent_q  <= 13'(b_i.exponent) - 13'(a_i.exponent) + 13'(Bias);
        sign_q      <= a_i.sign ^ b_i.sign;
        zero_q      <= is_zero(b_i);
        invalid_q   <= is_abnormal(a_i) || is_abnormal(b_i) || is_zero(a_i);
      end
    end else if (pair_q != '0) begin
      remainder_q <= remainder_d;
      quotient_q  <= quotient_d;
    end
  end

  logic [54:0] normalised;  // without its leading one
  logic        out_of_range;

  assign normalised = quotient_q[55] ? quotient_q[54:0] : {quotient_q[53:0], 1'b0};

  tercel_fp_round u_round (
      .sign_i        (sign_q),
      .zero_i        (zero_q),
      .exponent_i    (exponent_q - 13'(!quotient_q[55])),
      .fraction_i    (normalised[54:3]),
      .guard_i       (normalised[2]),
      .sticky_i      (|normalised[1:0] || |remainder_q),
      .value_o       (result_o.value),
      .out_of_range_o(out_of_range)
  );

  assign result_o.valid = done_q;
  assign result_o.destination = destination_q;
  assign out_of_range_o = done_q && (out_of_range || invalid_q);

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  divider_is_free : assert property (valid_i |-> pair_q == '0);
  one_pair_of_digits : assert property ($onehot0(pair_q));
`endif

endmodule
