// Falcon's ChaCha20 generator, on one adder. The seed is the sponge's first 14 words: twelve of key
// and a 64-bit block counter, all secret. A buffer is eight blocks, interleaved word by word.
//
// Quarter rounds work on column 0, a line in each cycle, and rows rotate to bring the next there.
module tercel_chacha
  import tercel_pkg::*;
(
    input  logic          clk_i,
    input  logic          run_i,  // low clears it
    input  logic          room_i,  // for one more buffer
    output sponge_index_t seed_index_o,
    input  logic [31:0]   seed_word_i,  // a cycle after its index

    output logic          valid_o,
    input  logic          ready_i,
    output logic [31:0]   word_o,
    output logic [6:0]    place_o  // in the buffer; 127 comes last
);

  localparam logic [3:0][31:0] Constants = {32'h6B206574, 32'h79622D32, 32'h3320646E, 32'h61707865};

  typedef enum logic [2:0] {
    Counter,  // read from the seed
    Rest,
    Load,
    Quarter,  // four lines, and a turn of every row
    Skew,     // between columns and diagonals
    Unload
  } state_e;

  state_e                state_q;
  logic [3:0][3:0][31:0] x_q;  // by row and column
  logic [63:0]           counter_q;
  logic [3:0]            word_q;
  logic [2:0]            line_q;
  logic [1:0]            column_q;
  logic [4:0]            round_q;
  logic [2:0]            block_q;
  logic                  fetched_q, moving;

  // ---- Word word_q of the block's input ----

  logic [31:0] start;

  assign seed_index_o = state_q == Counter ? 6'd12 + 6'(word_q[0]) : 6'(4'(word_q - 4'd4));
  assign moving = fetched_q && (state_q != Unload || ready_i);

  always_comb begin
    start = word_q < 4'd4 ? Constants[word_q[1:0]] : seed_word_i;
    if (word_q >= 4'd14) start ^= word_q[0] ? counter_q[63:32] : counter_q[31:0];
  end

  // ---- The state ----

  logic [31:0] sum, mixed, turned;
  logic [3:0]  turning;
  logic        shifting;

  assign sum = x_q[0][0] + (state_q == Unload ? start : x_q[1][0]);
  assign mixed = x_q[3][0] ^ sum;
  assign shifting = moving && state_q != Counter;

  always_comb begin
    unique case (line_q[1:0])
      2'd0:    turned = {mixed[15:0], mixed[31:16]};
      2'd1:    turned = {mixed[19:0], mixed[31:20]};
      2'd2:    turned = {mixed[23:0], mixed[31:24]};
      default: turned = {mixed[24:0], mixed[31:25]};
    endcase
    // Row r turns r times into diagonals, and -r mod 4 times back.
    for (int r = 0; r < 4; r++) begin
      turning[r] = state_q == Skew ? line_q[1:0] < (round_q[0] ? 2'(-r) : 2'(r))
                                   : state_q == Quarter && line_q[2];
    end
  end

  always_ff @(posedge clk_i) begin
    if (!run_i) begin
      x_q <= '0;
    end else if (shifting) begin
      x_q <= 512'({start, x_q} >> 32);
    end else if (state_q == Quarter && !line_q[2]) begin
      // a += b and d = (d ^ a) <<< k; then c and d stand for a and b.
      {x_q[0][0], x_q[1][0], x_q[2][0], x_q[3][0]} <= {x_q[2][0], turned, sum, x_q[1][0]};
    end else begin
      for (int r = 0; r < 4; r++) if (turning[r]) x_q[r] <= {x_q[r][0], x_q[r][3:1]};
    end
  end

  assign valid_o = state_q == Unload && fetched_q;
  assign word_o = sum;
  assign place_o = {word_q, block_q};

  // ---- Control ----

  always_ff @(posedge clk_i) begin
    fetched_q <= state_q inside {Counter, Load, Unload} && !moving;
    if (moving) word_q <= word_q + 1'b1;

    unique case (state_q)
      Counter:
      if (moving) begin
        counter_q <= {seed_word_i, counter_q[63:32]};
        if (word_q[0]) {state_q, word_q} <= {Rest, 4'd0};
      end
      Rest: if (room_i) state_q <= Load;
      Load: if (moving && &word_q) state_q <= Quarter;
      Quarter: begin
        line_q <= line_q[2] ? '0 : line_q + 1'b1;
        if (line_q[2]) column_q <= column_q + 1'b1;
        if (line_q[2] && &column_q) state_q <= Skew;
      end
      Skew: begin
        line_q <= line_q[1] ? '0 : line_q + 1'b1;
        if (line_q[1]) begin
          round_q <= round_q == 5'd19 ? '0 : round_q + 1'b1;
          state_q <= round_q == 5'd19 ? Unload : Quarter;
        end
      end
      default:
      if (moving && &word_q) begin
        counter_q <= counter_q + 1'b1;
        block_q   <= block_q + 1'b1;
        state_q   <= &block_q ? Rest : Load;
      end
    endcase

    if (!run_i) begin
      state_q <= Counter;
      {counter_q, word_q, line_q, column_q, round_q, block_q, fetched_q} <= '0;
    end
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (!run_i);

  state_is_known : assert property (state_q inside {Counter, Rest, Load, Quarter, Skew, Unload});
  word_waits : assert property (valid_o && !ready_i |=> valid_o && $stable({word_o, place_o}));
  rests_between_buffers : assert property (state_q == Rest |-> {block_q, word_q} == '0);
  moves_between_rounds :
  assert property (state_q inside {Load, Unload} |-> {round_q, column_q, line_q} == '0);
`endif

endmodule
