// The function sequencer: runs a command's microcode loop, once for each layer of an FFT and until
// acceptance for SamplerZ. Loops are software-pipelined and stored as their kernel alone; masking
// the stages that have no iteration yields the prologue and the epilogue.
module tercel_sequencer
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  logic      clk_i,
    input  logic      flush_i,
    input  logic      valid_i,
    input  command_t  command_i,
    output logic      ready_o,
    output logic      busy_o,
    output micro_op_t op_o,
    output loop_t     loop_o,
    output scheme_t   scheme_o,

    input  logic      trial_ready_i,
    output logic      awaiting_trial_o,  // which is fetched in the cycle in which it is ready
    input  logic      accepted_i,
    output logic      judging_o
);

  typedef enum logic [2:0] {
    Idle,
    Start,
    Run,
    NextLayer,
    Judge
  } state_e;

  state_e            state_d, state_q;
  command_t          command_q;
  program_t          program_now;
  micro_address_t    pc_q, entry_q;
  micro_word_t       word;
  logic [3:0]        span_q;
  index_t            newest_q, index_q;  // the iteration in stage 0; that of the memory slot
  index_t            remaining_q;  // iterations after the newest
  logic [Stages-1:0] occupied_q, holds_last;
  logic              first_layer_q, last_layer, negate_q, sampling, finishing;

  tercel_microcode u_microcode (
      .code_i   (command_q.code),
      .fn_dsa_i (command_q.scheme.fn_dsa),
      .program_o(program_now),
      .address_i(pc_q),
      .word_o   (word)
  );

  assign sampling = command_q.code == FunctionSamplerZ;
  assign holds_last = occupied_q & ~{occupied_q[Stages-2:0], remaining_q != '0};
  assign finishing = word.finish && holds_last[word.op.mem.stage];

  always_comb begin
    unique case (program_now.layers)
      Widening:  last_layer = span_q == command_q.logn - 4'd2;
      Narrowing: last_layer = span_q == '0;
      default:   last_layer = 1'b1;
    endcase

    state_d = state_q;
    unique case (state_q)
      Idle:      if (valid_i) state_d = Start;
      Start:     if (trial_ready_i || !sampling) state_d = Run;
      Run:       if (finishing) state_d = sampling ? Judge : last_layer ? Idle : NextLayer;
      NextLayer: state_d = Start;
      default:   state_d = accepted_i ? Idle : Start;
    endcase
  end

  index_t last_iteration;

  always_comb begin
    last_iteration = ~(10'h3FF << command_q.logn);
    unique case (program_now.extent)
      PerWord: ;
      PerSlot: last_iteration >>= 1;
      PerPair: last_iteration >>= 2;
      default: last_iteration = '0;
    endcase
  end

  // The last word of a loop executes during the state after Run, so whatever it uses may change
  // only at the end of that state.
  always_ff @(posedge clk_i) begin
    state_q <= flush_i ? Idle : state_d;

    unique case (state_q)
      Idle: begin
        command_q     <= valid_i ? command_i : '0;
        first_layer_q <= 1'b1;
      end
      Start: begin
        pc_q        <= program_now.entry;
        entry_q     <= program_now.entry;
        newest_q    <= '0;
        remaining_q <= last_iteration;
        occupied_q  <= Stages'(1);
        if (first_layer_q) span_q <= program_now.layers == Widening ? '0 : command_q.logn - 4'd2;
      end
      Run: begin
        pc_q <= word.wrap ? entry_q : pc_q + 1'b1;
        if (word.wrap) begin
          newest_q    <= newest_q + 1'b1;
          remaining_q <= remaining_q - index_t'(remaining_q != '0);
          occupied_q  <= {occupied_q[Stages-2:0], remaining_q != '0};
        end
      end
      NextLayer: begin
        span_q                  <= program_now.layers == Widening ? span_q + 1'b1 : span_q - 1'b1;
        command_q.pointer[PtrA] <= command_q.pointer[PtrD];
        first_layer_q           <= 1'b0;
      end
      default: ;
    endcase

    op_o <= '0;
    if (state_q == Run && !flush_i) begin
      if (occupied_q[word.op.mem.stage]) op_o.mem <= word.op.mem;
      if (occupied_q[word.op.alu.stage]) op_o.alu <= word.op.alu;
      if (occupied_q[word.op.mul.stage]) op_o.mul <= word.op.mul;
    end
    index_q  <= newest_q - index_t'(word.op.mem.stage);
    negate_q <= program_now.negate && last_layer;
  end

  assign ready_o = state_q == Idle;
  assign busy_o = state_q != Idle || op_o.mem.op != MemNone;
  assign loop_o = '{command_q.pointer, command_q.logn, span_q, index_q, negate_q};
  assign scheme_o = command_q.scheme;
  assign awaiting_trial_o = state_q == Start && sampling;
  assign judging_o = state_q == Judge;

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  state_is_known : assert property (state_q inside {Idle, Start, Run, NextLayer, Judge});
  command_has_a_program : assert property (state_q != Idle |-> command_q.code < FunctionSampleTree);
  loop_ends_before_it_empties : assert property (state_q == Run |-> occupied_q != '0);
  only_trials_are_judged : assert property (judging_o |-> sampling);
`endif

endmodule
