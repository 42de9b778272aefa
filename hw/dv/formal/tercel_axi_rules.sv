// AXI4-Lite's rules for a slave, for any master that holds a request until it is taken, and
// whatever the block behind the port answers.
module tercel_axi_rules
  import tercel_regs_pkg::BusAddressBits;
(
    input logic                      clk_i,
    input logic                      rst_ni,
    input logic                      awvalid_i, wvalid_i, bready_i, arvalid_i, rready_i,
    input logic [BusAddressBits-1:0] awaddr_i, araddr_i,
    input logic [31:0]               wdata_i, data_i,
    input logic [3:0]                wstrb_i,
    input logic                      done_i, refused_i
);

  logic [BusAddressBits-1:0] address_o, address_q;
  logic [31:0]               rdata_o, data_o, data_q;
  logic [1:0]                bresp_o, rresp_o, response_q;
  logic awready_o, wready_o, bvalid_o, arready_o, rvalid_o, request_o, write_o, well_formed_o;

  tercel_axi_slave u_slave (.*);

  // The transfer that has been taken and not yet answered, as the master sees it.
  logic       writing_q, reading_q, word_q, answered_q;
  logic [2:0] waiting_q;
  logic [1:0] ignored_q;  // cycles with something on offer and nothing under way
  logic       read_passed_q, write_passed_q;  // over, for a transfer of the other kind
  logic       write_taken, read_taken, offered;

  assign write_taken = awvalid_i && awready_o;
  assign read_taken = arvalid_i && arready_o;
  assign offered = arvalid_i || (awvalid_i && wvalid_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {writing_q, reading_q, word_q, answered_q, waiting_q, ignored_q} <= '0;
      {address_q, data_q, response_q, read_passed_q, write_passed_q}   <= '0;
    end else begin
      waiting_q <= {awvalid_i && !awready_o, wvalid_i && !wready_o, arvalid_i && !arready_o};
      ignored_q <= offered && !writing_q && !reading_q ? ignored_q + 1'b1 : '0;
      if (write_taken) begin
        {writing_q, address_q, data_q} <= {1'b1, awaddr_i, wdata_i};
        word_q <= awaddr_i[1:0] == '0 && &wstrb_i;
        {read_passed_q, write_passed_q} <= {arvalid_i, 1'b0};
      end
      if (read_taken) begin
        {reading_q, address_q} <= {1'b1, araddr_i};
        word_q <= araddr_i[1:0] == '0;
        {read_passed_q, write_passed_q} <= {1'b0, awvalid_i && wvalid_i};
      end
      if (request_o && (done_i || refused_i)) begin
        {answered_q, response_q, data_q} <= {1'b1, refused_i, 1'b0, data_i};
      end
      if ((bvalid_o && bready_i) || (rvalid_o && rready_i)) {writing_q, reading_q, answered_q} <= '0;
    end
  end

  logic started_q = 1'b0;

  always_ff @(posedge clk_i) started_q <= 1'b1;

  always_comb begin
    assume (started_q || !rst_ni);
    assume ((waiting_q & ~{awvalid_i, wvalid_i, arvalid_i}) == '0);

    address_and_data_go_together : assert (write_taken == (wvalid_i && wready_o));
    one_transfer_at_a_time :
    assert (3'(write_taken) + 3'(read_taken) + 3'(writing_q) + 3'(reading_q) < 3'd2);
    one_request_for_each_transfer : assert (request_o == ((writing_q || reading_q) && !answered_q));
    request_is_the_transfer :
    assert (!request_o || {write_o, well_formed_o, address_o} == {writing_q, word_q, address_q});
    request_has_the_data : assert (!(request_o && writing_q) || data_o == data_q);
    responses_are_owed_and_held :
    assert ({bvalid_o, rvalid_o, answered_q}
            == {writing_q && answered_q, reading_q && answered_q, bvalid_o || rvalid_o});
    write_response_is_the_blocks : assert (!bvalid_o || bresp_o == response_q);
    read_response_is_the_blocks : assert (!rvalid_o || {rresp_o, rdata_o} == {response_q, data_q});
    no_data_between_reads : assert (rvalid_o || rdata_o == '0);
    an_offer_is_taken_in_two_cycles : assert (ignored_q < 2'd3);
    neither_kind_starves :
    assert (!(read_passed_q && write_taken) && !(write_passed_q && read_taken));

    // For the induction.
    assert (!read_passed_q || (waiting_q[0] && (write_o || arready_o)));
    assert (!write_passed_q || (&waiting_q[2:1] && (!write_o || awready_o)));
  end

endmodule
