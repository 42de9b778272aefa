// The accelerator behind its bus: the registers, the queue, the RAM, and the units that the
// parameters choose. Commands run one at a time, in order.
//
// Only the bus side has a reset. Reset starts a zeroization, which flushes everything else.
module tercel_core
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
#(
    parameter bit HasFloat,
    parameter bit HasInteger
) (
    input  logic                      clk_i,
    input  logic                      rst_ni,

    input  logic                      request_i,
    input  logic                      write_i,
    input  logic                      well_formed_i,
    input  logic [BusAddressBits-1:0] address_i,
    input  logic [31:0]               data_i,
    output logic [31:0]               data_o,
    output logic                      done_o,
    output logic                      refused_o,

    output logic                      irq_o,
    output logic                      working_o
);

  if (!HasFloat && !HasInteger) begin : g_no_unit
    $error("tercel: set HasFloat, HasInteger or both");
  end

  localparam int Words = HasFloat ? RamWords : VerifierRamWords;

  // A configuration leaves the signals of the units that it lacks unread.
  // verilator lint_off UNUSEDSIGNAL
  ram_request_t  host_request, wipe_request, float_request, integer_request;
  logic [63:0]   ram_data;
  command_t      new_command, command;
  signature_t    signature;
  sponge_index_t host_index, generator_index;
  logic [31:0]   sponge_word;
  stream_write_t host_bytes, generated_bytes;
  logic [9:0]    stream_room;
  logic enqueue, queue_full, queued, for_integer, float_ready, sequencing, float_busy, integer_busy;
  logic start_stream, shake, host_feeds, stream_writable, dry, hungry;
  logic sponge_write, permuting, start_generator, stop_generator, generating, generator_permutes;
  logic zeroize, wiping, flush, busy, busy_q, out_of_range, bad_key;
  // verilator lint_on UNUSEDSIGNAL

  // An arithmetic error abandons everything that is queued.
  assign flush = wiping || out_of_range || bad_key;
  assign float_busy = sequencing || float_request.valid;
  assign busy = flush || queued || float_busy || integer_busy;
  assign hungry = dry && !generating && !wiping;
  assign working_o = busy && !hungry;
  assign host_bytes = '{host_feeds, '0, 1'b1, data_i};

  // What the host sees decides whether it has the RAM, so it comes from a register. It rises with
  // the write that starts the work, and falls a cycle late.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) busy_q <= 1'b1;
    else busy_q <= busy || enqueue || zeroize || stop_generator;
  end

  tercel_host_port #(
      .HasFloat  (HasFloat),
      .HasInteger(HasInteger)
  ) u_host_port (
      .clk_i,
      .rst_ni,
      .request_i,
      .write_i,
      .well_formed_i,
      .address_i,
      .data_i,
      .data_o,
      .done_o,
      .refused_o,
      .irq_o,
      .ram_request_o    (host_request),
      .ram_data_i       (ram_data),
      .sponge_index_o   (host_index),
      .sponge_write_o   (sponge_write),
      .sponge_word_i    (sponge_word),
      .command_o        (new_command),
      .enqueue_o        (enqueue),
      .queue_full_i     (queue_full),
      .start_stream_o   (start_stream),
      .stream_write_o   (host_feeds),
      .stream_writable_i(stream_writable),
      .stream_room_i    (stream_room),
      .dry_i            (hungry),
      .start_generator_o(start_generator),
      .stop_generator_o (stop_generator),
      .generating_i     (generating),
      .zeroize_o        (zeroize),
      .wiping_i         (wiping),
      .busy_i           (busy_q),
      .out_of_range_i   (out_of_range),
      .bad_key_i        (bad_key)
  );

  // ---- The RAM ----

  tercel_zeroize #(
      .Words(Words)
  ) u_zeroize (
      .clk_i,
      .rst_ni,
      .start_i  (zeroize),
      .wiping_o (wiping),
      .request_o(wipe_request)
  );

  ram_request_t ram_request;

  always_comb begin
    if (wiping) ram_request = wipe_request;
    else if (float_request.valid) ram_request = float_request;
    else if (integer_busy) ram_request = integer_request;
    else ram_request = host_request;
  end

  tercel_ram #(
      .Words(Words)
  ) u_ram (
      .clk_i,
      .request_i(ram_request),
      .data_o   (ram_data)
  );

  // ---- The queue ----

  localparam pointer_t VerifierReach = pointer_t'(VerifierRamWords - 1);
  localparam command_t VerifierUses = '{
      function_e'('1), '1, '{1'b1, 1'b0}, {VerifierReach, pointer_t'(0), {2{VerifierReach}}}
  };

  assign signature = signature_of(command.code);
  assign for_integer = HasInteger && (!HasFloat || signature.integer_unit);

  tercel_command_queue #(
      .Depth(HasFloat ? QueueDepth : VerifierQueueDepth),
      .Used (HasFloat ? '1 : VerifierUses)
  ) u_command_queue (
      .clk_i,
      .flush_i  (flush),
      .push_i   (enqueue),
      .command_i(new_command),
      .full_o   (queue_full),
      .pop_i    (queued && !integer_busy && (for_integer ? !float_busy : float_ready)),
      .valid_o  (queued),
      .command_o(command)
  );

  // ---- The units ----

  if (HasFloat) begin : g_float
    tercel_float_unit u_unit (
        .clk_i,
        .flush_i          (flush),
        .wipe_i           (wipe_request),
        .valid_i          (queued && !integer_busy && !for_integer),
        .command_i        (command),
        .ready_o          (float_ready),
        .sequencing_o     (sequencing),
        .request_o        (float_request),
        .ram_data_i       (ram_data),
        .start_stream_i   (start_stream),
        .settings_i       (data_i),
        .shake_o          (shake),
        .stream_write_i   (generating ? generated_bytes : host_bytes),
        .stream_writable_o(stream_writable),
        .stream_room_o    (stream_room),
        .dry_o            (dry),
        .out_of_range_o   (out_of_range),
        .bad_key_o        (bad_key)
    );
  end else begin : g_no_float
    assign {float_ready, sequencing, float_request, shake, stream_writable, stream_room} = '0;
    assign {dry, out_of_range, bad_key} = '0;
  end

  if (HasInteger) begin : g_integer
    tercel_integer_unit u_unit (
        .clk_i,
        .flush_i       (flush),
        .start_i       (queued && !integer_busy && for_integer && !float_busy),
        .command_i     (command),
        .busy_o        (integer_busy),
        .request_o     (integer_request),
        .ram_data_i    (ram_data),
        .clear_sponge_i(stop_generator),
        .index_i       (generating ? generator_index : host_index),
        .word_o        (sponge_word),
        .write_i       (sponge_write),
        .word_i        (data_i),
        .permute_i     (generator_permutes),
        .permuting_o   (permuting)
    );
  end else begin : g_no_integer
    assign {integer_busy, integer_request, sponge_word, permuting} = '0;
  end

  if (HasFloat && HasInteger) begin : g_generator
    tercel_generator u_generator (
        .clk_i,
        .flush_i       (flush),
        .start_i       (start_generator),
        .stop_i        (stop_generator),
        .shake_i       (shake),
        .running_o     (generating),
        .write_o       (generated_bytes),
        .writable_i    (stream_writable),
        .room_i        (stream_room),
        .sponge_index_o(generator_index),
        .sponge_word_i (sponge_word),
        .permute_o     (generator_permutes),
        .permuting_i   (permuting)
    );
  end else begin : g_no_generator
    assign {generating, generated_bytes, generator_index, generator_permutes} = '0;
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  // verilator lint_off SYNCASYNCNET
  default disable iff (!rst_ni);
  // verilator lint_on SYNCASYNCNET

  host_sees_all_work : assert property (busy |-> busy_q);
  one_unit_at_a_time : assert property (!flush |-> !(float_request.valid && integer_request.valid));
  host_has_an_idle_ram :
  assert property (host_request.valid |-> !wiping && !float_request.valid && !integer_busy);
  stream_has_one_writer : assert property (!(host_feeds && generating));
`endif

endmodule
