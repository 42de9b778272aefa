// Tercel's accelerator for Falcon and FN-DSA, as an AHB-Lite slave. Its datasheet is
// docs/guide/accelerator.md.
module tercel_accelerator
  import tercel_regs_pkg::BusAddressBits;
#(
    parameter bit HasFloat,   // the floating-point half of a signature
    parameter bit HasInteger  // Keccak and arithmetic mod q; with both, the generator too
) (
    input  logic                      clk_i,
    input  logic                      rst_ni,  // asserted at any time, released on a clock edge

    input  logic                      hsel_i,
    input  logic [BusAddressBits-1:0] haddr_i,
    input  logic [1:0]                htrans_i,
    input  logic [2:0]                hsize_i,
    input  logic                      hwrite_i,
    input  logic [31:0]               hwdata_i,
    input  logic                      hready_i,
    output logic [31:0]               hrdata_o,
    output logic                      hreadyout_o,
    output logic                      hresp_o,

    output logic                      irq_o,
    output logic                      working_o  // busy, and not waiting for the host's random bytes
);

  logic [BusAddressBits-1:0] address;
  logic                      request, write, well_formed, done, refused;

  tercel_ahb_slave u_ahb_slave (
      .clk_i,
      .rst_ni,
      .hsel_i,
      .haddr_i,
      .htrans_i,
      .hsize_i,
      .hwrite_i,
      .hready_i,
      .hreadyout_o,
      .hresp_o,
      .request_o    (request),
      .write_o      (write),
      .well_formed_o(well_formed),
      .address_o    (address),
      .done_i       (done),
      .refused_i    (refused)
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
      .data_i       (hwdata_i),
      .data_o       (hrdata_o),
      .done_o       (done),
      .refused_o    (refused),
      .irq_o,
      .working_o
  );

endmodule
