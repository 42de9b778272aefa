// The generator: makes SamplerZ's trials from the seed in the sponge, as the host otherwise would.
// Its bytes and trials are secret. Its timing depends only on how many bytes have been used, and so
// on the trials' verdicts and ties.
module tercel_generator
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  logic           clk_i,
    input  logic           flush_i,
    input  logic           start_i,
    input  generator_reg_t settings_i,
    input  logic           stop_i,
    output logic           running_o,

    output ram_request_t   request_o,
    input  logic           granted_i,
    input  logic [63:0]    ram_data_i,

    output sponge_index_t  sponge_index_o,
    input  logic [31:0]    sponge_word_i,
    output logic           permute_o,
    input  logic           permuting_i,

    output trial_reg_t     trial_o,
    input  ram_request_t   trial_request_i,  // what to write for trial_o
    output logic           trial_pushed_o,
    input  trial_count_t   trial_count_i,
    input  trial_index_t   oldest_trial_i,
    input  logic           tie_i
);

  generator_reg_t settings_q;
  ram_request_t   read_request, write_request, trial_request_q;
  position_t      produced, needed_from;
  logic           run_q, pushing, unused_reserved;

  assign unused_reserved = ^settings_q.reserved;

  // The parts start a cycle late, when the settings are there.
  always_ff @(posedge clk_i) begin
    running_o <= (running_o || start_i) && !stop_i && !flush_i;
    run_q     <= running_o;
    // A trial is complete a cycle before it is pushed.
    trial_request_q <= running_o ? trial_request_i : '0;
    if (flush_i) settings_q <= '0;
    else if (start_i) settings_q <= settings_i;
  end

  tercel_stream_writer u_writer (
      .clk_i,
      .run_i        (run_q && running_o),
      .shake_i      (settings_q.shake),
      .needed_from_i(needed_from),
      .produced_o   (produced),
      .request_o    (write_request),
      .granted_i    (granted_i && !pushing && !read_request.valid),
      .sponge_index_o,
      .sponge_word_i,
      .permute_o,
      .permuting_i
  );

  tercel_trial_parser u_parser (
      .clk_i,
      .run_i        (run_q && running_o),
      .first_i      (position_t'(settings_q.skip)),
      .buffered_i   (!settings_q.shake),
      .wide_draw_i  (settings_q.wide_draw),
      .produced_i   (produced),
      .needed_from_o(needed_from),
      .request_o    (read_request),
      .granted_i,
      .ram_data_i,
      .pushing_o    (pushing),
      .trial_o,
      .trial_count_i,
      .oldest_trial_i,
      .tie_i
  );

  assign request_o = pushing ? trial_request_q : read_request.valid ? read_request : write_request;
  assign trial_pushed_o = pushing && granted_i && running_o;

endmodule
