// SamplerZ's random bytes: a ring in a RAM of its own, and two positions in it.
//
// A trial takes 11 bytes, and one more for each tie, so the cursor is secret. The pace is where the
// cursor would be if nothing had tied, which follows from the number of trials. Only the pace
// decides when a trial may start and when a byte may be overwritten, so no timing shows a tie.
//
// If the cursor gets 64 bytes ahead, the pace jumps to it. That keeps the bytes right for a stream
// of any length, and shows the position; one signature comes to it with probability below 2^-60.
module tercel_stream
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  logic          clk_i,
    input  logic          flush_i,
    input  ram_request_t  wipe_i,
    input  logic          start_i,  // empties it
    input  logic [7:0]    skip_i,
    input  logic          buffered_i,  // a draw never straddles two of ChaCha20's buffers

    input  stream_write_t write_i,
    output logic          writable_o,  // in this cycle
    output logic [9:0]    room_o,  // in words of 32 bits

    output logic          ready_o,  // the next trial's bytes are there, wherever it starts
    output logic [2:0]    first_byte_o,  // of the cursor's word
    input  logic          read_i,
    input  logic [1:0]    word_i,  // counted from the cursor's
    output logic [63:0]   data_o,
    input  logic          advance_i,
    input  logic [2:0]    ties_i
);

  localparam int DrawBytes = 10, TrialBytes = DrawBytes + 1, MostTies = 7, LagLimit = 64;

  // The trial after one that starts within the limit adds its ties, and a buffer's unused end.
  localparam int MostLag = LagLimit - 1 + MostTies + DrawBytes - 1;
  localparam int Needed = MostLag + TrialBytes + MostTies;

  function automatic position_t next_trial(position_t start, logic [2:0] ties);
    position_t next;

    next = start + position_t'(TrialBytes) + position_t'(ties);
    return buffered_i && next[8:0] > 9'(ChachaBufferBytes - DrawBytes)
        ? (next | position_t'(ChachaBufferBytes - 1)) + 1'b1 : next;
  endfunction

  position_t    cursor_q, pace_q, end_q, next_cursor, lag, stock;
  ram_request_t request;
  logic [7:0]   place;  // of the word to write
  logic [6:0]   address;
  logic         far_ahead_q, writing;

  assign next_cursor = next_trial(cursor_q, ties_i);
  assign lag = cursor_q - pace_q;
  assign stock = end_q - pace_q;  // negative while bytes are being skipped
  assign ready_o = signed'(stock) >= signed'(position_t'(Needed));
  assign room_o = 10'((position_t'(8 * StreamWords) - stock) >> 2);
  assign first_byte_o = cursor_q[2:0];

  assign writable_o = !read_i;
  assign writing = write_i.valid && writable_o;
  assign place = end_q[9:2] + 8'(write_i.ahead);
  assign address = read_i ? cursor_q[9:3] + 7'(word_i) : place[7:1];

  always_comb begin
    request = '{
        valid: read_i || writing,
        write_lanes: read_i ? 4'b0000 : place[0] ? 4'b1100 : 4'b0011,
        address: ram_address_t'(address),
        data: {2{write_i.word}}
    };
    if (wipe_i.valid) request = wipe_i;
  end

  tercel_ram #(
      .Words(StreamWords)
  ) u_ram (
      .clk_i,
      .request_i(request),
      .data_o
  );

  always_ff @(posedge clk_i) begin
    far_ahead_q <= lag >= position_t'(LagLimit);
    if (writing && write_i.completes) end_q <= end_q + position_t'({write_i.ahead, 2'b11}) + 1'b1;
    if (advance_i) begin
      cursor_q <= next_cursor;
      pace_q   <= far_ahead_q ? next_cursor : next_trial(pace_q, '0);
    end
    if (start_i) {cursor_q, pace_q, end_q} <= {{2{position_t'(skip_i)}}, position_t'(0)};
    if (flush_i) {cursor_q, pace_q, end_q} <= '0;
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  cursor_is_near_the_pace : assert property (lag <= position_t'(MostLag));
  reads_only_what_is_there : assert property (read_i || advance_i |-> ready_o);
  overwrites_nothing_unread : assert property (write_i.valid |-> room_o > 10'(write_i.ahead));
  starts_between_trials : assert property (start_i |-> !read_i && !advance_i);
`endif

endmodule
