// The RAM and the sponge cannot be read or written while the block is busy, nor the sponge while
// the generator has it. Two host ports get the same transfers and the same status, with no limit on
// either. What they get from the RAM and the sponge differs at those times, and they must still
// answer alike.
module tercel_secrecy_rules
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
#(
    parameter bit HasFloat   = 1'b1,
    parameter bit HasInteger = 1'b1
) (
    input logic                      clk_i,
    input logic                      rst_ni,
    input logic                      request_i, write_i, well_formed_i,
    input logic [BusAddressBits-1:0] address_i,
    input logic [31:0]               data_i,
    input logic                      stream_writable_i, queue_full_i, dry_i, generating_i,
    input logic                      wiping_i, busy_i, out_of_range_i, bad_key_i,
    input logic [9:0]                stream_room_i,
    input logic [1:0][63:0]          ram_data_i,
    input logic [1:0][31:0]          sponge_word_i
);

  localparam int WindowWords = HasFloat ? RamWords : VerifierRamWords;

  for (genvar i = 0; i < 2; i++) begin : g_port
    ram_request_t ram_request_o;
    logic [31:0]  data_o;
    logic         done_o, refused_o, irq_o, sponge_write_o;

    tercel_host_port #(
        .HasFloat  (HasFloat),
        .HasInteger(HasInteger)
    ) u_port (
        .ram_data_i       (ram_data_i[i]),
        .sponge_word_i    (sponge_word_i[i]),
        .sponge_index_o   (),
        .command_o        (),
        .enqueue_o        (),
        .start_stream_o   (),
        .stream_write_o   (),
        .stop_generator_o (),
        .start_generator_o(),
        .zeroize_o        (),
        .*
    );

    logic [130:0] state;

    assign state = {u_port.address_ab_q, u_port.address_cd_q, u_port.error_q, u_port.irq_enable_q,
                    u_port.ram_read_q, u_port.asked_q, sponge_write_o};
  end

  ram_request_t request;
  logic started_q = 1'b0, host_read_q, sponge_in_use_q;

  assign request = g_port[0].ram_request_o;

  always_ff @(posedge clk_i) begin
    started_q       <= 1'b1;
    sponge_in_use_q <= busy_i || generating_i;  // a write lands a cycle after it is allowed
    host_read_q     <= request.valid && request.write_lanes == '0 && !busy_i;
  end

  always_comb begin
    assume (started_q || !rst_ni);
    // The RAM's output is the host's to see only just after its own read of an idle block.
    assume (busy_i || !host_read_q || ram_data_i[0] == ram_data_i[1]);
    assume (busy_i || generating_i || sponge_word_i[0] == sponge_word_i[1]);

    same_answer :
    assert ({g_port[0].data_o, g_port[0].done_o, g_port[0].refused_o, g_port[0].irq_o}
            == {g_port[1].data_o, g_port[1].done_o, g_port[1].refused_o, g_port[1].irq_o});
    same_state : assert (g_port[0].state == g_port[1].state);
    ram_is_shut_while_busy : assert (!(busy_i && request.valid));
    window_ends_with_the_ram : assert (!request.valid || request.address < ram_address_t'(WindowWords));
    sponge_is_shut_while_in_use : assert (!(sponge_in_use_q && g_port[0].sponge_write_o));
  end

endmodule
