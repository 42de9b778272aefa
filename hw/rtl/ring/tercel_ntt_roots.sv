// The NTT's roots of unity, a cycle after their index: entry t is 7^rev(t) mod q, where rev
// reverses ten bits.
module tercel_ntt_roots
  import tercel_pkg::*;
(
    input  logic       clk_i,
    input  logic [9:0] index_i,
    output residue_t   root_o
);

  function automatic int root(int index);
    int power = 1;

    for (int i = 0; i < 10; i++) power = power * power % Q * (index[i] ? 7 : 1) % Q;
    return power;
  endfunction

  residue_t roots[1024];

  for (genvar t = 0; t < 1024; t++) begin : g_root
    localparam residue_t Root = residue_t'(root(t));
    assign roots[t] = Root;
  end

  always_ff @(posedge clk_i) root_o <= roots[index_i];

endmodule
