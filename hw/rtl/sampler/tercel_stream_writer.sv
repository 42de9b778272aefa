// Keeps the RAM's stream area full of the generator's next bytes, from ChaCha20 or from the sponge
// itself. The area is a ring, and no byte is overwritten that a tie could go back to.
module tercel_stream_writer
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  logic          clk_i,
    input  logic          run_i,  // low clears it
    input  logic          shake_i,
    input  position_t     needed_from_i,
    output position_t     produced_o,

    output ram_request_t  request_o,
    input  logic          granted_i,

    output sponge_index_t sponge_index_o,
    input  logic [31:0]   sponge_word_i,
    output logic          permute_o,
    input  logic          permuting_i
);

  position_t     step, free;
  sponge_index_t seed_index, squeezed_q;
  logic [31:0]   sponge_word_q, chacha_word, word_q;
  logic [7:0]    place_q;  // of word_q in the ring
  logic [6:0]    chacha_place;
  logic room_q, full_q, ends_step_q, fetched_q, chacha_valid, squeezing, taking;

  assign step = shake_i ? position_t'(4) : position_t'(ChachaBufferBytes);
  assign free = needed_from_i + position_t'(8 * StreamWords) - produced_o;

  tercel_chacha u_chacha (
      .clk_i,
      .run_i       (run_i && !shake_i),
      .room_i      (room_q && !full_q),
      .seed_index_o(seed_index),
      .seed_word_i (sponge_word_q),
      .valid_o     (chacha_valid),
      .ready_i     (!full_q),
      .word_o      (chacha_word),
      .place_o     (chacha_place)
  );

  assign sponge_index_o = shake_i ? squeezed_q : seed_index;
  assign permute_o = run_i && squeezed_q == sponge_index_t'(RateWords);
  assign squeezing = shake_i && fetched_q && room_q && !full_q;
  assign taking = squeezing || (chacha_valid && !full_q);
  assign request_o = '{
          valid: full_q,
          write_lanes: place_q[0] ? 4'b1100 : 4'b0011,
          address: ram_address_t'(StreamBase) | ram_address_t'(place_q[7:1]),
          data: {2{word_q}}
      };

  always_ff @(posedge clk_i) begin
    sponge_word_q <= sponge_word_i;
    room_q        <= free >= step && !full_q;  // `free` is stale while a word waits
    fetched_q     <= !squeezing && !permute_o && !permuting_i;
    squeezed_q    <= permute_o ? '0 : squeezed_q + sponge_index_t'(squeezing);

    if (taking) begin
      full_q      <= 1'b1;
      word_q      <= shake_i ? sponge_word_q : chacha_word;
      place_q     <= shake_i ? produced_o[9:2] : {produced_o[9], chacha_place};
      ends_step_q <= shake_i || &chacha_place;
    end else if (full_q && granted_i) begin
      full_q <= 1'b0;
      if (ends_step_q) produced_o <= produced_o + step;
    end

    if (!run_i) begin
      {sponge_word_q, room_q, fetched_q, squeezed_q} <= '0;
      {full_q, word_q, place_q, ends_step_q, produced_o} <= '0;
    end
  end

endmodule
