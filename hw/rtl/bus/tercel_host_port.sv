// What the host sees: the registers, the windows onto the RAM and the sponge, the errors and the
// interrupt. A write to STREAM waits while a trial is read, for at most four cycles.
module tercel_host_port
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
#(
    parameter bit HasFloat,
    parameter bit HasInteger
) (
    input  logic                      clk_i,
    input  logic                      rst_ni,

    input  logic                      request_i,
    input  logic                      write_i,
    input  logic                      well_formed_i,
    input  logic [BusAddressBits-1:0] address_i,
    input  logic [31:0]               data_i,
    output logic [31:0]               data_o,
    output logic                      done_o,
    output logic                      refused_o,
    output logic                      irq_o,

    output ram_request_t              ram_request_o,
    input  logic [63:0]               ram_data_i,

    output sponge_index_t             sponge_index_o,
    output logic                      sponge_write_o,
    input  logic [31:0]               sponge_word_i,

    output command_t                  command_o,
    output logic                      enqueue_o,
    input  logic                      queue_full_i,

    output logic                      start_stream_o,
    output logic                      stream_write_o,
    input  logic                      stream_writable_i,
    input  logic [9:0]                stream_room_i,
    input  logic                      dry_i,
    output logic                      start_generator_o,
    output logic                      stop_generator_o,
    input  logic                      generating_i,

    output logic                      zeroize_o,
    input  logic                      wiping_i,
    input  logic                      busy_i,
    input  logic                      out_of_range_i,
    input  logic                      bad_key_i
);

  address_ab_reg_t address_ab_q;
  address_cd_reg_t address_cd_q;
  error_reg_t      error_q, raised;
  irq_enable_reg_t irq_enable_q;
  status_reg_t     status;
  control_reg_t    control;
  logic            from_sponge;
  logic            ram_read_q;
  logic            sponge_write_q;  // a cycle late, since it reaches all of the state
  logic            asked_q;  // for work whose end the host has not acknowledged

  // ---- Which transfers are refused ----

  localparam int WindowWords = HasFloat ? RamWords : VerifierRamWords;

  logic [BusAddressBits-5:0] ram_word;
  logic in_window, in_sponge, allowed, untimely, reading, writing;

  assign ram_word = address_i[BusAddressBits-2:3];
  assign in_window = address_i >= BusAddressBits'(RamWindow);
  assign in_sponge = HasInteger && address_i >> 8 == BusAddressBits'(SpongeWindow >> 8);
  assign sponge_index_o = address_i[7:2];
  assign from_sponge = (data_i & 32'(stream_start_reg_t'{from_sponge: 1'b1, default: '0})) != '0;

  always_comb begin
    if (in_window) begin
      allowed  = ram_word < $bits(ram_word)'(WindowWords);
      untimely = busy_i;
    end else if (in_sponge) begin
      allowed  = sponge_index_o < sponge_index_t'(SpongeWords);
      untimely = busy_i || generating_i;
    end else if (address_i == StreamStartOffset) begin
      allowed  = write_i && HasFloat;
      untimely = busy_i || generating_i;
    end else if (address_i == StreamOffset) begin
      allowed  = write_i && HasFloat;
      untimely = wiping_i || generating_i || stream_room_i == '0;
    end else begin
      allowed  = write_i ? is_writable(address_i) : is_readable(address_i);
      untimely = 1'b0;
    end
    allowed &= well_formed_i;
  end

  assign refused_o = !allowed || untimely;
  assign reading = request_i && !refused_o && !write_i;
  assign writing = request_i && !refused_o && write_i;

  function automatic logic written(logic [BusAddressBits-1:0] offset);
    return writing && address_i == offset;
  endfunction

  // ---- The RAM, the sponge and the stream ----

  assign ram_request_o = '{
          valid: in_window && (writing || (reading && !ram_read_q)),
          write_lanes: {{2{write_i && address_i[2]}}, {2{write_i && !address_i[2]}}},
          address: ram_word,
          data: {2{data_i}}
      };

  always_comb begin
    if (in_window) done_o = write_i || ram_read_q;
    else if (in_sponge) done_o = !write_i || sponge_write_q;
    else done_o = address_i != StreamOffset || stream_writable_i;
  end

  assign sponge_write_o = sponge_write_q;
  assign stream_write_o = written(StreamOffset);
  assign start_stream_o = written(StreamStartOffset);
  assign start_generator_o = start_stream_o && from_sponge && HasInteger;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) sponge_write_q <= 1'b0;
    else sponge_write_q <= in_sponge && writing && !sponge_write_q;
  end

  // ---- Commands and errors ----

  logic bad_function, bad_degree, bad_address, submitted, no_room, sponge_taken;

  tercel_decoder #(
      .HasFloat  (HasFloat),
      .HasInteger(HasInteger)
  ) u_decoder (
      .function_i    (data_i),
      .address_i     ({address_cd_q.d, address_cd_q.c, address_ab_q.b, address_ab_q.a}),
      .command_o,
      .bad_function_o(bad_function),
      .bad_degree_o  (bad_degree),
      .bad_address_o (bad_address)
  );

  assign control = written(ControlOffset) ? data_i : '0;
  assign submitted = written(FunctionOffset);
  assign no_room = queue_full_i || wiping_i;
  assign sponge_taken = generating_i
      && command_o.code inside {FunctionPermute, FunctionHashToPoint};

  always_comb begin
    raised              = '0;
    raised.bad_function = (submitted && bad_function)
        || (start_stream_o && from_sponge && !HasInteger);
    raised.bad_degree   = submitted && bad_degree;
    raised.bad_address  = submitted && bad_address;
    raised.bad_transfer = request_i && !allowed;
    raised.while_busy   = (request_i && allowed && untimely)
        || (submitted && (no_room || sponge_taken)) || (control.stop_generator && busy_i);
    raised.out_of_range = out_of_range_i && !wiping_i;
    raised.bad_key      = bad_key_i && !wiping_i;
  end

  // After an error nothing more is queued: it would run on the wrong data.
  assign enqueue_o = submitted && raised == '0 && error_q == '0;
  assign stop_generator_o = control.stop_generator && generating_i && !busy_i;
  assign zeroize_o = control.zeroize;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      address_ab_q <= '0;
      address_cd_q <= '0;
      irq_enable_q <= '0;
      error_q      <= '0;
      asked_q      <= 1'b0;
      ram_read_q   <= 1'b0;
    end else begin
      if (written(AddressAbOffset)) address_ab_q <= data_i;
      if (written(AddressCdOffset)) address_cd_q <= data_i;
      if (written(IrqEnableOffset)) irq_enable_q <= data_i & IrqEnableMask;
      error_q    <= (error_q & ~(written(ErrorOffset) ? data_i : '0) | raised) & ErrorMask;
      ram_read_q <= in_window && reading && !ram_read_q;
      asked_q    <= enqueue_o || zeroize_o || (asked_q && !(control.acknowledge && status.done));
    end
  end

  // ---- Reading ----

  logic unused_reserved;

  assign unused_reserved = ^control.reserved;
  assign status = '{
          done: asked_q && !busy_i,
          dry: dry_i,
          error: error_q != '0,
          busy: busy_i,
          queue_full: no_room,
          generating: generating_i,
          has_integer: HasInteger,
          has_float: HasFloat,
          default: '0
      };
  assign irq_o = (status & irq_enable_q) != '0;

  always_comb begin
    data_o = '0;
    if (reading && in_window && ram_read_q) begin
      data_o = address_i[2] ? ram_data_i[63:32] : ram_data_i[31:0];
    end else if (reading && in_sponge) begin
      data_o = sponge_word_i;
    end else if (reading) begin
      unique case (address_i)
        IdentityOffset:   data_o = Identity;
        AddressAbOffset:  data_o = address_ab_q;
        AddressCdOffset:  data_o = address_cd_q;
        StreamRoomOffset: data_o = 32'(stream_room_i);
        StatusOffset:     data_o = status;
        ErrorOffset:      data_o = error_q;
        IrqEnableOffset:  data_o = irq_enable_q;
        default:          ;
      endcase
    end
  end

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  // verilator lint_off SYNCASYNCNET
  default disable iff (!rst_ni);
  // verilator lint_on SYNCASYNCNET

  waits_are_short :
  assert property (request_i && !done_o && !refused_o && address_i != StreamOffset |=> done_o || refused_o);
  ram_is_shut_while_busy : assert property (ram_request_o.valid |-> !busy_i);
  nothing_is_queued_after_an_error : assert property (enqueue_o |-> error_q == '0 && !queue_full_i);
`endif

endmodule
