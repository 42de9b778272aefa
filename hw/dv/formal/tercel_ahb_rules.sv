// AHB-Lite's rules for a slave, for any master and whatever the block behind the port answers.
module tercel_ahb_rules
  import tercel_regs_pkg::BusAddressBits;
(
    input logic                      clk_i,
    input logic                      rst_ni,
    input logic                      hsel_i,
    input logic [BusAddressBits-1:0] haddr_i,
    input logic [1:0]                htrans_i,
    input logic [2:0]                hsize_i,
    input logic                      hwrite_i,
    input logic                      other_slave_ready_i,
    input logic                      done_i,
    input logic                      refused_i
);

  logic [BusAddressBits-1:0] address_o, address_q;
  logic hready_i, hreadyout_o, hresp_o, request_o, write_o, well_formed_o;
  logic data_phase_q, write_q, word_q, error_began_q;

  tercel_ahb_slave u_slave (.*);

  assign hready_i = data_phase_q ? hreadyout_o : other_slave_ready_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {data_phase_q, write_q, word_q, address_q, error_began_q} <= '0;
    end else begin
      error_began_q <= hresp_o && !hreadyout_o;
      if (hready_i) begin
        data_phase_q <= hsel_i && htrans_i[1];
        write_q      <= hwrite_i;
        word_q       <= hsize_i == 3'd2 && haddr_i[1:0] == '0;
        address_q    <= haddr_i;
      end
    end
  end

  logic started_q = 1'b0;

  always_ff @(posedge clk_i) started_q <= 1'b1;

  always_comb begin
    assume (started_q || !rst_ni);

    idle_is_okay_at_once : assert (data_phase_q || (hreadyout_o && !hresp_o));
    error_takes_two_cycles : assert (error_began_q == (hresp_o && hreadyout_o));
    one_request_for_each_transfer : assert (request_o == (data_phase_q && !error_began_q));
    request_is_the_transfer :
    assert (!request_o || {write_o, well_formed_o, address_o} == {write_q, word_q, address_q});
    answer_is_the_blocks :
    assert (!request_o || {hresp_o, hreadyout_o} == {refused_i, done_i && !refused_i});
  end

endmodule
