// The floating-point unit: runs the functions from SMALL_TO_FLOAT to SAMPLE_TREE, and keeps the
// stream of random bytes that SamplerZ takes from.
module tercel_float_unit
  import tercel_pkg::*;
  import tercel_regs_pkg::stream_start_reg_t;
(
    input  logic              clk_i,
    input  logic              flush_i,
    input  ram_request_t      wipe_i,

    input  logic              valid_i,
    input  command_t          command_i,
    output logic              ready_o,
    output logic              sequencing_o,
    output ram_request_t      request_o,
    input  logic [63:0]       ram_data_i,

    input  logic              start_stream_i,
    input  stream_start_reg_t settings_i,
    output logic              shake_o,
    input  stream_write_t     stream_write_i,
    output logic              stream_writable_o,
    output logic [9:0]        stream_room_o,
    output logic              dry_o,

    output logic              out_of_range_o,
    output logic              bad_key_o
);

  // ---- Control ----

  command_t command;
  logic     command_valid, command_ready;

  tercel_tree_walker u_tree_walker (
      .clk_i,
      .flush_i,
      .valid_i,
      .command_i,
      .ready_o,
      .valid_o  (command_valid),
      .command_o(command),
      .ready_i  (command_ready)
  );

  micro_op_t op;
  loop_t     loop;
  scheme_t   scheme;
  verdict_t  verdict;
  logic      judging, awaiting_trial, trial_ready;

  tercel_sequencer u_sequencer (
      .clk_i,
      .flush_i,
      .valid_i         (command_valid),
      .command_i       (command),
      .ready_o         (command_ready),
      .busy_o          (sequencing_o),
      .op_o            (op),
      .loop_o          (loop),
      .scheme_o        (scheme),
      .trial_ready_i   (trial_ready),
      .awaiting_trial_o(awaiting_trial),
      .accepted_i      (verdict.accepted),
      .judging_o       (judging)
  );

  // ---- Trials ----

  trial_t      trial;
  logic [63:0] stream_data;
  logic [2:0]  first_byte;
  logic [1:0]  word;
  logic        reading, wide_draw_q, unused_settings;

  assign unused_settings = ^{settings_i.reserved, settings_i.from_sponge};

  always_ff @(posedge clk_i) begin
    // A write may be about to end the wait, and the host must not see DRY after that one.
    dry_o <= !flush_i && awaiting_trial && !trial_ready && !stream_write_i.valid;
    if (flush_i) {shake_o, wide_draw_q} <= '0;
    else if (start_stream_i) {shake_o, wide_draw_q} <= {settings_i.shake, settings_i.wide_draw};
  end

  tercel_stream u_stream (
      .clk_i,
      .flush_i,
      .wipe_i,
      .start_i     (start_stream_i),
      .skip_i      (settings_i.skip),
      .buffered_i  (!shake_o),
      .write_i     (stream_write_i),
      .writable_o  (stream_writable_o),
      .room_o      (stream_room_o),
      .ready_o     (trial_ready),
      .first_byte_o(first_byte),
      .read_i      (reading),
      .word_i      (word),
      .data_o      (stream_data),
      .advance_i   (judging),
      .ties_i      (verdict.ties)
  );

  tercel_trial_parser u_parser (
      .clk_i,
      .flush_i,
      .fetch_i     (awaiting_trial && trial_ready),
      .wide_draw_i (wide_draw_q),
      .trial_o     (trial),
      .first_byte_i(first_byte),
      .read_o      (reading),
      .word_o      (word),
      .data_i      (stream_data)
  );

  // ---- The datapath ----

  result_t     load;
  logic [63:0] store_value;

  tercel_load_store u_load_store (
      .clk_i,
      .flush_i,
      .slot_i       (op.mem),
      .loop_i       (loop),
      .accepted_i   (verdict.accepted),
      .store_value_i(store_value),
      .request_o,
      .ram_data_i,
      .load_o       (load)
  );

  tercel_compute u_compute (
      .clk_i,
      .flush_i,
      .scheme_i        (scheme),
      .alu_i           (op.alu),
      .mul_i           (op.mul),
      .load_i          (load),
      .store_register_i(op.mem.data),
      .store_value_o   (store_value),
      .trial_i         (trial),
      .verdict_o       (verdict),
      .out_of_range_o,
      .bad_key_o
  );

endmodule
