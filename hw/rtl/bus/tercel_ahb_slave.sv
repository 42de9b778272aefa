// AHB-Lite to a plain request that is held until it is answered. Only aligned 32-bit transfers are
// well formed. Bursts work, as the single transfers that they consist of.
module tercel_ahb_slave
  import tercel_regs_pkg::BusAddressBits;
(
    input  logic                      clk_i,
    input  logic                      rst_ni,
    input  logic                      hsel_i,
    input  logic [BusAddressBits-1:0] haddr_i,
    input  logic [1:0]                htrans_i,
    input  logic [2:0]                hsize_i,
    input  logic                      hwrite_i,
    input  logic                      hready_i,
    output logic                      hreadyout_o,
    output logic                      hresp_o,

    output logic                      request_o,
    output logic                      write_o,
    output logic                      well_formed_o,
    output logic [BusAddressBits-1:0] address_o,
    input  logic                      done_i,
    input  logic                      refused_i
);

  localparam logic [1:0] NonSequential = 2'b10, Sequential = 2'b11;
  localparam logic [2:0] WordSize = 3'b010;

  logic error_tail_q;  // the second cycle of an ERROR response

  assign hreadyout_o = !request_o || (done_i && !refused_i);
  assign hresp_o = (request_o && refused_i) || error_tail_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      request_o     <= 1'b0;
      write_o       <= 1'b0;
      well_formed_o <= 1'b0;
      address_o     <= '0;
      error_tail_q  <= 1'b0;
    end else begin
      error_tail_q <= request_o && refused_i;
      if (request_o && refused_i) begin
        request_o <= 1'b0;
      end else if (hready_i && hreadyout_o) begin
        request_o     <= hsel_i && htrans_i inside {NonSequential, Sequential};
        write_o       <= hwrite_i;
        well_formed_o <= hsize_i == WordSize && haddr_i[1:0] == '0;
        address_o     <= haddr_i;
      end
    end
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  // verilator lint_off SYNCASYNCNET
  default disable iff (!rst_ni);
  // verilator lint_on SYNCASYNCNET

  request_is_held :
  assert property (request_o && !done_i && !refused_i |=> request_o && $stable({write_o, address_o}));
  error_takes_two_cycles : assert property (hresp_o && !hreadyout_o |=> hresp_o && hreadyout_o);
`endif

endmodule
