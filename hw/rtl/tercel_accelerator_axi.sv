// Tercel's accelerator for Falcon and FN-DSA, as an AXI4-Lite slave. Its datasheet is
// docs/guide/accelerator.md.
module tercel_accelerator_axi
  import tercel_regs_pkg::BusAddressBits;
#(
    parameter bit HasFloat,   // the floating-point half of a signature
    parameter bit HasInteger  // Keccak and arithmetic mod q; with both, the generator too
) (
    input  logic                      clk_i,
    input  logic                      rst_ni,  // asserted at any time, released on a clock edge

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

    output logic                      irq_o,
    output logic                      working_o  // busy, and not waiting for the host's random bytes
);

  logic [BusAddressBits-1:0] address;
  logic [31:0]               write_data, read_data;
  logic                      request, write, well_formed, done, refused;

  tercel_axi_slave u_axi_slave (
      .request_o    (request),
      .write_o      (write),
      .well_formed_o(well_formed),
      .address_o    (address),
      .data_o       (write_data),
      .data_i       (read_data),
      .done_i       (done),
      .refused_i    (refused),
      .*
  );

  tercel_core #(
      .HasFloat  (HasFloat),
      .HasInteger(HasInteger)
  ) u_core (
      .clk_i,
      .rst_ni,
      .request_i    (request),
      .write_i      (write),
      .well_formed_i(well_formed),
      .address_i    (address),
      .data_i       (write_data),
      .data_o       (read_data),
      .done_o       (done),
      .refused_o    (refused),
      .irq_o,
      .working_o
  );

endmodule
