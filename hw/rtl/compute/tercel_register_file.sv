// The 64-bit working registers. The microcode never writes one from two ports at once.
module tercel_register_file
  import tercel_pkg::*;
#(
    parameter int ReadPorts  = 5,
    parameter int WritePorts = 3
) (
    input  logic                            clk_i,
    input  logic                            clear_i,
    input  result_t   [WritePorts-1:0]      write_i,
    input  register_t [ReadPorts-1:0]       read_i,
    output logic      [ReadPorts-1:0][63:0] value_o
);

  logic [Registers-1:0][63:0] value_q;

  for (genvar r = 0; r < Registers; r++) begin : g_register
    logic [WritePorts-1:0] chosen;
    logic [63:0]           value_d;

    always_comb begin
      value_d = '0;
      for (int port = 0; port < WritePorts; port++) begin
        chosen[port] = write_i[port].valid && write_i[port].destination == r && !clear_i;
        value_d |= chosen[port] ? write_i[port].value : '0;
      end
    end

    always_ff @(posedge clk_i) begin
      if (chosen != '0 || clear_i) value_q[r] <= value_d;
    end

`ifndef SYNTHESIS
    one_writer : assert property (@(posedge clk_i) $onehot0(chosen));
`endif
  end

  for (genvar port = 0; port < ReadPorts; port++) begin : g_read
    assign value_o[port] = read_i[port] < 4'(Registers) ? value_q[read_i[port]] : '0;
  end

endmodule
