// Decompress: each coefficient is a sign, its low seven bits, a zero for each 128, and a one. A
// signature is public, so the time depends on it: a cycle for the first eight bits, and one for each
// other. It stops at a negative zero or at a magnitude of 2048, and then reports no bits.
module tercel_decompress
  import tercel_pkg::*;
(
    input  logic         clk_i,
    input  logic         flush_i,
    input  logic         start_i,  // the next five are held while it is busy
    input  logic         lsb_first_i,
    input  logic [3:0]   logn_i,
    input  pointer_t     bytes_i,
    input  pointer_t     report_i,
    input  pointer_t     values_i,
    output logic         busy_o,
    output ram_request_t request_o,
    input  logic [63:0]  ram_data_i
);

  typedef enum logic [2:0] {
    Idle,
    Prime,
    Head,
    Run,
    Report
  } state_e;

  state_e      state_q;
  logic [63:0] word_q;  // the bytes after byte_q
  logic [11:0] taken_q;  // bytes that have left word_q
  logic [10:0] magnitude_q, largest_q;
  logic [9:0]  index_q;
  logic [7:0]  byte_q, next_byte, bits, reversed_bits;  // the first bit lowest
  logic [2:0]  offset_q;  // in byte_q
  logic [1:0]  fetching_q;
  logic negative_q, invalid_q, loaded_q, fetch, take, ends_value, invalid;

  always_comb begin
    for (int i = 0; i < 8; i++) next_byte[i] = lsb_first_i ? word_q[i] : word_q[7-i];
    bits = 8'({next_byte, byte_q} >> offset_q);
    for (int i = 0; i < 8; i++) reversed_bits[i] = bits[7-i];
  end

  assign busy_o = state_q != Idle;
  assign fetch = state_q inside {Prime, Head, Run} && !loaded_q && fetching_q == '0;
  assign take = loaded_q && (state_q inside {Prime, Head} || (state_q == Run && &offset_q));
  assign ends_value = loaded_q && state_q == Run && bits[0];
  assign invalid = bits[0] ? negative_q && magnitude_q == '0 : &magnitude_q[10:7];

  always_ff @(posedge clk_i) begin
    fetching_q <= {fetching_q[0], fetch};
    if (fetching_q[1]) {loaded_q, word_q} <= {1'b1, ram_data_i};
    if (take) begin
      byte_q   <= next_byte;
      word_q   <= word_q >> 8;
      taken_q  <= taken_q + 1'b1;
      loaded_q <= !(&taken_q[2:0]);
    end

    unique case (state_q)
      Idle: begin
        {word_q, taken_q, magnitude_q, largest_q, index_q, byte_q, offset_q} <= '0;
        {fetching_q, negative_q, invalid_q, loaded_q} <= '0;
        if (start_i) state_q <= Prime;
      end
      Prime: if (loaded_q) state_q <= Head;
      Head:
      if (loaded_q) begin
        negative_q  <= bits[0];
        magnitude_q <= 11'(7'(lsb_first_i ? bits >> 1 : reversed_bits));
        state_q     <= Run;
      end
      Run:
      if (loaded_q) begin
        offset_q  <= offset_q + 1'b1;
        invalid_q <= invalid;
        if (ends_value) begin
          index_q <= index_q + 1'b1;
          state_q <= index_q == ~(10'h3FF << logn_i) ? Report : Head;
          if (magnitude_q > largest_q) largest_q <= magnitude_q;
        end else begin
          magnitude_q <= magnitude_q + 11'd128;
        end
        if (invalid) state_q <= Report;
      end
      default: state_q <= Idle;
    endcase
    if (flush_i) state_q <= Idle;
  end

  logic [14:0] bits_read;

  assign bits_read = invalid_q ? '0 : {taken_q - 1'b1, offset_q};

  always_ff @(posedge clk_i) begin
    if (state_q == Report) begin
      request_o <= '{1'b1, '1, ram_address_t'(report_i), {32'(largest_q), 32'(bits_read)}};
    end else begin
      request_o <= '{
          valid: fetch || ends_value,
          write_lanes: 4'(ends_value) << index_q[1:0],
          address: fetch ? ram_address_t'(bytes_i) | ram_address_t'(taken_q[11:3])
                         : ram_address_t'(values_i) | ram_address_t'(index_q[9:2]),
          data: {4{negative_q ? -16'(magnitude_q) : 16'(magnitude_q)}}
      };
    end
    if (flush_i) request_o.valid <= 1'b0;
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  state_is_known : assert property (state_q inside {Idle, Prime, Head, Run, Report});
  starts_when_idle : assert property (start_i |-> !busy_o);
  fetches_only_when_empty : assert property (fetching_q != '0 |-> !loaded_q);
`endif

endmodule
