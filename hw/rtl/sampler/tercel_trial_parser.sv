// Parses the stream into trials, up to four ahead, on the guess that none ties. A trial is ten
// bytes for the base sample and one for BerExp. After a tie it goes back to that trial, and gives
// it the next byte instead; the ring is emptied in the same cycle.
module tercel_trial_parser
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  logic         clk_i,
    input  logic         run_i,  // low clears it
    input  position_t    first_i,
    input  logic         buffered_i,  // the ten bytes never straddle two of ChaCha20's buffers
    input  logic         wide_draw_i,
    input  position_t    produced_i,
    output position_t    needed_from_o,

    output ram_request_t request_o,
    input  logic         granted_i,
    input  logic [63:0]  ram_data_i,

    output logic         pushing_o,  // done when granted
    output trial_reg_t   trial_o,
    input  trial_count_t trial_count_i,
    input  trial_index_t oldest_trial_i,
    input  logic         tie_i
);

  localparam int Ahead = 4;
  localparam logic [3:0] DrawBytes = 4'd10;

  typedef enum logic [2:0] {
    Await,  // room in the ring, and the trial's bytes
    Read,
    Arrive,
    Sample,
    Push
  } state_e;

  typedef struct packed {
    position_t  start;
    logic [2:0] depth;  // how many of its bytes have tied
  } place_t;

  state_e             state_q;
  place_t             place_q, oldest;
  place_t [Ahead-1:0] sent_q;  // by place in the ring
  position_t          cursor_q, last, missing, next;
  logic [87:0]        bytes_q;
  logic [3:0]         count_q;
  logic [2:0]         lane_q;
  logic [1:0]         newest;
  logic               arriving_q, sampled, unused_oldest;

  assign unused_oldest = ^oldest_trial_i;
  assign oldest = sent_q[oldest_trial_i[1:0]];
  assign newest = oldest_trial_i[1:0] + trial_count_i[1:0];
  assign last = place_q.start + position_t'(DrawBytes) + position_t'(place_q.depth);
  assign missing = last - produced_i;  // negative once the last byte is there
  assign next = buffered_i && cursor_q[8:0] > 9'(ChachaBufferBytes - int'(DrawBytes))
      ? (cursor_q | position_t'(ChachaBufferBytes - 1)) + 1'b1 : cursor_q;

  tercel_base_sampler u_base_sampler (
      .clk_i,
      .run_i  (state_q inside {Sample, Push}),
      .wide_i (wide_draw_i),
      .bytes_i(bytes_q[79:0]),
      .done_o (sampled),
      .z0_o   (trial_o.z0),
      .sign_o (trial_o.sign)
  );

  assign trial_o.uniform = bytes_q[87:80];
  assign trial_o.depth = place_q.depth;
  assign trial_o.reserved = '0;
  assign pushing_o = state_q == Push;
  assign request_o = '{
          valid: state_q == Read,
          address: ram_address_t'(StreamBase) | ram_address_t'(cursor_q[9:3]),
          default: '0
      };

  always_ff @(posedge clk_i) begin
    needed_from_o <= trial_count_i == '0 ? place_q.start : oldest.start;
    arriving_q    <= state_q == Read && granted_i;
    lane_q        <= cursor_q[2:0];
    if (arriving_q) bytes_q <= {ram_data_i[8*lane_q+:8], bytes_q[87:8]};

    unique case (state_q)
      Await: begin
        cursor_q <= place_q.start;
        count_q  <= '0;
        if (trial_count_i < trial_count_t'(Ahead) && signed'(missing) < 0) state_q <= Read;
      end
      Read:
      if (granted_i) begin
        cursor_q <= count_q == DrawBytes - 1'b1 ? last : cursor_q + 1'b1;
        count_q  <= count_q + 1'b1;
        if (count_q == DrawBytes) state_q <= Arrive;
      end
      Arrive: state_q <= Sample;
      Sample: if (sampled) state_q <= Push;
      default:
      if (granted_i) begin
        sent_q[newest] <= place_q;
        place_q        <= '{next, '0};
        state_q        <= Await;
      end
    endcase

    if (tie_i) begin
      place_q <= '{oldest.start, oldest.depth + 1'b1};
      state_q <= Await;
    end
    if (!run_i) begin
      place_q <= '{first_i, '0};
      state_q <= Await;
      {needed_from_o, sent_q, bytes_q, arriving_q} <= '0;
    end
  end

endmodule
