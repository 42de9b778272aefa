// Tercel's signing accelerator: an AHB-Lite slave that does the floating-point half of a Falcon or
// FN-DSA signature. docs/accelerator.md is its manual.
//
// Only the bus side has a reset. Reset starts a zeroization, which flushes everything else.
module tercel_accelerator
  import tercel_pkg::*;
  import tercel_regs_pkg::BusAddressBits;
(
    input  logic                      clk_i,
    input  logic                      rst_ni,  // asserted at any time, released on a clock edge

    input  logic                      hsel_i,
    input  logic [BusAddressBits-1:0] haddr_i,
    input  logic [1:0]                htrans_i,
    input  logic [2:0]                hsize_i,
    input  logic                      hwrite_i,
    input  logic [31:0]               hwdata_i,
    input  logic                      hready_i,
    output logic [31:0]               hrdata_o,
    output logic                      hreadyout_o,
    output logic                      hresp_o,

    output logic                      irq_o,
    output logic                      working_o  // busy, and not waiting for the host's trials
);

  // ---- The host's side ----

  logic [BusAddressBits-1:0] address;
  logic                      request, write, well_formed, done, refused;

  tercel_ahb_slave u_ahb_slave (
      .clk_i,
      .rst_ni,
      .hsel_i,
      .haddr_i,
      .htrans_i,
      .hsize_i,
      .hwrite_i,
      .hready_i,
      .hreadyout_o,
      .hresp_o,
      .request_o    (request),
      .write_o      (write),
      .well_formed_o(well_formed),
      .address_o    (address),
      .done_i       (done),
      .refused_i    (refused)
  );

  ram_request_t host_request, trial_request, core_request, wipe_request;
  logic [63:0]  ram_data;
  command_t     new_command;
  trial_count_t trial_count;
  logic enqueue, queue_full, trial_pushed, discard_trials, awaiting_trials, trials_ready, tie;
  logic zeroize, wiping, busy, out_of_range, bad_key;

  tercel_host_port u_host_port (
      .clk_i,
      .rst_ni,
      .request_i       (request),
      .write_i         (write),
      .well_formed_i   (well_formed),
      .address_i       (address),
      .data_i          (hwdata_i),
      .data_o          (hrdata_o),
      .done_o          (done),
      .refused_o       (refused),
      .irq_o,
      .ram_request_o   (host_request),
      .ram_free_i      (!core_request.valid),
      .ram_data_i      (ram_data),
      .command_o       (new_command),
      .enqueue_o       (enqueue),
      .queue_full_i    (queue_full),
      .trial_request_i (trial_request),
      .trial_pushed_o  (trial_pushed),
      .discard_trials_o(discard_trials),
      .trial_count_i   (trial_count),
      .dry_i           (awaiting_trials && trial_count == '0),
      .tie_i           (tie),
      .zeroize_o       (zeroize),
      .wiping_i        (wiping),
      .busy_i          (busy),
      .out_of_range_i  (out_of_range),
      .bad_key_i       (bad_key)
  );

  tercel_zeroize u_zeroize (
      .clk_i,
      .rst_ni,
      .start_i  (zeroize),
      .wiping_o (wiping),
      .request_o(wipe_request)
  );

  tercel_ram u_ram (
      .clk_i,
      .request_i(wiping ? wipe_request : core_request.valid ? core_request : host_request),
      .data_o   (ram_data)
  );

  // ---- Control ----

  command_t queued_command, command;
  logic     flush, queued, queued_taken, command_valid, command_ready, sequencing;

  // An arithmetic error abandons everything that is queued.
  assign flush = wiping || out_of_range || bad_key;
  assign busy = flush || queued || sequencing || core_request.valid;
  assign working_o = busy && !(awaiting_trials && !trials_ready);

  tercel_command_queue u_command_queue (
      .clk_i,
      .flush_i  (flush),
      .push_i   (enqueue),
      .command_i(new_command),
      .full_o   (queue_full),
      .pop_i    (queued && queued_taken),
      .valid_o  (queued),
      .command_o(queued_command)
  );

  tercel_tree_walker u_tree_walker (
      .clk_i,
      .flush_i  (flush),
      .valid_i  (queued),
      .command_i(queued_command),
      .ready_o  (queued_taken),
      .valid_o  (command_valid),
      .command_o(command),
      .ready_i  (command_ready)
  );

  micro_op_t          op;
  loop_t              loop;
  scheme_t            scheme;
  trial_index_t [1:0] candidate;
  verdict_e [1:0]     verdict;
  logic               judging, accepted;

  tercel_sequencer u_sequencer (
      .clk_i,
      .flush_i          (flush),
      .valid_i          (command_valid),
      .command_i        (command),
      .ready_o          (command_ready),
      .busy_o           (sequencing),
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
      .flush_i       (flush),
      .trial_i       (hwdata_i),
      .push_request_o(trial_request),
      .pushed_i      (trial_pushed),
      .discard_i     (discard_trials),
      .count_o       (trial_count),
      .tie_o         (tie),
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
      .flush_i      (flush),
      .slot_i       (op.mem),
      .loop_i       (loop),
      .candidate_i  (candidate),
      .verdict_i    (verdict),
      .store_value_i(store_value),
      .request_o    (core_request),
      .ram_data_i   (ram_data),
      .load_o       (load)
  );

  tercel_compute u_compute (
      .clk_i,
      .flush_i         (flush),
      .scheme_i        (scheme),
      .alu_i           (op.alu),
      .mul_i           (op.mul),
      .load_i          (load),
      .store_register_i(op.mem.data),
      .store_value_o   (store_value),
      .verdict_o       (verdict),
      .out_of_range_o  (out_of_range),
      .bad_key_o       (bad_key)
  );

endmodule
