// Rounds to nearest, ties to even, and packs. Combinational.
// The value is 1.fraction * 2^(exponent - Bias), followed by the guard and sticky bits.
module tercel_fp_round
  import tercel_pkg::*;
(
    input  logic           sign_i,
    input  logic           zero_i,
    input  wide_exponent_t exponent_i,
    input  logic [51:0]    fraction_i,
    input  logic           guard_i,
    input  logic           sticky_i,
    output f64_t           value_o,
    output logic           out_of_range_o  // not a normal number; value_o is then meaningless
);

  logic        up;
  logic [62:0] rounded;

  assign up = guard_i && (sticky_i || fraction_i[0]);
  assign rounded = {exponent_i[10:0], fraction_i} + 63'(up);  // a carry raises the exponent
  assign value_o = {sign_i, zero_i ? 63'b0 : rounded};
  assign out_of_range_o = !zero_i && (exponent_i < 1 || exponent_i > 2046 || &rounded[62:52]);

endmodule
