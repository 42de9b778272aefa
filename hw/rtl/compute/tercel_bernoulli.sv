// The last step of a SamplerZ trial: compares a uniform byte with one byte of
// P = (2 * ApproxExp - 1) >> min(k, 63). Every operand is secret; only the verdicts are not.
//
// AluThreshold(k, trial) packs all but ApproxExp into one register, in the same cycle.
// AluTest*(ApproxExp, that register) sets the candidate's verdict two cycles later.
module tercel_bernoulli
  import tercel_pkg::*;
(
    input  logic           clk_i,
    input  logic           flush_i,
    input  alu_op_e        op_i,
    input  register_t      destination_i,
    input  logic [63:0]    a_i,
    input  logic [63:0]    b_i,
    output result_t        result_o,
    output verdict_e [1:0] verdict_o
);

  typedef struct packed {
    logic       last_byte;  // on which a tie is a rejection
    logic [7:0] uniform;
    logic [6:0] shift;
  } threshold_t;

  trial_t     trial;
  threshold_t packed_now, threshold;
  logic [5:0] k;
  logic       unused_trial;

  assign trial = b_i;
  assign unused_trial = ^{trial.unused, trial.z0_squared, trial.z};
  assign k = a_i > 63 ? 6'd63 : a_i[5:0];
  assign packed_now = '{&trial.depth, trial.uniform, 7'(k) + 7'({~trial.depth, 3'b0})};
  assign result_o = '{op_i == AluThreshold, destination_i, 64'(packed_now)};

  logic [1:0] testing_q;
  logic [7:0] bound_q, uniform_q;
  logic       last_byte_q;
  verdict_e   verdict;

  assign threshold = b_i[$bits(threshold_t)-1:0];

  always_comb begin
    if (uniform_q < bound_q) verdict = Accept;
    else if (uniform_q == bound_q && !last_byte_q) verdict = Tie;
    else verdict = Reject;
  end

  always_ff @(posedge clk_i) begin
    testing_q   <= {op_i == AluTestSecond, op_i == AluTestFirst};
    bound_q     <= 8'(((a_i << 1) - 64'd1) >> threshold.shift);
    uniform_q   <= threshold.uniform;
    last_byte_q <= threshold.last_byte;
    for (int candidate = 0; candidate < 2; candidate++) begin
      if (flush_i) verdict_o[candidate] <= Reject;
      else if (testing_q[candidate]) verdict_o[candidate] <= verdict;
    end
  end

endmodule
