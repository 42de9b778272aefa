// Keccak-f[1600], on 16 of the 64 slices in each cycle. Between permutations the state, which
// may be secret, is read and written as 50 words: word w is bytes 4w to 4w + 3, low byte first.
//
// Only rho crosses slices, and only rho stays within a lane. So the lanes are shift registers. A
// pass shifts them through pi, chi and iota of one round and theta of the next, and then each lane
// rotates in place. That leaves 800 long wires, where a whole round in a cycle has over 1,600.
module tercel_keccak
  import tercel_pkg::*;
  import tercel_regs_pkg::SpongeWords;
(
    input  logic          clk_i,
    input  logic          clear_i,
    input  logic          permute_i,  // busy from the next cycle, for 25 passes and 24 rotations
    output logic          busy_o,
    input  sponge_index_t index_i,
    output logic [31:0]   word_o,
    input  logic          write_i,  // never while it is busy or being cleared
    input  logic [31:0]   word_i
);

  localparam int Slices = 16, Steps = 64 / Slices;

  typedef logic [63:0] lane_t;
  typedef lane_t [24:0] state_t;  // lane (x, y) is number x + 5y
  typedef logic [Slices-1:0] part_t;  // of a lane

  localparam int Rho[25] = '{
      0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14
  };

  function automatic lane_t rotated(lane_t lane, int by);
    return lane << by | lane >> (64 - by);
  endfunction

  // The round constants' register, x^8 + x^6 + x^5 + x^4 + 1, a number of steps on.
  function automatic logic [7:0] stepped(logic [7:0] register, int steps);
    for (int i = 0; i < steps; i++) register = register << 1 ^ (register[7] ? 8'h71 : 8'h00);
    return register;
  endfunction

  localparam logic [7:0] FirstRound = 8'h01, LastButOne = stepped(FirstRound, 7 * 22);

  state_t                   state_q;
  logic [7:0]               round_q;
  logic [$clog2(Steps)-1:0] step_q;
  logic [4:0]               carry_q;  // the columns' parities in the slice before these
  logic shifting_q, rotating_q, first_pass_q, last_pass_q, pass_ends;

  // ---- A step of a pass ----

  part_t [24:0] moved, mixed, shifted_in;
  part_t [4:0]  parity, effect;
  lane_t        round_constant;

  always_comb begin
    round_constant = '0;
    for (int j = 0; j < 7; j++) round_constant[(1<<j)-1] = 1'(stepped(round_q, j));

    for (int i = 0; i < 25; i++) moved[i/5+5*((2*(i%5)+3*(i/5))%5)] = part_t'(state_q[i]);
    for (int i = 0; i < 25; i++) begin
      mixed[i] = moved[i] ^ (~moved[i-i%5+(i+1)%5] & moved[i-i%5+(i+2)%5]);
      if (i == 0) mixed[i] ^= round_constant[Slices*step_q+:Slices];
      if (first_pass_q) mixed[i] = part_t'(state_q[i]);
    end

    for (int x = 0; x < 5; x++) begin
      parity[x] = mixed[x] ^ mixed[x+5] ^ mixed[x+10] ^ mixed[x+15] ^ mixed[x+20];
    end
    for (int x = 0; x < 5; x++) begin
      effect[x] = parity[(x+4)%5] ^ part_t'({parity[(x+1)%5], carry_q[(x+1)%5]});
    end
    for (int i = 0; i < 25; i++) shifted_in[i] = mixed[i] ^ (last_pass_q ? '0 : effect[i%5]);
  end

  // ---- The state. Selection is AND and OR, which maps to smaller cells than multiplexers do. ----

  logic [SpongeWords-1:0][31:0] words, advanced;
  logic [SpongeWords-1:0]       chosen;

  assign words = state_q;
  assign chosen = SpongeWords'(1) << index_i;

  always_comb begin
    // Theta of slice 0 needs slice 63, which comes last. So the rotation completes it.
    for (int i = 0; i < 25; i++) begin
      advanced[2*i+:2] = {shifted_in[i], state_q[i][63:Slices]} & {64{shifting_q && !clear_i}}
          | rotated(state_q[i] ^ lane_t'(carry_q[(i+1)%5]), Rho[i]) & {64{rotating_q && !clear_i}};
    end
    word_o = '0;
    for (int w = 0; w < SpongeWords; w++) word_o |= words[w] & {32{chosen[w]}};
  end

  always_ff @(posedge clk_i) begin
    for (int w = 0; w < SpongeWords; w++) begin
      if (clear_i || busy_o || (write_i && chosen[w])) begin
        state_q[w/2][32*(w%2)+:32] <= advanced[w] | word_i & {32{write_i}};
      end
    end
    for (int x = 0; x < 5; x++) carry_q[x] <= shifting_q && !clear_i && parity[x][Slices-1];
  end

  // ---- Control ----

  assign busy_o = shifting_q || rotating_q;
  assign pass_ends = shifting_q && &step_q;

  always_ff @(posedge clk_i) begin
    shifting_q <= !clear_i && (busy_o ? !pass_ends : permute_i);
    rotating_q <= !clear_i && pass_ends && !last_pass_q;
    step_q     <= shifting_q ? step_q + 1'b1 : '0;
    if (!busy_o) begin
      {first_pass_q, last_pass_q, round_q} <= {2'b10, FirstRound};
    end else if (rotating_q) begin
      first_pass_q <= 1'b0;
      last_pass_q  <= round_q == LastButOne;
      if (!first_pass_q) round_q <= stepped(round_q, 7);
    end
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (clear_i);

  left_alone_while_busy : assert property (busy_o |-> !write_i && !permute_i);
  one_move_at_a_time : assert property (!(shifting_q && rotating_q));
  ends_with_round_24 : assert property (last_pass_q |-> round_q == stepped(LastButOne, 7));
`endif

endmodule
