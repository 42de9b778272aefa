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

  // The first bank's size is a power of two, and a second has any other words. As one array they
  // would map to many shallow blocks, behind a slow multiplexer.
  localparam int FirstBits = $clog2(Words + 1) - 1;
  localparam int Banks = Words > 2 ** FirstBits ? 2 : 1;

  logic [Banks-1:0][63:0] data_q;
  logic                   bank, bank_q, unused_address;

  assign bank = Banks > 1 && request_i.address[FirstBits];
  assign unused_address = ^request_i.address;

  for (genvar b = 0; b < Banks; b++) begin : g_bank
    localparam int BankWords = b == 0 ? 2 ** FirstBits : Words - 2 ** FirstBits;

    logic [$clog2(BankWords)-1:0] address;

    assign address = request_i.address[$clog2(BankWords)-1:0];

    for (genvar lane = 0; lane < 4; lane++) begin : g_lane
      logic [15:0] cells[BankWords];

      // Every read is of both banks, so that one read of zeros clears both their registers.
      always_ff @(posedge clk_i) begin
        if (request_i.valid) begin
          if (!request_i.write_lanes[lane]) data_q[b][16*lane+:16] <= cells[address];
          else if (bank == 1'(b)) cells[address] <= request_i.data[16*lane+:16];
        end
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (request_i.valid && request_i.write_lanes == '0) bank_q <= bank;
  end

  assign data_o = data_q[bank_q];

endmodule
