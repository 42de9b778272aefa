// The floating-point unit: runs the functions from SMALL_TO_FLOAT to SAMPLE_TREE, and keeps the
// ring of trials that SamplerZ takes from.
module tercel_float_unit
  import tercel_pkg::*;
  import tercel_regs_pkg::trial_reg_t;
(
    input  logic         clk_i,
    input  logic         flush_i,

    input  logic         valid_i,
    input  command_t     command_i,
    output logic         ready_o,
    output logic         sequencing_o,
    output ram_request_t request_o,
    input  logic [63:0]  ram_data_i,

    input  trial_reg_t   trial_i,
    output ram_request_t trial_request_o,
    input  logic         trial_pushed_i,
    input  logic         discard_trials_i,
    output trial_count_t trial_count_o,
    output trial_index_t oldest_trial_o,
    output logic         dry_o,
    output logic         tie_o,
    output logic         stalled_o,

    output logic         out_of_range_o,
    output logic         bad_key_o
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

  micro_op_t          op;
  loop_t              loop;
  scheme_t            scheme;
  trial_index_t [1:0] candidate;
  verdict_e [1:0]     verdict;
  logic               judging, accepted, awaiting_trials, trials_ready;

  assign oldest_trial_o = candidate[0];
  assign dry_o = awaiting_trials && trial_count_o == '0;
  assign stalled_o = awaiting_trials && !trials_ready;

  tercel_sequencer u_sequencer (
      .clk_i,
      .flush_i,
      .valid_i          (command_valid),
      .command_i        (command),
      .ready_o          (command_ready),
      .busy_o           (sequencing_o),
      .op_o             (op),
      .loop_o           (loop),
      .scheme_o         (scheme),
      .trials_ready_i   (trials_ready),
      .accepted_i       (accepted),
      .awaiting_trials_o(awaiting_trials),
      .judging_o        (judging)
  );

  tercel_trial_ring u_trial_ring (
      .clk_i,
      .flush_i,
      .trial_i,
      .push_request_o(trial_request_o),
      .pushed_i      (trial_pushed_i),
      .discard_i     (discard_trials_i),
      .count_o       (trial_count_o),
      .tie_o,
      .awaiting_i    (awaiting_trials),
      .ready_o       (trials_ready),
      .candidate_o   (candidate),
      .judging_i     (judging),
      .verdict_i     (verdict),
      .accepted_o    (accepted)
  );

  // ---- The datapath ----

  result_t     load;
  logic [63:0] store_value;

  tercel_load_store u_load_store (
      .clk_i,
      .flush_i,
      .slot_i       (op.mem),
      .loop_i       (loop),
      .candidate_i  (candidate),
      .verdict_i    (verdict),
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
      .verdict_o       (verdict),
      .out_of_range_o,
      .bad_key_o
  );

endmodule
