// The accelerator behind its bus: the registers, the queue, the RAM, and the units that the
// parameters choose. Commands run one at a time, in order.
//
// Only the bus side has a reset. Reset starts a zeroization, which flushes everything else.
module tercel_core
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
#(
    parameter bit HasFloat   = 1'b1,
    parameter bit HasInteger = 1'b0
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

  localparam int RamWords = ram_words(HasFloat, HasInteger);

  // A configuration leaves the signals of the units that it lacks unread.
  // verilator lint_off UNUSEDSIGNAL
  ram_request_t  host_request, wipe_request, float_request, integer_request, generator_request;
  ram_request_t  trial_request;
  logic [63:0]   ram_data;
  command_t      new_command, command;
  signature_t    signature;
  sponge_index_t host_index, generator_index;
  logic [31:0]   sponge_word;
  trial_reg_t    generated_trial;
  trial_count_t  trial_count;
  trial_index_t  oldest_trial;
  logic enqueue, queue_full, queued, for_integer, float_ready, sequencing, float_busy, integer_busy;
  logic host_pushed, host_discards, generator_pushed, dry, tie, stalled;
  logic sponge_write, permuting, start_generator, generating, generator_permutes;
  logic zeroize, wiping, flush, busy, busy_q, out_of_range, bad_key;
  // verilator lint_on UNUSEDSIGNAL

  // An arithmetic error abandons everything that is queued.
  assign flush = wiping || out_of_range || bad_key;
  assign float_busy = sequencing || float_request.valid;
  assign busy = flush || queued || float_busy || integer_busy;
  assign working_o = busy && !(stalled && !generating);

  // What the host sees decides whether it has the RAM, so it comes from a register. It rises with
  // the write that starts the work, and falls a cycle late.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) busy_q <= 1'b1;
    else busy_q <= busy || enqueue || zeroize || (generating && host_discards);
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
      .ram_free_i       (!float_request.valid),
      .ram_data_i       (ram_data),
      .sponge_index_o   (host_index),
      .sponge_write_o   (sponge_write),
      .sponge_word_i    (sponge_word),
      .command_o        (new_command),
      .enqueue_o        (enqueue),
      .queue_full_i     (queue_full),
      .trial_request_i  (trial_request),
      .trial_pushed_o   (host_pushed),
      .discard_trials_o (host_discards),
      .trial_count_i    (trial_count),
      .dry_i            (dry && !generating),
      .tie_i            (tie && !generating),
      .start_generator_o(start_generator),
      .generating_i     (generating),
      .zeroize_o        (zeroize),
      .wiping_i         (wiping),
      .busy_i           (busy_q),
      .integer_busy_i   (integer_busy),
      .out_of_range_i   (out_of_range),
      .bad_key_i        (bad_key)
  );

  // ---- The RAM. The generator has it only while a floating-point function runs. ----

  tercel_zeroize #(
      .Words(RamWords)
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
    else if (generating && sequencing) ram_request = generator_request;
    else ram_request = host_request;
  end

  tercel_ram #(
      .Words(RamWords)
  ) u_ram (
      .clk_i,
      .request_i(ram_request),
      .data_o   (ram_data)
  );

`ifndef SYNTHESIS
  host_sees_all_work : assert property (@(posedge clk_i) !busy || busy_q);
`endif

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
        .flush_i         (flush),
        .valid_i         (queued && !integer_busy && !for_integer),
        .command_i       (command),
        .ready_o         (float_ready),
        .sequencing_o    (sequencing),
        .request_o       (float_request),
        .ram_data_i      (ram_data),
        .trial_i         (generating ? generated_trial : data_i),
        .trial_request_o (trial_request),
        .trial_pushed_i  (host_pushed || generator_pushed),
        .discard_trials_i(host_discards || start_generator || (generating && tie)),
        .trial_count_o   (trial_count),
        .oldest_trial_o  (oldest_trial),
        .dry_o           (dry),
        .tie_o           (tie),
        .stalled_o       (stalled),
        .out_of_range_o  (out_of_range),
        .bad_key_o       (bad_key)
    );
  end else begin : g_no_float
    assign {float_ready, sequencing, float_request, trial_request, trial_count, oldest_trial} = '0;
    assign {dry, tie, stalled, out_of_range, bad_key} = '0;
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
        .clear_sponge_i(generating && host_discards),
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
        .flush_i        (flush),
        .start_i        (start_generator),
        .settings_i     (data_i),
        .stop_i         (host_discards),
        .running_o      (generating),
        .request_o      (generator_request),
        .granted_i      (sequencing && !float_request.valid),
        .ram_data_i     (ram_data),
        .sponge_index_o (generator_index),
        .sponge_word_i  (sponge_word),
        .permute_o      (generator_permutes),
        .permuting_i    (permuting),
        .trial_o        (generated_trial),
        .trial_request_i(trial_request),
        .trial_pushed_o (generator_pushed),
        .trial_count_i  (trial_count),
        .oldest_trial_i (oldest_trial),
        .tie_i          (tie)
    );
  end else begin : g_no_generator
    assign {generating, generator_request, generator_index, generator_permutes} = '0;
    assign {generated_trial, generator_pushed} = '0;
  end

endmodule
