// AXI4-Lite to a plain request that is held until it is answered, one transfer at a time. Only
// aligned transfers with all four strobes are well formed; a refusal is SLVERR. Reads and writes
// that compete take turns. No output depends on an input within a cycle.
module tercel_axi_slave
  import tercel_regs_pkg::BusAddressBits;
(
    input  logic                      clk_i,
    input  logic                      rst_ni,
    input  logic                      awvalid_i,
    output logic                      awready_o,
    input  logic [BusAddressBits-1:0] awaddr_i,
    input  logic                      wvalid_i,
    output logic                      wready_o,
    input  logic [31:0]               wdata_i,
    input  logic [3:0]                wstrb_i,
    output logic                      bvalid_o,
    input  logic                      bready_i,
    output logic [1:0]                bresp_o,
    input  logic                      arvalid_i,
    output logic                      arready_o,
    input  logic [BusAddressBits-1:0] araddr_i,
    output logic                      rvalid_o,
    input  logic                      rready_i,
    output logic [31:0]               rdata_o,
    output logic [1:0]                rresp_o,

    output logic                      request_o,
    output logic                      write_o,
    output logic                      well_formed_o,
    output logic [BusAddressBits-1:0] address_o,
    output logic [31:0]               data_o,
    input  logic [31:0]               data_i,
    input  logic                      done_i,
    input  logic                      refused_i
);

  localparam logic [1:0] Okay = 2'b00, SlaveError = 2'b10;

  typedef enum logic [1:0] {
    Idle,
    Take,
    Request,
    Respond
  } state_e;

  state_e      state_q;
  logic [31:0] data_q;  // may be secret, so it is cleared when the transfer ends
  logic        refused_q, write_offered;

  assign write_offered = awvalid_i && wvalid_i;
  assign awready_o = state_q == Take && write_o;
  assign wready_o = awready_o;
  assign arready_o = state_q == Take && !write_o;
  assign request_o = state_q == Request;
  assign bvalid_o = state_q == Respond && write_o;
  assign rvalid_o = state_q == Respond && !write_o;
  assign bresp_o = refused_q ? SlaveError : Okay;
  assign rresp_o = bresp_o;
  assign data_o = data_q;
  assign rdata_o = rvalid_o ? data_q : '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q       <= Idle;
      write_o       <= 1'b0;
      well_formed_o <= 1'b0;
      address_o     <= '0;
      data_q        <= '0;
      refused_q     <= 1'b0;
    end else begin
      unique case (state_q)
        Idle:
        if (write_offered || arvalid_i) begin
          state_q <= Take;
          write_o <= write_offered && !(arvalid_i && write_o);
        end
        Take: begin
          state_q       <= Request;
          address_o     <= write_o ? awaddr_i : araddr_i;
          well_formed_o <= write_o ? awaddr_i[1:0] == '0 && wstrb_i == '1 : araddr_i[1:0] == '0;
          data_q        <= write_o ? wdata_i : '0;
        end
        Request:
        if (done_i || refused_i) begin
          state_q   <= Respond;
          refused_q <= refused_i;
          data_q    <= data_i;
        end
        default:
        if (write_o ? bready_i : rready_i) begin
          state_q <= Idle;
          data_q  <= '0;
        end
      endcase
    end
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  // verilator lint_off SYNCASYNCNET
  default disable iff (!rst_ni);
  // verilator lint_on SYNCASYNCNET

  request_is_held :
  assert property (request_o && !done_i && !refused_i |=> request_o && $stable({write_o, address_o, data_o}));
  write_response_waits : assert property (bvalid_o && !bready_i |=> bvalid_o && $stable(bresp_o));
  read_response_waits :
  assert property (rvalid_o && !rready_i |=> rvalid_o && $stable({rdata_o, rresp_o}));
  master_holds_its_offer :
  assert property (state_q == Take |-> (write_o ? write_offered : arvalid_i));
`endif

endmodule
