// BaseSampler: z0 is the number of the cumulative table's 18 entries that exceed the draw. It takes
// one entry in each cycle, whatever the draw, which is secret and must be held meanwhile.
module tercel_base_sampler (
    input  logic        clk_i,
    input  logic        run_i,  // low for a cycle between draws
    input  logic        wide_i,  // FN-DSA's 79 bits, not Falcon's 72
    input  logic [79:0] bytes_i,
    output logic        done_o,
    output logic [4:0]  z0_o,
    output logic        sign_o
);

  localparam logic [4:0] Entries = 5'd18;

  function automatic logic [78:0] entry(logic [4:0] index, logic wide);
    case (index)
      5'd0:    return wide ? 79'h51FBFA1769D61C8C051A : 79'hA3F7F42ED3AC391802;
      5'd1:    return wide ? 79'h2A69958C0F9FBEEDC4F7 : 79'h54D32B181F3F7DDB82;
      5'd2:    return wide ? 79'h113EE6E849A414E10303 : 79'h227DCDD0934829C1FF;
      5'd3:    return wide ? 79'h0568BAA1BBE3CCA57519 : 79'h0AD1754377C7994AE4;
      5'd4:    return wide ? 79'h014AC23657799F8FBA96 : 79'h0295846CAEF33F1F6F;
      5'd5:    return wide ? 79'h003BA563AA76BA5EB23A : 79'h00774AC754ED74BD5F;
      5'd6:    return wide ? 79'h0008126EAA15BBB574B0 : 79'h001024DD542B776AE4;
      5'd7:    return wide ? 79'h0000D0FFEE32D6B1EF7C : 79'h0001A1FFDC65AD63DA;
      5'd8:    return wide ? 79'h00000FC06C453DB21633 : 79'h00001F80D88A7B6428;
      5'd9:    return wide ? 79'h000000E1FED90206364E : 79'h000001C3FDB2040C69;
      5'd10:   return wide ? 79'h0000000967926818FF3C : 79'h00000012CF24D031FB;
      5'd11:   return wide ? 79'h000000004A4FC58490CE : 79'h00000000949F8B091F;
      5'd12:   return wide ? 79'h0000000001B32ED4CCD9 : 79'h0000000003665DA998;
      5'd13:   return wide ? 79'h0000000000075FB75E32 : 79'h00000000000EBF6EBB;
      5'd14:   return wide ? 79'h00000000000017AEBF7D : 79'h0000000000002F5D7E;
      5'd15:   return wide ? 79'h00000000000000384C6B : 79'h000000000000007098;
      5'd16:   return wide ? 79'h0000000000000000630A : 79'h0000000000000000C6;
      default: return wide ? 79'h00000000000000000081 : 79'h000000000000000001;
    endcase
  endfunction

  logic [78:0] draw;
  logic [4:0]  index_q;
  logic        below_q;

  assign draw = wide_i ? bytes_i[79:1] : 79'(bytes_i[71:0]);
  assign sign_o = wide_i ? bytes_i[0] : bytes_i[72];
  assign done_o = index_q > Entries;

  always_ff @(posedge clk_i) begin
    if (!run_i) begin
      index_q <= '0;
      below_q <= 1'b0;
      z0_o    <= '0;
    end else if (!done_o) begin
      index_q <= index_q + 1'b1;
      below_q <= draw < entry(index_q, wide_i);
      z0_o    <= z0_o + 5'(below_q);
    end
  end

endmodule
