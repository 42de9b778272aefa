// The block on an AHB-Lite bus, under the standard's signal names. `other_slave_waits` stands for
// a second slave that holds HREADY low, and `other_slave_chosen` for a transfer addressed to it.
module tercel_ahb_harness (
    input  logic        hclk,
    input  logic        hresetn,
    input  logic [17:0] haddr,
    input  logic [1:0]  htrans,
    input  logic [2:0]  hsize,
    input  logic        hwrite,
    input  logic [31:0] hwdata,
    output logic [31:0] hrdata,
    output logic        hready,
    output logic        hresp,
    output logic        irq,
    input  logic        other_slave_waits,
    input  logic        other_slave_chosen
);

  logic hreadyout;

  assign hready = hreadyout && !other_slave_waits;

  tercel_accelerator #(
      .HasFloat  (1'b1),
      .HasInteger(1'b0)
  ) u_block (
      .clk_i      (hclk),
      .rst_ni     (hresetn),
      .hsel_i     (!other_slave_chosen),
      .haddr_i    (haddr),
      .htrans_i   (htrans),
      .hsize_i    (hsize),
      .hwrite_i   (hwrite),
      .hwdata_i   (hwdata),
      .hready_i   (hready),
      .hrdata_o   (hrdata),
      .hreadyout_o(hreadyout),
      .hresp_o    (hresp),
      .irq_o      (irq),
      .working_o  ()
  );

endmodule
