// Binary64 to a signed 64-bit integer, for |a| < 2^63 (|a| < 1 with RoundFixed). Takes an operand
// every cycle; the result follows one cycle later.
module tercel_fp_to_int
  import tercel_pkg::*;
(
    input  logic      clk_i,
    input  logic      flush_i,
    input  logic      valid_i,
    input  rounding_e rounding_i,
    input  register_t destination_i,
    input  f64_t      a_i,
    output result_t   result_o,
    output logic      out_of_range_o
);

  // Stage 1: shift the significand down from 2^62, leaving an integer and a guard bit.

  wide_exponent_t distance;
  logic [6:0]     shift;
  logic [63:0]    widest;

  assign distance = 13'(rounding_i == RoundFixed ? Bias - 1 : Bias + 62) - 13'(a_i.exponent);
  assign shift = distance > 63 ? 7'd64 : {1'b0, distance[5:0]};
  assign widest = {significand(a_i), 11'b0};

  logic [62:0] magnitude_q;
  logic        valid_q, sign_q, guard_q, sticky_q, out_of_range_q;
  rounding_e   rounding_q;
  register_t   destination_q;

  always_ff @(posedge clk_i) begin
    valid_q                <= valid_i && !flush_i;
    destination_q          <= destination_i;
    rounding_q             <= rounding_i;
    sign_q                 <= a_i.sign;
    {magnitude_q, guard_q} <= widest >> shift;
    sticky_q               <= |(widest & ~({64{1'b1}} << shift));
    out_of_range_q         <= distance < 0 || is_abnormal(a_i);
  end

  // Stage 2: round and apply the sign in one addition, as -(m + up) = ~m + !up.

  logic        up;
  logic [63:0] value;

  always_comb begin
    unique case (rounding_q)
      RoundFloor:   up = sign_q && (guard_q || sticky_q);
      RoundNearest: up = guard_q && (sticky_q || magnitude_q[0]);
      default:      up = 1'b0;
    endcase
  end

  assign value = ({1'b0, magnitude_q} ^ {64{sign_q}}) + 64'(up != sign_q);
  assign result_o = '{valid_q, destination_q, rounding_q == RoundFixed ? value << 1 : value};
  assign out_of_range_o = valid_q && out_of_range_q;

endmodule
