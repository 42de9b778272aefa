// HashToPoint: the first n 16-bit values below 5q that the sponge gives, mod q. The message may be
// secret, so it scans at least n + 288 values however many it drops. Those leave it short, and make
// it go on, with probability below 2^-256.
//
// PERMUTE is its first step alone.
module tercel_hash_to_point
  import tercel_pkg::*;
(
    input  logic          clk_i,
    input  logic          flush_i,
    input  logic          start_i,  // the next four are held while it is busy
    input  logic          permute_only_i,
    input  logic          little_endian_i,
    input  logic [3:0]    logn_i,
    input  pointer_t      point_i,
    output logic          busy_o,

    output logic          permute_o,
    input  logic          permuting_i,
    output sponge_index_t index_o,
    input  logic [31:0]   word_i,
    output ram_request_t  request_o
);

  localparam logic [6:0] BlockValues = 7'(2 * RateWords);
  localparam logic [10:0] Slack = 11'd288;

  typedef enum logic [1:0] {
    Idle,
    Permute,
    Wait,
    Scan  // a block's values, and two cycles for the last to reach the RAM
  } state_e;

  state_e      state_q;
  logic [6:0]  place_q;
  logic [10:0] n, owed_q, kept_q;  // values still to scan; values written
  logic [15:0] half, value_q;
  logic        scanning, scanned_q, keep;
  residue_t    reduced;

  assign n = 11'd1 << logn_i;
  assign busy_o = state_q != Idle;
  assign permute_o = state_q == Permute;
  assign index_o = place_q[6:1];
  assign half = place_q[0] ? word_i[31:16] : word_i[15:0];
  assign scanning = state_q == Scan && place_q < BlockValues && !flush_i;
  assign keep = scanned_q && value_q < 16'(5 * Q) && kept_q != n && !flush_i;

  always_comb begin
    residue_t multiple;

    multiple = '0;
    for (int k = 1; k < 5; k++) if (value_q >= 16'(k * Q)) multiple = residue_t'(k * Q);
    reduced = residue_t'(value_q) - multiple;
  end

  always_ff @(posedge clk_i) begin
    unique case (state_q)
      Idle:    if (start_i) state_q <= Permute;
      Permute: state_q <= Wait;
      Wait:    if (!permuting_i) state_q <= permute_only_i ? Idle : Scan;
      default: if (place_q > BlockValues) state_q <= owed_q == '0 && kept_q == n ? Idle : Permute;
    endcase
    if (flush_i) state_q <= Idle;

    place_q   <= state_q == Scan ? place_q + 1'b1 : '0;
    scanned_q <= scanning;
    value_q   <= !scanning ? '0 : little_endian_i ? half : {half[7:0], half[15:8]};
    owed_q    <= busy_o ? owed_q - 11'(scanning && owed_q != '0) : n + Slack;
    kept_q    <= busy_o ? kept_q + 11'(keep) : '0;
    request_o <= '{
        valid: keep,
        write_lanes: 4'b1 << kept_q[1:0],
        address: ram_address_t'(point_i) | ram_address_t'(kept_q[9:2]),
        data: {4{16'(reduced)}}
    };
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  starts_when_idle : assert property (start_i |-> !busy_o);
  scans_a_resting_sponge : assert property (scanning |-> !permuting_i);
  permutation_follows : assert property (permute_o |=> permuting_i);
  writes_n_values : assert property (state_q == Scan |-> kept_q <= n);
`endif

endmodule
