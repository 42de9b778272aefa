// Reads the 18 bytes that a trial may use: ten for the base sample, and eight for BerExp. They and
// their place are secret, so it always reads four words. The trial is valid seven cycles after
// fetch_i, until the next.
module tercel_trial_parser
  import tercel_pkg::*;
(
    input  logic        clk_i,
    input  logic        flush_i,
    input  logic        fetch_i,
    input  logic        wide_draw_i,
    output trial_t      trial_o,

    input  logic [2:0]  first_byte_i,
    output logic        read_o,
    output logic [1:0]  word_o,
    input  logic [63:0] data_i
);

  logic [5:0]       step_q;  // one-hot: word k is read in step k, and arrives in step k + 1
  logic [17:0][7:0] bytes_q;
  logic [7:0][7:0]  rotated;
  logic             valid_q;

  assign read_o = |step_q[3:0];
  assign word_o = {step_q[3] || step_q[2], step_q[3] || step_q[1]};
  assign rotated = 64'({2{data_i}} >> {first_byte_i, 3'b0});

  always_ff @(posedge clk_i) begin
    step_q  <= flush_i ? '0 : {step_q[4:0], fetch_i};
    valid_q <= !flush_i && !fetch_i && (valid_q || step_q[5]);
    for (int i = 0; i < 18; i++) begin
      if (flush_i) bytes_q[i] <= '0;
      else if (int'(first_byte_i) + i % 8 < 8 ? step_q[i/8+1] : step_q[i/8+2]) begin
        bytes_q[i] <= rotated[i%8];
      end
    end
  end

  tercel_base_sampler u_base_sampler (
      .clk_i,
      .flush_i,
      .valid_i     (step_q[4]),
      .wide_i      (wide_draw_i),
      .bytes_i     (bytes_q[9:0]),
      .z_o         (trial_o.z),
      .z0_squared_o(trial_o.z0_squared)
  );

  assign trial_o.valid = valid_q;
  for (genvar i = 0; i < 8; i++) begin : g_uniform
    assign trial_o.uniform[56-8*i+:8] = bytes_q[10+i];
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  one_fetch_at_a_time : assert property (fetch_i |-> step_q == '0);
  cursor_stays : assert property (step_q[4:1] != '0 |-> $stable(first_byte_i));
`endif

endmodule
