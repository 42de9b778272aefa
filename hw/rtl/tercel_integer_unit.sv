// The integer unit: Keccak, HashToPoint, Decompress and arithmetic mod q. While it runs no
// function, the host or the generator has the sponge.
module tercel_integer_unit
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  logic          clk_i,
    input  logic          flush_i,

    input  logic          start_i,
    input  command_t      command_i,
    output logic          busy_o,
    output ram_request_t  request_o,
    input  logic [63:0]   ram_data_i,

    input  logic          clear_sponge_i,
    input  sponge_index_t index_i,
    output logic [31:0]   word_o,
    input  logic          write_i,
    input  logic [31:0]   word_i,
    input  logic          permute_i,
    output logic          permuting_o
);

  command_t      command_q;
  ram_request_t  hash_request, ring_request, decoding_request;
  sponge_index_t hash_index;
  logic starting_q, clear_q, for_sponge, for_decoding, hashing, hash_permutes, computing, decoding;

  // Busy is a register, to keep it off the bus's critical path. It ends a cycle after the work,
  // and covers the sponge's clearing.
  always_ff @(posedge clk_i) begin
    starting_q <= start_i && !flush_i;
    clear_q    <= flush_i || clear_sponge_i;
    busy_o     <= start_i || starting_q || hashing || computing || decoding || flush_i
        || clear_sponge_i;
    if (flush_i) command_q <= '0;
    else if (start_i) command_q <= command_i;
    command_q.pointer[PtrC] <= '0;  // no function here has that operand
  end

  assign for_sponge = command_q.code inside {FunctionPermute, FunctionHashToPoint};
  assign for_decoding = command_q.code == FunctionDecompress;
  assign request_o = for_sponge ? hash_request : for_decoding ? decoding_request : ring_request;

  tercel_keccak u_keccak (
      .clk_i,
      .clear_i  (clear_q),
      .permute_i(permute_i || hash_permutes),
      .busy_o   (permuting_o),
      .index_i  (hashing ? hash_index : index_i),
      .word_o,
      .write_i,
      .word_i
  );

  tercel_hash_to_point u_hash_to_point (
      .clk_i,
      .flush_i,
      .start_i        (starting_q && for_sponge),
      .permute_only_i (command_q.code == FunctionPermute),
      .little_endian_i(command_q.scheme.fn_dsa),
      .logn_i         (command_q.logn),
      .point_i        (command_q.pointer[PtrD]),
      .busy_o         (hashing),
      .permute_o      (hash_permutes),
      .permuting_i    (permuting_o),
      .index_o        (hash_index),
      .word_i         (word_o),
      .request_o      (hash_request)
  );

  tercel_ring_sequencer u_ring (
      .clk_i,
      .flush_i,
      .start_i  (starting_q && !for_sponge && !for_decoding),
      .command_i(command_q),
      .busy_o   (computing),
      .request_o(ring_request),
      .ram_data_i
  );

  tercel_decompress u_decompress (
      .clk_i,
      .flush_i,
      .start_i    (starting_q && for_decoding),
      .lsb_first_i(command_q.scheme.fn_dsa),
      .logn_i     (command_q.logn),
      .bytes_i    (command_q.pointer[PtrA]),
      .report_i   (command_q.pointer[PtrB]),
      .values_i   (command_q.pointer[PtrD]),
      .busy_o     (decoding),
      .request_o  (decoding_request),
      .ram_data_i
  );

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  starts_when_idle : assert property (start_i |-> !busy_o);
  one_function_at_a_time : assert property ($onehot0({hashing, computing, decoding}));
  sponge_has_one_user : assert property (hashing |-> !write_i && !permute_i);
  busy_covers_the_ram : assert property (request_o.valid |-> busy_o);
`endif

endmodule
