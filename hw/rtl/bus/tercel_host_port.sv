// What the host sees: the registers, the windows onto the RAM and the sponge, the errors and the
// interrupt. A transfer waits only for a free RAM cycle, and every microcode loop leaves one.
module tercel_host_port
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
#(
    parameter bit HasFloat   = 1'b1,
    parameter bit HasInteger = 1'b0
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
    input  logic                      ram_free_i,
    input  logic [63:0]               ram_data_i,

    output sponge_index_t             sponge_index_o,
    output logic                      sponge_write_o,
    input  logic [31:0]               sponge_word_i,

    output command_t                  command_o,
    output logic                      enqueue_o,
    input  logic                      queue_full_i,

    input  ram_request_t              trial_request_i,
    output logic                      trial_pushed_o,
    output logic                      discard_trials_o,
    input  trial_count_t              trial_count_i,
    input  logic                      dry_i,
    input  logic                      tie_i,
    output logic                      start_generator_o,
    input  logic                      generating_i,

    output logic                      zeroize_o,
    input  logic                      wiping_i,
    input  logic                      busy_i,
    input  logic                      integer_busy_i,
    input  logic                      out_of_range_i,
    input  logic                      bad_key_i
);

  address_ab_reg_t address_ab_q;
  address_cd_reg_t address_cd_q;
  error_reg_t      error_q, raised;
  irq_enable_reg_t irq_enable_q;
  status_reg_t     status;
  control_reg_t    control;
  logic            ram_read_q;
  logic            sponge_write_q;  // a cycle late, since it reaches all of the state
  logic            asked_q;  // for work whose end the host has not acknowledged

  // ---- Which transfers are refused ----

  localparam int WindowWords = HasFloat ? TrialsBase : VerifierRamWords;

  logic [BusAddressBits-5:0] ram_word;
  logic in_window, in_sponge, allowed, untimely, reading, writing;

  assign ram_word = address_i[BusAddressBits-2:3];
  assign in_window = address_i >= BusAddressBits'(RamWindow);
  assign in_sponge = HasInteger && address_i >> 8 == BusAddressBits'(SpongeWindow >> 8);
  assign sponge_index_o = address_i[7:2];

  always_comb begin
    if (in_window) begin
      allowed  = ram_word < $bits(ram_word)'(WindowWords);
      untimely = busy_i;
    end else if (in_sponge) begin
      allowed  = sponge_index_o < sponge_index_t'(SpongeWords);
      untimely = busy_i || generating_i;
    end else if (address_i == GeneratorOffset) begin
      allowed  = write_i && HasFloat && HasInteger;
      untimely = busy_i || generating_i;
    end else if (address_i == TrialOffset) begin
      // The integer unit leaves no free RAM cycle to wait for.
      allowed  = write_i && HasFloat;
      untimely = wiping_i || generating_i || integer_busy_i
          || trial_count_i == trial_count_t'(TrialsWords);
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

  // ---- RAM ----

  always_comb begin
    if (in_window) begin
      ram_request_o = '{
          valid: writing || (reading && !ram_read_q),
          write_lanes: {{2{write_i && address_i[2]}}, {2{write_i && !address_i[2]}}},
          address: ram_word,
          data: {2{data_i}}
      };
      done_o = write_i || ram_read_q;
    end else begin
      ram_request_o       = trial_request_i;
      ram_request_o.valid = written(TrialOffset);
      done_o              = in_sponge ? !write_i || sponge_write_q
                                      : address_i != TrialOffset || ram_free_i;
    end
  end

  assign trial_pushed_o = written(TrialOffset) && ram_free_i;
  assign sponge_write_o = sponge_write_q;
  assign start_generator_o = written(GeneratorOffset);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) sponge_write_q <= 1'b0;
    else sponge_write_q <= in_sponge && writing && !sponge_write_q;
  end

  // ---- Commands and errors ----

  logic bad_function, bad_degree, bad_address, submitted, no_room, may_discard, sponge_taken;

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
  assign may_discard = tie_i || !busy_i;
  assign sponge_taken = generating_i
      && command_o.code inside {FunctionPermute, FunctionHashToPoint};

  always_comb begin
    raised              = '0;
    raised.bad_function = submitted && bad_function;
    raised.bad_degree   = submitted && bad_degree;
    raised.bad_address  = submitted && bad_address;
    raised.bad_transfer = request_i && !allowed;
    raised.while_busy   = (request_i && allowed && untimely)
        || (submitted && (no_room || sponge_taken)) || (control.discard_trials && !may_discard);
    raised.out_of_range = out_of_range_i && !wiping_i;
    raised.bad_key      = bad_key_i && !wiping_i;
  end

  // After an error nothing more is queued: it would run on the wrong data.
  assign enqueue_o = submitted && raised == '0 && error_q == '0;
  assign discard_trials_o = control.discard_trials && may_discard;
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
          tie: tie_i,
          error: error_q != '0,
          busy: busy_i,
          queue_full: no_room,
          generating: generating_i,
          has_integer: HasInteger,
          lacks_float: !HasFloat,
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
        IdentityOffset:    data_o = Identity;
        AddressAbOffset:   data_o = address_ab_q;
        AddressCdOffset:   data_o = address_cd_q;
        RandomCountOffset: data_o = 32'(trial_count_i);
        StatusOffset:      data_o = status;
        ErrorOffset:       data_o = error_q;
        IrqEnableOffset:   data_o = irq_enable_q;
        default:           ;
      endcase
    end
  end

endmodule
