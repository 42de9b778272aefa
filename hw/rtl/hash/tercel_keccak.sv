// Keccak-f[1600], a round in each cycle. Between permutations the state, which may be secret, is
// read and written as 50 words: word w is bytes 4w to 4w + 3, low byte first.
module tercel_keccak
  import tercel_pkg::*;
  import tercel_regs_pkg::SpongeWords;
(
    input  logic          clk_i,
    input  logic          clear_i,
    input  logic          permute_i,  // busy from the next cycle, for 24
    output logic          busy_o,
    input  sponge_index_t index_i,
    output logic [31:0]   word_o,
    input  logic          write_i,  // never while it is busy or being cleared
    input  logic [31:0]   word_i
);

  typedef logic [63:0] lane_t;
  typedef lane_t [24:0] state_t;  // lane (x, y) is number x + 5y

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

  function automatic state_t round(state_t a, logic [7:0] register);
    lane_t [4:0] parity, effect;
    state_t      b;

    for (int x = 0; x < 5; x++) parity[x] = a[x] ^ a[x+5] ^ a[x+10] ^ a[x+15] ^ a[x+20];
    for (int x = 0; x < 5; x++) effect[x] = parity[(x+4)%5] ^ rotated(parity[(x+1)%5], 1);
    for (int i = 0; i < 25; i++) begin
      b[i/5+5*((2*(i%5)+3*(i/5))%5)] = rotated(a[i] ^ effect[i%5], Rho[i]);
    end
    for (int i = 0; i < 25; i++) a[i] = b[i] ^ (~b[i-i%5+(i+1)%5] & b[i-i%5+(i+2)%5]);
    for (int j = 0; j < 7; j++) a[0][(1<<j)-1] ^= 1'(stepped(register, j));
    return a;
  endfunction

  localparam logic [7:0] FirstRound = 8'h01, LastRound = stepped(FirstRound, 7 * 23);

  logic [SpongeWords-1:0][31:0] state_q, permuted;
  logic [SpongeWords-1:0]       chosen;
  logic [7:0]                   round_q;

  assign chosen = SpongeWords'(1) << index_i;

  // Selection is written as AND and OR, which maps to smaller cells than multiplexers do.
  always_comb begin
    permuted = '0;
    if (busy_o && !clear_i) permuted = round(state_q, round_q);
    word_o = '0;
    for (int w = 0; w < SpongeWords; w++) word_o |= state_q[w] & {32{chosen[w]}};
  end

  always_ff @(posedge clk_i) begin
    busy_o  <= !clear_i && (busy_o ? round_q != LastRound : permute_i);
    round_q <= busy_o ? stepped(round_q, 7) : FirstRound;
    for (int w = 0; w < SpongeWords; w++) begin
      state_q[w] <= permuted[w] | word_i & {32{write_i && chosen[w]}}
          | state_q[w] & {32{!(clear_i || busy_o || (write_i && chosen[w]))}};
    end
  end

endmodule
