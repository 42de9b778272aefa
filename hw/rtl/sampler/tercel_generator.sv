// Keeps the stream full, from ChaCha20 on the seed in the sponge, or from the sponge itself. The
// bytes are secret. Its timing depends only on the stream's room, which is public.
module tercel_generator
  import tercel_pkg::*;
(
    input  logic          clk_i,
    input  logic          flush_i,
    input  logic          start_i,
    input  logic          stop_i,
    input  logic          shake_i,  // held from the cycle after the start
    output logic          running_o,

    output stream_write_t write_o,
    input  logic          writable_i,
    input  logic [9:0]    room_i,

    output sponge_index_t sponge_index_o,
    input  logic [31:0]   sponge_word_i,
    output logic          permute_o,
    input  logic          permuting_i
);

  sponge_index_t seed_index, squeezed_q;
  logic [31:0]   sponge_word_q, chacha_word;
  logic [6:0]    chacha_place;
  logic room_q, fetched_q, chacha_valid, squeezing;

  tercel_chacha u_chacha (
      .clk_i,
      .run_i       (running_o && !shake_i),
      .room_i      (room_q && !write_o.valid),
      .seed_index_o(seed_index),
      .seed_word_i (sponge_word_q),
      .valid_o     (chacha_valid),
      .ready_i     (!write_o.valid),
      .word_o      (chacha_word),
      .place_o     (chacha_place)
  );

  assign sponge_index_o = shake_i ? squeezed_q : seed_index;
  assign permute_o = running_o && squeezed_q == sponge_index_t'(RateWords);
  assign squeezing = shake_i && fetched_q && room_q && !write_o.valid;

  always_ff @(posedge clk_i) begin
    running_o     <= (running_o || start_i) && !stop_i && !flush_i;
    sponge_word_q <= sponge_word_i;
    // The room is stale while a word waits.
    room_q        <= room_i >= (shake_i ? 10'd1 : 10'(ChachaBufferBytes / 4)) && !write_o.valid;
    fetched_q     <= !squeezing && !permute_o && !permuting_i;
    squeezed_q    <= permute_o ? '0 : squeezed_q + sponge_index_t'(squeezing);

    if (write_o.valid) write_o.valid <= !writable_i;
    else if (squeezing) write_o <= '{1'b1, '0, 1'b1, sponge_word_q};
    else if (chacha_valid) write_o <= '{1'b1, chacha_place, &chacha_place, chacha_word};

    if (!running_o) {sponge_word_q, room_q, fetched_q, squeezed_q, write_o} <= '0;
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i || !running_o);

  word_waits_for_the_ram : assert property (write_o.valid && !writable_i |=> $stable(write_o));
  squeezes_only_the_rate :
  assert property (squeezing |-> squeezed_q < sponge_index_t'(RateWords) && !permuting_i);
  starts_once : assert property (!start_i);
`endif

endmodule
