// Runs the functions mod q on arrays of int16, which come in within (-q, q) and leave centred. The
// values may be secret; addresses and timing depend on the command alone.
//
// A group is two words, X and Y, and takes four cycles: two reads, two writes, and four operations.
// Group g of a pass is read from tick 4g, computed from 4g + 4, and written from 4g + 14.
module tercel_ring_sequencer
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  logic         clk_i,
    input  logic         flush_i,
    input  logic         start_i,
    input  command_t     command_i,  // held until a cycle after busy_o
    output logic         busy_o,
    output ram_request_t request_o,
    input  logic [63:0]  ram_data_i
);

  // ---- Passes ----

  logic [10:0] tick_q, operations_q;
  logic [3:0]  stride_q;  // a butterfly joins values 2^stride apart
  logic [1:0]  phase;
  logic first_q, forward, inverse, transform, measure, pass_ends, last_pass, unused_command;

  assign unused_command = ^{command_i.scheme, command_i.pointer[PtrC]};
  assign forward = command_i.code == FunctionNtt;
  assign inverse = command_i.code == FunctionInverseNtt;
  assign measure = command_i.code == FunctionRingMeasure;
  assign transform = forward || inverse;
  assign phase = tick_q[1:0];
  assign pass_ends = tick_q == operations_q + 11'd11;
  assign last_pass = !transform || stride_q == (forward ? '0 : command_i.logn - 1'b1);

  always_ff @(posedge clk_i) begin
    operations_q <= 11'd1 << (command_i.logn - 4'(transform));
    tick_q     <= busy_o && !pass_ends ? tick_q + 1'b1 : '0;
    if (!busy_o) begin
      busy_o   <= start_i;
      first_q  <= 1'b1;
      stride_q <= forward ? command_i.logn - 1'b1 : inverse ? 4'd0 : 4'd2;
    end else if (pass_ends) begin
      busy_o   <= !last_pass;
      first_q  <= 1'b0;
      stride_q <= forward ? stride_q - 1'b1 : stride_q + 1'b1;
    end
    if (flush_i) busy_o <= 1'b0;
  end

  // ---- RAM requests, which are made a cycle later ----

  logic [8:0] group;
  logic [7:0] below, offset;
  logic       writing, second, valid, valid_q, writing_q;
  pointer_e   pointer;
  pointer_t   address_q;

  assign writing = phase[1];
  assign second = phase[0];
  assign group = tick_q[10:2] - (writing ? 9'd3 : 9'd0);
  assign below = 8'(~(10'h3FF << stride_q) >> 2);

  always_comb begin
    valid   = group < operations_q[10:2];
    pointer = writing || !first_q ? PtrD : PtrA;
    offset  = group[7:0];
    if (transform) begin
      offset = (offset & ~below) << 1 | offset & below | (second ? below + 1'b1 : '0);
    end else if (measure) begin
      valid = writing ? pass_ends : valid && !second;
      if (writing) offset = '0;
    end else if (second) begin
      valid &= !writing;
      pointer = PtrB;
      if (command_i.code == FunctionRingScale) offset = '0;
    end
  end

  always_ff @(posedge clk_i) begin
    valid_q   <= valid && busy_o && !flush_i;
    writing_q <= writing;
    address_q <= command_i.pointer[pointer] | pointer_t'(offset);
  end

  // ---- Operands ----

  // Where operation j of a group finds x, or y, among its eight values.
  function automatic logic [2:0] place(logic [1:0] j, logic is_y);
    return stride_q == 4'd0 ? {j, is_y} : stride_q == 4'd1 ? {j[1], is_y, j[0]} : {is_y, j};
  endfunction

  // A value within (-q, q) fits 15 bits.
  typedef logic [14:0] value_t;

  function automatic residue_t residue(value_t value);
    return residue_t'(value) + (value[14] ? residue_t'(Q) : '0);
  endfunction

  value_t [3:0] arriving, first_word_q;
  value_t [7:0] group_q;
  value_t       x, y;
  residue_t     magnitude, x_q, y_q, root, low, high;
  logic [9:0]   butterfly, root_index_q;
  logic [27:0]  product;
  logic         unused_signs;

  for (genvar i = 0; i < 4; i++) begin : g_arriving
    assign arriving[i] = ram_data_i[16*i+:15];
  end
  assign unused_signs = ^ram_data_i;

  assign x = group_q[place(phase, 1'b0)];
  assign y = group_q[command_i.code == FunctionRingScale ? 3'd4 : place(phase, 1'b1)];
  assign magnitude = residue_t'(x[14] ? -x : x);

  // The inverse of root m + b is minus root 2m - 1 - b.
  assign butterfly = (tick_q[9:0] - 10'd3 ^ {10{inverse}}) & (operations_q[9:0] - 1'b1);

  always_ff @(posedge clk_i) begin
    if (phase == 2'd2) first_word_q <= arriving;
    if (phase == 2'd3) group_q <= {arriving, first_word_q};
    if (!busy_o) {first_word_q, group_q} <= '0;
    x_q          <= measure ? magnitude : residue(x);
    y_q          <= residue(y);
    root_index_q <= (operations_q[9:0] | butterfly) >> stride_q;
  end

  tercel_ntt_roots u_roots (
      .clk_i,
      .index_i(root_index_q),
      .root_o (root)
  );

  logic subtract;

  assign subtract = command_i.code == FunctionRingSub;

  tercel_butterfly u_butterfly (
      .clk_i,
      .inverse_i(inverse),
      .x_i      (transform || subtract ? x_q : '0),
      .y_i      (measure ? x_q : y_q),
      .w_i      (transform ? root : subtract ? residue_t'(Q - 1) : x_q),
      .product_o(product),
      .x_o      (low),
      .y_o      (high)
  );

  // ---- Results ----

  typedef logic signed [13:0] centred_t;

  function automatic centred_t centred(residue_t value);
    return value > residue_t'(Q / 2) ? value - residue_t'(Q) : value;
  endfunction

  centred_t [7:0]   results_q;
  centred_t [3:0]   second_word_q;
  logic [3:0][15:0] word;
  logic [31:0]      norm_q;
  residue_t         largest_q;
  logic [2:0]       real_q;  // an operation, and no filler, is in that stage

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 8; i++) begin
      if (place(phase + 1'b1, 1'b0) == 3'(i)) results_q[i] <= centred(low);
      else if (place(phase + 1'b1, 1'b1) == 3'(i)) results_q[i] <= centred(high);
    end
    second_word_q <= results_q[7:4];

    real_q <= {real_q[1:0], tick_q - 11'd4 < operations_q};
    if (real_q[0] && x_q > largest_q) largest_q <= x_q;
    if (real_q[2]) norm_q <= norm_q + 32'(product) | {norm_q[31], 31'b0};
    if (!busy_o) {results_q, real_q, largest_q, norm_q} <= '0;
  end

  for (genvar i = 0; i < 4; i++) begin : g_word
    assign word[i] = 16'(signed'(phase[0] ? results_q[i] : second_word_q[i]));
  end

  assign request_o = '{
          valid: valid_q,
          write_lanes: {4{writing_q}},
          address: ram_address_t'(address_q),
          data: measure ? {32'(largest_q), norm_q} : word
      };

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  starts_when_idle : assert property (start_i |-> !busy_o);
  command_is_held : assert property (busy_o |=> $stable(command_i));
  pass_is_bounded : assert property (busy_o |-> tick_q <= operations_q + 11'd11);
  stride_is_in_range : assert property (busy_o && transform |-> stride_q < command_i.logn);
`endif

endmodule
