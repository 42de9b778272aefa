// Generated from hw/registers.toml by `make hw-generate`. Do not edit.
package tercel_regs_pkg;
  // The package describes the whole map, whether or not the RTL needs each part by name.
  // verilator lint_off UNUSEDPARAM

  localparam logic [31:0] Identity = 32'h54434C02;
  localparam int QueueDepth = 8;
  localparam int VerifierQueueDepth = 4;
  localparam int BusAddressBits = 18;
  localparam int RamWindow = 'h20000;
  localparam int SpongeWindow = 'h100;
  localparam int SpongeWords = 50;
  localparam int StreamWords = 128;
  localparam int RamWords = 9216;
  localparam int VerifierRamWords = 1024;
  localparam int WorkBase = 0, WorkWords = 8192;
  localparam int CosinesBase = 8192, CosinesWords = 512;
  localparam int SamplesBase = 8704, SamplesWords = 512;

  typedef logic [BusAddressBits-1:0] offset_t;

  localparam offset_t IdentityOffset = 'h00;
  localparam logic [31:0] IdentityMask = 32'hFFFFFFFF;
  typedef struct packed {
    logic [31:0] value;
  } identity_reg_t;

  localparam offset_t FunctionOffset = 'h04;
  localparam logic [31:0] FunctionMask = 32'h3FFF;
  typedef struct packed {
    logic [17:0] reserved;
    logic degree_1024;
    logic fn_dsa;
    logic [3:0] logn;
    logic [7:0] code;
  } function_reg_t;

  localparam offset_t AddressAbOffset = 'h08;
  localparam logic [31:0] AddressAbMask = 32'hFFFFFFFF;
  typedef struct packed {
    logic [15:0] b;
    logic [15:0] a;
  } address_ab_reg_t;

  localparam offset_t AddressCdOffset = 'h0C;
  localparam logic [31:0] AddressCdMask = 32'hFFFFFFFF;
  typedef struct packed {
    logic [15:0] d;
    logic [15:0] c;
  } address_cd_reg_t;

  localparam offset_t StreamOffset = 'h10;
  localparam logic [31:0] StreamMask = 32'hFFFFFFFF;
  typedef struct packed {
    logic [31:0] bytes;
  } stream_reg_t;

  localparam offset_t StreamRoomOffset = 'h14;
  localparam logic [31:0] StreamRoomMask = 32'h3FF;
  typedef struct packed {
    logic [21:0] reserved;
    logic [9:0] words;
  } stream_room_reg_t;

  localparam offset_t StatusOffset = 'h18;
  localparam logic [31:0] StatusMask = 32'hFF;
  typedef struct packed {
    logic [23:0] reserved;
    logic has_float;
    logic has_integer;
    logic generating;
    logic queue_full;
    logic busy;
    logic error;
    logic dry;
    logic done;
  } status_reg_t;

  localparam offset_t ErrorOffset = 'h1C;
  localparam logic [31:0] ErrorMask = 32'h7F;
  typedef struct packed {
    logic [24:0] reserved;
    logic bad_key;
    logic out_of_range;
    logic while_busy;
    logic bad_transfer;
    logic bad_address;
    logic bad_degree;
    logic bad_function;
  } error_reg_t;

  localparam offset_t ControlOffset = 'h20;
  localparam logic [31:0] ControlMask = 32'h7;
  typedef struct packed {
    logic [28:0] reserved;
    logic acknowledge;
    logic stop_generator;
    logic zeroize;
  } control_reg_t;

  localparam offset_t IrqEnableOffset = 'h24;
  localparam logic [31:0] IrqEnableMask = 32'h7;
  typedef struct packed {
    logic [28:0] reserved;
    logic error;
    logic dry;
    logic done;
  } irq_enable_reg_t;

  localparam offset_t StreamStartOffset = 'h28;
  localparam logic [31:0] StreamStartMask = 32'h7FF;
  typedef struct packed {
    logic [20:0] reserved;
    logic from_sponge;
    logic wide_draw;
    logic shake;
    logic [7:0] skip;
  } stream_start_reg_t;

  function automatic logic is_readable(offset_t offset);
    return offset inside {
      IdentityOffset,
      AddressAbOffset,
      AddressCdOffset,
      StreamRoomOffset,
      StatusOffset,
      ErrorOffset,
      IrqEnableOffset
    };
  endfunction

  function automatic logic is_writable(offset_t offset);
    return offset inside {
      FunctionOffset,
      AddressAbOffset,
      AddressCdOffset,
      StreamOffset,
      ErrorOffset,
      ControlOffset,
      IrqEnableOffset,
      StreamStartOffset
    };
  endfunction

  localparam int FunctionCount = 33;
  typedef enum logic [5:0] {
    FunctionSmallToFloat = 0,
    FunctionIntToFloat = 1,
    FunctionRoundToInt = 2,
    FunctionAdd = 3,
    FunctionSub = 4,
    FunctionMul = 5,
    FunctionMulAdjoint = 6,
    FunctionMulConstant = 7,
    FunctionMulSelfAdjoint = 8,
    FunctionLdl = 9,
    FunctionFft = 10,
    FunctionFftNegated = 11,
    FunctionMerge = 12,
    FunctionIfft = 13,
    FunctionSplit = 14,
    FunctionSamplerZ = 15,
    FunctionLdlReal = 16,
    FunctionSplitReal = 17,
    FunctionShortToFloat = 18,
    FunctionGram = 19,
    FunctionTarget = 20,
    FunctionUpdate = 21,
    FunctionLdlLeaves = 22,
    FunctionSampleTree = 23,
    FunctionPermute = 24,
    FunctionHashToPoint = 25,
    FunctionNtt = 26,
    FunctionInverseNtt = 27,
    FunctionRingMul = 28,
    FunctionRingScale = 29,
    FunctionRingSub = 30,
    FunctionRingMeasure = 31,
    FunctionDecompress = 32
  } function_e;

  typedef enum logic [2:0] {
    OperandUnused,
    OperandPolynomial,
    OperandInt16,
    OperandInt8,
    OperandWord,
    OperandSample
  } operand_e;

  typedef struct packed {
    logic integer_unit;
    logic [3:0] least_logn;
    logic [2:0] apart;  // c, b, a
    operand_e [3:0] operand;  // d, c, b, a
  } signature_t;

  function automatic signature_t signature_of(function_e code);
    case (code)
      FunctionSmallToFloat:
        return '{0, 3, 3'b001,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandInt8}};
      FunctionIntToFloat:
        return '{0, 1, 3'b001,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandPolynomial}};
      FunctionRoundToInt:
        return '{0, 1, 3'b001,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandPolynomial}};
      FunctionAdd:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandPolynomial, OperandPolynomial}};
      FunctionSub:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandPolynomial, OperandPolynomial}};
      FunctionMul:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandPolynomial, OperandPolynomial}};
      FunctionMulAdjoint:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandPolynomial, OperandPolynomial}};
      FunctionMulConstant:
        return '{0, 1, 3'b010,
                 {OperandPolynomial, OperandUnused, OperandWord, OperandPolynomial}};
      FunctionMulSelfAdjoint:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandPolynomial}};
      FunctionLdl:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandPolynomial, OperandPolynomial, OperandPolynomial}};
      FunctionFft:
        return '{0, 2, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandPolynomial}};
      FunctionFftNegated:
        return '{0, 2, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandPolynomial}};
      FunctionMerge:
        return '{0, 2, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandPolynomial}};
      FunctionIfft:
        return '{0, 2, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandPolynomial}};
      FunctionSplit:
        return '{0, 2, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandPolynomial}};
      FunctionSamplerZ:
        return '{0, 0, 3'b000,
                 {OperandWord, OperandSample, OperandWord, OperandWord}};
      FunctionLdlReal:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandPolynomial, OperandPolynomial, OperandPolynomial}};
      FunctionSplitReal:
        return '{0, 2, 3'b000,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandPolynomial}};
      FunctionShortToFloat:
        return '{0, 2, 3'b001,
                 {OperandPolynomial, OperandUnused, OperandUnused, OperandInt16}};
      FunctionGram:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandPolynomial, OperandPolynomial, OperandPolynomial}};
      FunctionTarget:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandPolynomial, OperandPolynomial, OperandPolynomial}};
      FunctionUpdate:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandPolynomial, OperandPolynomial, OperandPolynomial}};
      FunctionLdlLeaves:
        return '{0, 1, 3'b000,
                 {OperandPolynomial, OperandPolynomial, OperandPolynomial, OperandPolynomial}};
      FunctionSampleTree:
        return '{0, 1, 3'b000,
                 {OperandUnused, OperandUnused, OperandUnused, OperandUnused}};
      FunctionPermute:
        return '{1, 0, 3'b000,
                 {OperandUnused, OperandUnused, OperandUnused, OperandUnused}};
      FunctionHashToPoint:
        return '{1, 2, 3'b000,
                 {OperandInt16, OperandUnused, OperandUnused, OperandUnused}};
      FunctionNtt:
        return '{1, 3, 3'b000,
                 {OperandInt16, OperandUnused, OperandUnused, OperandInt16}};
      FunctionInverseNtt:
        return '{1, 3, 3'b000,
                 {OperandInt16, OperandUnused, OperandUnused, OperandInt16}};
      FunctionRingMul:
        return '{1, 2, 3'b000,
                 {OperandInt16, OperandUnused, OperandInt16, OperandInt16}};
      FunctionRingScale:
        return '{1, 2, 3'b010,
                 {OperandInt16, OperandUnused, OperandWord, OperandInt16}};
      FunctionRingSub:
        return '{1, 2, 3'b000,
                 {OperandInt16, OperandUnused, OperandInt16, OperandInt16}};
      FunctionRingMeasure:
        return '{1, 2, 3'b000,
                 {OperandWord, OperandUnused, OperandUnused, OperandInt16}};
      FunctionDecompress:
        return '{1, 2, 3'b011,
                 {OperandInt16, OperandUnused, OperandWord, OperandInt16}};
      default: return '0;
    endcase
  endfunction

endpackage
