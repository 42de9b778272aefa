// Turns the microcode's loads and stores into RAM requests. Addresses depend on the command and
// the loop index, never on data.
//
// Word w of a polynomial holds element rev(w) of the library's layout, where rev reverses logn
// bits. So real and imaginary parts alternate, split leaves its two halves side by side, and an
// FFT is merge applied in place at every span. Pointers are aligned, so OR stands for addition.
module tercel_load_store
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  logic         clk_i,
    input  logic         flush_i,
    input  mem_slot_t    slot_i,
    input  loop_t        loop_i,
    input  logic         accepted_i,
    input  logic [63:0]  store_value_i,
    output ram_request_t request_o,
    input  logic [63:0]  ram_data_i,
    output result_t      load_o
);

  typedef enum logic [1:0] {
    Whole,
    Int16,
    Int8
  } width_e;

  typedef struct packed {
    logic       valid;
    register_t  destination;
    width_e     width;
    logic [2:0] first_byte;
    logic       negate;
  } load_t;

  pointer_t     pointer;
  index_t       index, below_span, reversed, angle;
  logic [8:0]   pair, cosine;
  ram_address_t address;
  load_t        load;
  logic         store, unused_stage;

  assign unused_stage = ^slot_i.stage;
  assign pointer = loop_i.pointer[slot_i.pointer];
  assign index = loop_i.index;
  assign store = slot_i.op == MemStore || (slot_i.op == MemStoreIfAccepted && accepted_i);

  always_comb begin
    for (int i = 0; i < 10; i++) reversed[i] = index[9-i];
    reversed >>= 4'd10 - loop_i.logn;
  end

  // A butterfly's slots: the index, with a 0 or a 1 inserted at bit `span`.
  assign below_span = ~(10'h3FF << loop_i.span);
  assign pair = 9'((index & ~below_span) << 1 | index & below_span
                   | 10'(slot_i.mode == AtPairHigh) << loop_i.span);

  // Its root is exp(i pi angle / 1024), and the table holds cos(pi k / 1024) for k < 512.
  assign angle = {index[7:0], 2'b01} << (4'd8 - loop_i.span);
  assign cosine = slot_i.part != angle[9] ? -angle[8:0] : angle[8:0];

  function automatic ram_address_t operand(index_t offset);
    return ram_address_t'(pointer) | ram_address_t'(offset);
  endfunction

  always_comb begin
    load = '{slot_i.op == MemLoad, slot_i.data, Whole, '0, 1'b0};
    unique case (slot_i.mode)
      AtWord:                address = operand(index);
      AtReversed:            address = operand(reversed);
      AtSlot:                address = operand({index[8:0], slot_i.part});
      AtPairLow, AtPairHigh: address = operand({pair, slot_i.part});
      AtInt8: begin
        address         = operand(index >> 3);
        load.width      = Int8;
        load.first_byte = index[2:0];
      end
      AtInt16: begin
        address         = operand(index >> 2);
        load.width      = Int16;
        load.first_byte = {index[1:0], 1'b0};
      end
      AtTwiddle: begin
        address     = ram_address_t'(CosinesBase) | ram_address_t'(cosine);
        load.negate = angle[9] && !slot_i.part;
      end
      AtSample: address = ram_address_t'(SamplesBase) | ram_address_t'(pointer[10:2]);
      default:  address = operand('0);
    endcase
  end

  load_t requested_q, arriving_q;

  always_ff @(posedge clk_i) begin
    request_o.valid   <= !flush_i && (load.valid || store);
    request_o.address <= address;
    if (slot_i.mode == AtSample) begin
      request_o.write_lanes <= 4'(store) << pointer[1:0];
      request_o.data        <= {4{store_value_i[15:0]}};
    end else begin
      request_o.write_lanes <= {4{store}};
      request_o.data        <= store_value_i ^ {slot_i.negate ^ loop_i.negate, 63'b0};
    end

    requested_q <= flush_i ? '0 : load;
    arriving_q  <= flush_i ? '0 : requested_q;
  end

  logic [15:0] int16;
  logic [7:0]  int8;

  assign int16 = ram_data_i[16*arriving_q.first_byte[2:1]+:16];
  assign int8 = int16[8*arriving_q.first_byte[0]+:8];

  always_comb begin
    load_o.valid       = arriving_q.valid;
    load_o.destination = arriving_q.destination;
    unique case (arriving_q.width)
      Int8:    load_o.value = 64'(signed'(int8));
      Int16:   load_o.value = 64'(signed'(int16));
      default: load_o.value = ram_data_i ^ {arriving_q.negate, 63'b0};
    endcase
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  stays_in_the_ram :
  assert property (request_o.valid |-> request_o.address < ram_address_t'(RamWords));
  keeps_the_cosines :
  assert property (store |-> address < ram_address_t'(CosinesBase) || address >= ram_address_t'(SamplesBase));
`endif

endmodule
