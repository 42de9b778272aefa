// BaseSampler: z0 is the number of the cumulative table's 18 entries that exceed the draw, and
// z = z0 + 1 or -z0 by the sign bit. All are secret. Results follow valid_i by two cycles, and stay.
module tercel_base_sampler
  import tercel_pkg::*;
(
    input  logic        clk_i,
    input  logic        flush_i,
    input  logic        valid_i,
    input  logic        wide_i,  // FN-DSA's 79 bits, not Falcon's 72
    input  logic [79:0] bytes_i,
    output f64_t        z_o,
    output f64_t        z0_squared_o
);

  localparam int Entries = 18;

  // Falcon's numbers are moved to the top, where the two tables differ only in their last bits.
  localparam logic [78:0] Wide[Entries] = '{
      79'h51FBFA1769D61C8C051A, 79'h2A69958C0F9FBEEDC4F7, 79'h113EE6E849A414E10303,
      79'h0568BAA1BBE3CCA57519, 79'h014AC23657799F8FBA96, 79'h003BA563AA76BA5EB23A,
      79'h0008126EAA15BBB574B0, 79'h0000D0FFEE32D6B1EF7C, 79'h00000FC06C453DB21633,
      79'h000000E1FED90206364E, 79'h0000000967926818FF3C, 79'h000000004A4FC58490CE,
      79'h0000000001B32ED4CCD9, 79'h0000000000075FB75E32, 79'h00000000000017AEBF7D,
      79'h00000000000000384C6B, 79'h0000000000000000630A, 79'h00000000000000000081
  };
  localparam logic [71:0] Narrow[Entries] = '{
      72'hA3F7F42ED3AC391802, 72'h54D32B181F3F7DDB82, 72'h227DCDD0934829C1FF,
      72'h0AD1754377C7994AE4, 72'h0295846CAEF33F1F6F, 72'h00774AC754ED74BD5F,
      72'h001024DD542B776AE4, 72'h0001A1FFDC65AD63DA, 72'h00001F80D88A7B6428,
      72'h000001C3FDB2040C69, 72'h00000012CF24D031FB, 72'h00000000949F8B091F,
      72'h0000000003665DA998, 72'h00000000000EBF6EBB, 72'h0000000000002F5D7E,
      72'h000000000000007098, 72'h0000000000000000C6, 72'h000000000000000001
  };

  // For a constant below 512.
  function automatic f64_t to_float(logic negative, int value);
    int top;

    top = $clog2(value + 1) - 1;
    return value == 0 ? '0 : '{negative, 11'(Bias + top), 52'(64'(value) << (52 - top))};
  endfunction

  logic [78:0]        draw;
  logic [Entries-1:0] below_q;
  logic [Entries:0]   is_z0;  // one-hot, since the entries fall
  logic               positive_q;
  f64_t               z, z0_squared;

  assign draw = wide_i ? bytes_i[79:1] : {bytes_i[71:0], 7'b0};
  assign is_z0 = {below_q, 1'b1} & ~{1'b0, below_q};

  always_comb begin
    {z, z0_squared} = '0;
    for (int z0 = 0; z0 <= Entries; z0++) begin
      if (is_z0[z0]) z |= positive_q ? to_float(1'b0, z0 + 1) : to_float(1'b1, z0);
      if (is_z0[z0]) z0_squared |= to_float(1'b0, z0 * z0);
    end
  end

  always_ff @(posedge clk_i) begin
    if (flush_i) begin
      {below_q, positive_q} <= '0;
    end else if (valid_i) begin
      for (int i = 0; i < Entries; i++) below_q[i] <= draw < (wide_i ? Wide[i] : {Narrow[i], 7'b0});
      positive_q <= wide_i ? bytes_i[0] : bytes_i[72];
    end
    z_o          <= z;
    z0_squared_o <= z0_squared;
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  one_sample : assert property ($onehot(is_z0));
`endif

endmodule
