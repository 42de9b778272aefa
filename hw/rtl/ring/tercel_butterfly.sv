// One operation mod q in each cycle, with its results six cycles later, whatever the values.
//   Forward: (x + y w, x - y w).   Inverse: (x + y, (y - x) w).
module tercel_butterfly
  import tercel_pkg::*;
(
    input  logic        clk_i,
    input  logic        inverse_i,  // held while values are in flight
    input  residue_t    x_i,
    input  residue_t    y_i,
    input  residue_t    w_i,
    output logic [27:0] product_o,  // unreduced, after two cycles
    output residue_t    x_o,
    output residue_t    y_o
);

  // For a value below 2q.
  function automatic residue_t reduced(logic [14:0] value);
    return residue_t'(value >= 15'(Q) ? value - 15'(Q) : value);
  endfunction

  function automatic residue_t sum(residue_t a, residue_t b);
    return reduced(15'(a) + 15'(b));
  endfunction

  function automatic residue_t difference(residue_t a, residue_t b);
    return a < b ? a - b + residue_t'(Q) : a - b;
  endfunction

  // Barrett, from a product's bits above the twelfth: floor(2^28 / q) = 5 * 17 * 257 - 2. Below
  // q^2, the quotient is short by less than 1.7.
  function automatic residue_t quotient(logic [15:0] top);
    logic [29:0] scaled;

    scaled = 30'(top) + (30'(top) << 2);
    scaled += scaled << 4;
    return residue_t'((scaled + (scaled << 8) - (30'(top) << 1)) >> 16);
  endfunction

  residue_t [4:0] x_q;
  residue_t       y_q, w_q, quotient_q, product_q;
  logic [14:0]    low_q, remainder_q;

  always_ff @(posedge clk_i) begin
    x_q <= {x_q[3:0], inverse_i ? sum(x_i, y_i) : x_i};
    y_q <= inverse_i ? difference(y_i, x_i) : y_i;
    w_q <= w_i;

    product_o   <= 28'(y_q) * 28'(w_q);
    quotient_q  <= quotient(product_o[27:12]);
    low_q       <= product_o[14:0];
    remainder_q <= low_q - 15'(quotient_q) * 15'(Q);
    product_q   <= reduced(remainder_q);

    x_o <= inverse_i ? x_q[4] : sum(x_q[4], product_q);
    y_o <= inverse_i ? product_q : difference(x_q[4], product_q);
  end

endmodule
