// The block on an AXI4-Lite bus, under the standard's signal names.
module tercel_axi_harness #(
    parameter bit HasFloat   = 1'b1,
    parameter bit HasInteger = 1'b1
) (
    input  logic        aclk, aresetn,
    input  logic        awvalid, wvalid, bready, arvalid, rready,
    output logic        awready, wready, bvalid, arready, rvalid,
    input  logic [17:0] awaddr, araddr,
    input  logic [31:0] wdata,
    input  logic [3:0]  wstrb,
    output logic [31:0] rdata,
    output logic [1:0]  bresp, rresp,
    output logic        irq
);

  tercel_accelerator_axi #(
      .HasFloat  (HasFloat),
      .HasInteger(HasInteger)
  ) u_block (
      .clk_i    (aclk),
      .rst_ni   (aresetn),
      .awvalid_i(awvalid),
      .awready_o(awready),
      .awaddr_i (awaddr),
      .wvalid_i (wvalid),
      .wready_o (wready),
      .wdata_i  (wdata),
      .wstrb_i  (wstrb),
      .bvalid_o (bvalid),
      .bready_i (bready),
      .bresp_o  (bresp),
      .arvalid_i(arvalid),
      .arready_o(arready),
      .araddr_i (araddr),
      .rvalid_o (rvalid),
      .rready_i (rready),
      .rdata_o  (rdata),
      .rresp_o  (rresp),
      .irq_o    (irq),
      .working_o()
  );

endmodule
