// A single-port RAM: 64 bits wide, written in 16-bit lanes, read data one cycle later.
// FPGA tools infer block RAM from this. For an ASIC, put the memory compiler's macro here.
module tercel_ram
  import tercel_pkg::*;
#(
    parameter int Words = tercel_regs_pkg::RamWords
) (
    input  logic         clk_i,
    input  ram_request_t request_i,
    output logic [63:0]  data_o
);

  logic [$clog2(Words)-1:0] address;
  logic                     unused_address;

  assign address = request_i.address[$clog2(Words)-1:0];
  assign unused_address = ^request_i.address;

  for (genvar lane = 0; lane < 4; lane++) begin : g_lane
    logic [15:0] cells[Words];

    always_ff @(posedge clk_i) begin
      if (request_i.valid) begin
        if (request_i.write_lanes[lane]) cells[address] <= request_i.data[16*lane+:16];
        else data_o[16*lane+:16] <= cells[address];
      end
    end
  end

endmodule
