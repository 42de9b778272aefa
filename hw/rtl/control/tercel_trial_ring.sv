// Keeps the ring of SamplerZ trials that have been drawn ahead. The block tests the two oldest
// at once, and uses them up in order, as far as the first that it does not reject.
//
// A tie needs one more random byte, which shifts every later trial in the random stream. So the
// block stops on the tied trial until the host, or the generator, discards the ring and sends that
// trial again with the next byte and a depth one greater.
module tercel_trial_ring
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  logic               clk_i,
    input  logic               flush_i,

    input  trial_reg_t         trial_i,
    output ram_request_t       push_request_o,  // what to write for trial_i
    input  logic               pushed_i,
    input  logic               discard_i,
    output trial_count_t       count_o,
    output logic               tie_o,

    input  logic               awaiting_i,
    output logic               ready_o,
    output trial_index_t [1:0] candidate_o,
    input  logic               judging_i,
    input  verdict_e [1:0]     verdict_i,
    output logic               accepted_o
);

  trial_count_t head_q, tail_q;
  logic         two_q;  // otherwise the one trial stands in for both candidates
  trial_t       trial;
  logic         unused_reserved;

  assign unused_reserved = ^trial_i.reserved;
  assign trial = '{
          unused: '0,
          depth: trial_i.depth,
          uniform: trial_i.uniform,
          z0_squared: 16'(10'(trial_i.z0) * 10'(trial_i.z0)),
          z: trial_i.sign ? 16'(trial_i.z0) + 1'b1 : -16'(trial_i.z0)
      };
  assign push_request_o = '{
          1'b1,
          '1,
          ram_address_t'(TrialsBase) | ram_address_t'(trial_index_t'(tail_q)),
          trial
      };

  assign count_o = tail_q - head_q;
  assign ready_o = head_q != tail_q && !tie_o;
  assign candidate_o = {trial_index_t'(head_q) + trial_index_t'(two_q), trial_index_t'(head_q)};

  logic     second_decides;
  verdict_e verdict;

  assign second_decides = verdict_i[0] == Reject && two_q;
  assign verdict = second_decides ? verdict_i[1] : verdict_i[0];
  assign accepted_o = verdict == Accept;

  always_ff @(posedge clk_i) begin
    if (awaiting_i) two_q <= count_o > 1;
    if (pushed_i) tail_q <= tail_q + 1'b1;
    if (judging_i) begin
      head_q <= head_q + trial_count_t'(second_decides) + trial_count_t'(verdict != Tie);
      tie_o  <= verdict == Tie;
    end
    if (flush_i || discard_i) begin
      head_q <= '0;
      tail_q <= '0;
      two_q  <= 1'b0;
      tie_o  <= 1'b0;
    end
  end

`ifndef SYNTHESIS
  within_ring :
  assert property (@(posedge clk_i) disable iff (flush_i) count_o <= trial_count_t'(TrialsWords));
`endif

endmodule
