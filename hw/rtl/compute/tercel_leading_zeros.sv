// Counts leading zeros with a binary tree. The count of an all-zero word is 63.
module tercel_leading_zeros (
    input  logic [63:0] value_i,
    output logic [5:0]  count_o,
    output logic        zero_o
);

  always_comb begin
    logic [63:0]      zero;
    logic [63:0][5:0] count;

    zero  = ~value_i;
    count = '0;
    for (int level = 0; level < 6; level++) begin
      for (int group = 0; group < (32 >> level); group++) begin
        count[group] = zero[2*group+1] ? count[2*group] | (6'b1 << level) : count[2*group+1];
        zero[group]  = zero[2*group+1] && zero[2*group];
      end
    end
    count_o = count[0];
    zero_o  = zero[0];
  end

endmodule
