// A signed 64-bit integer to the nearest binary64. Takes an operand every cycle; the result
// follows one cycle later.
module tercel_fp_from_int
  import tercel_pkg::*;
(
    input  logic        clk_i,
    input  logic        flush_i,
    input  logic        valid_i,
    input  register_t   destination_i,
    input  logic [63:0] a_i,
    output result_t     result_o
);

  logic [63:0] magnitude, magnitude_q;
  logic [62:0] normalised;  // without its leading one
  logic [5:0]  zeros, zeros_q;
  logic        zero, zero_q, sign_q, valid_q;
  logic        unused_out_of_range;
  register_t   destination_q;

  assign magnitude = (a_i ^ {64{a_i[63]}}) + 64'(a_i[63]);

  tercel_leading_zeros u_zeros (
      .value_i(magnitude),
      .count_o(zeros),
      .zero_o (zero)
  );

  always_ff @(posedge clk_i) begin
    valid_q       <= valid_i && !flush_i;
    destination_q <= destination_i;
    sign_q        <= a_i[63];
    magnitude_q   <= magnitude;
    zeros_q       <= zeros;
    zero_q        <= zero;
  end

  assign normalised = 63'(magnitude_q << zeros_q);

  tercel_fp_round u_round (
      .sign_i        (sign_q),
      .zero_i        (zero_q),
      .exponent_i    (13'(Bias + 63) - 13'(zeros_q)),
      .fraction_i    (normalised[62:11]),
      .guard_i       (normalised[10]),
      .sticky_i      (|normalised[9:0]),
      .value_o       (result_o.value),
      .out_of_range_o(unused_out_of_range)
  );

  assign result_o.valid = valid_q;
  assign result_o.destination = destination_q;

endmodule
