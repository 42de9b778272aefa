// Types and constants that the block's modules share. The programmer's view is tercel_regs_pkg.
package tercel_pkg;
  import tercel_regs_pkg::*;

  // ---- Numbers ----

  typedef struct packed {
    logic        sign;
    logic [10:0] exponent;
    logic [51:0] fraction;
  } f64_t;

  localparam int Bias = 1023;

  // A biased exponent with room for underflow and overflow.
  typedef logic signed [12:0] wide_exponent_t;

  typedef enum logic [1:0] {
    RoundTrunc,
    RoundFloor,
    RoundNearest,
    RoundFixed  // 2 * trunc(x * 2^63), for ApproxExp
  } rounding_e;

  // Each of these looks at one part of a number.
  // verilator lint_off UNUSEDSIGNAL
  function automatic logic is_zero(f64_t x);
    return x.exponent == '0;
  endfunction

  // Infinity, NaN or subnormal. No valid key gives rise to one, so the units report them.
  function automatic logic is_abnormal(f64_t x);
    return x.exponent == '1 || (x.exponent == '0 && x.fraction != '0);
  endfunction

  function automatic logic [52:0] significand(f64_t x);
    return {!is_zero(x), x.fraction};
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  // ---- RAM ----

  typedef logic [$clog2(RamWords)-1:0] ram_address_t;
  typedef logic [$clog2(WorkWords)-1:0] pointer_t;

  typedef struct packed {
    logic         valid;
    logic [3:0]   write_lanes;  // 16 bits each; none for a read
    ram_address_t address;
    logic [63:0]  data;
  } ram_request_t;

  // ---- The random stream, and SamplerZ's trials ----

  // A byte's place in the stream, modulo four times the size of its RAM.
  typedef logic [$clog2(8 * StreamWords)+1:0] position_t;

  // Four bytes for the stream. ChaCha20 fills a buffer out of order, and its last word completes it.
  typedef struct packed {
    logic        valid;
    logic [6:0]  ahead;  // words between the stream's end and this one
    logic        completes;  // the stream now ends with this word
    logic [31:0] word;
  } stream_write_t;

  typedef struct packed {
    logic        valid;
    f64_t        z;
    f64_t        z0_squared;
    logic [63:0] uniform;  // the eight bytes that BerExp may read, the first on top
  } trial_t;

  typedef struct packed {
    logic       accepted;  // public
    logic [2:0] ties;  // secret: how many more bytes than one BerExp has read
  } verdict_t;

  // ---- Hashing, and arithmetic mod q ----

  typedef logic [5:0] sponge_index_t;  // of a 32-bit word
  typedef logic [13:0] residue_t;  // in [0, q)

  // Not every configuration reads these.
  // verilator lint_off UNUSEDPARAM
  localparam int Q = 12289;
  localparam int RateWords = 34;  // SHAKE256's block
  localparam int ChachaBufferBytes = 512;
  // verilator lint_on UNUSEDPARAM

  // ---- Commands ----

  typedef struct packed {
    logic fn_dsa;
    logic degree_1024;
  } scheme_t;

  typedef struct packed {
    function_e      code;
    logic [3:0]     logn;
    scheme_t        scheme;
    pointer_t [3:0] pointer;
  } command_t;

  typedef enum logic [1:0] {
    PtrA,
    PtrB,
    PtrC,
    PtrD
  } pointer_e;

  // ---- Microcode ----

  localparam int Registers = 12;
  localparam int Stages = 4;  // loop iterations in flight

  typedef logic [3:0] register_t;  // one above the last reads as zero, and ignores writes
  typedef logic [1:0] stage_t;
  typedef logic [8:0] micro_address_t;
  typedef logic [9:0] index_t;

  // A second operand: a register, or one of these.
  typedef logic [4:0] source_t;
  localparam source_t ConstOne = 16;
  localparam source_t ConstK0 = 17;
  localparam source_t ConstLn2 = 18;
  localparam source_t ConstInverseLn2 = 19;
  localparam source_t ConstInverseQ = 20;
  localparam source_t ConstSigmaMin = 21;
  localparam source_t ConstInverseSigma = 22;
  localparam source_t ConstExpLeading = 23;
  localparam source_t ConstQ = 24;
  localparam source_t SourceZ = 25;  // of the trial; not for the multiplier
  localparam source_t SourceZ0Squared = 26;
  localparam source_t SourceChained = 27;  // the Horner step that was issued two cycles before

  typedef enum logic [1:0] {
    MemNone,
    MemLoad,
    MemStore,
    MemStoreIfAccepted
  } mem_op_e;

  // What iteration i addresses. `part` chooses the real or imaginary part.
  typedef enum logic [3:0] {
    AtScalar,    // pointer
    AtWord,      // pointer + i
    AtReversed,  // pointer + i with its logn bits reversed
    AtInt8,      // byte i from pointer
    AtInt16,     // halfword i from pointer
    AtSlot,      // complex number i
    AtPairLow,   // the two complex numbers of butterfly i
    AtPairHigh,
    AtTwiddle,   // the root of unity of butterfly i
    AtSample     // the halfword of the sample area that pointer numbers
  } mode_e;

  typedef struct packed {
    mem_op_e   op;
    stage_t    stage;
    mode_e     mode;
    pointer_e  pointer;
    logic      part;
    register_t data;  // loaded or stored
    logic      negate;
  } mem_slot_t;

  typedef enum logic [3:0] {
    AluNone,
    AluAdd,
    AluFromInt,
    AluDivide,  // b / a
    AluTrunc,
    AluFloor,
    AluNearest,
    AluFixed,
    AluSqrt,
    AluWhole,
    AluTest,
    AluRequirePositive
  } alu_op_e;

  typedef struct packed {
    alu_op_e   op;
    stage_t    stage;
    register_t destination;
    register_t a;
    source_t   b;
    logic      negate_a;
    logic      negate_b;
    logic      halve;
  } alu_slot_t;

  typedef enum logic [1:0] {
    MulNone,
    MulFloat,
    MulHigh,   // floor(a * b / 2^64), unsigned
    MulHorner  // exp_coefficient(term) - floor(a * b / 2^64)
  } mul_op_e;

  typedef struct packed {
    mul_op_e    op;
    stage_t     stage;
    register_t  destination;
    register_t  a;
    source_t    b;
    logic       negate;
    logic       halve;
    logic [3:0] term;
  } mul_slot_t;

  // One cycle's work. A slot of stage s belongs to the iteration that began s passes earlier.
  typedef struct packed {
    mem_slot_t mem;
    alu_slot_t alu;
    mul_slot_t mul;
  } micro_op_t;

  typedef struct packed {
    micro_op_t op;
    logic      wrap;    // the loop's last word
    logic      finish;  // holds an iteration's last store
  } micro_word_t;

  // How often a loop runs: 1, n, n/2 or n/4 times.
  typedef enum logic [1:0] {
    Once,
    PerWord,
    PerSlot,
    PerPair
  } extent_e;

  typedef enum logic [1:0] {
    OneLayer,
    Widening,  // butterflies of every span, the narrowest first
    Narrowing
  } layers_e;

  typedef struct packed {
    micro_address_t entry;
    extent_e        extent;
    layers_e        layers;
    logic           negate;  // the last layer's results
  } program_t;

  // What the load-store unit needs to place an access.
  typedef struct packed {
    pointer_t [3:0] pointer;
    logic [3:0]     logn;
    logic [3:0]     span;  // a butterfly joins slots 2^span apart
    index_t         index;
    logic           negate;
  } loop_t;

  typedef struct packed {
    logic        valid;
    register_t   destination;
    logic [63:0] value;
  } result_t;

  // ---- Falcon's constants, as bit patterns ----

  function automatic logic [63:0] exp_coefficient(logic [3:0] term);
    case (term)
      4'd0:    return 64'h00000004741183A3;
      4'd1:    return 64'h00000036548CFC06;
      4'd2:    return 64'h0000024FDCBF140A;
      4'd3:    return 64'h0000171D939DE045;
      4'd4:    return 64'h0000D00CF58F6F84;
      4'd5:    return 64'h000680681CF796E3;
      4'd6:    return 64'h002D82D8305B0FEA;
      4'd7:    return 64'h011111110E066FD0;
      4'd8:    return 64'h0555555555070F00;
      4'd9:    return 64'h155555555581FF00;
      4'd10:   return 64'h400000000002B400;
      4'd11:   return 64'h7FFFFFFFFFFF4800;
      default: return 64'h8000000000000000;
    endcase
  endfunction

  function automatic logic [63:0] inverse_sigma(scheme_t scheme);
    if (scheme.fn_dsa) return scheme.degree_1024 ? 64'h3F78531EF6311AE2 : 64'h3F78B6C2DE64C7C9;
    return scheme.degree_1024 ? 64'h3F78531EF6311AE3 : 64'h3F78B6C2DE64C7CA;
  endfunction

  // Zero for a source that is no constant.
  function automatic logic [63:0] constant(source_t source, scheme_t scheme);
    case (source)
      ConstOne:          return 64'h3FF0000000000000;
      ConstK0:           return 64'h3FC34F8BC183BBC2;  // 1 / (2 sigma_max^2)
      ConstLn2:          return 64'h3FE62E42FEFA39EF;
      ConstInverseLn2:   return 64'h3FF71547652B82FE;
      ConstQ:            return 64'h40C8008000000000;
      ConstInverseQ:     return 64'h3F1554E39097A782;
      ConstSigmaMin:     return scheme.degree_1024 ? 64'h3FF4C5C19990C764 : 64'h3FF47201BF1F7A75;
      ConstInverseSigma: return inverse_sigma(scheme);
      ConstExpLeading:   return exp_coefficient(4'd0);
      default:           return '0;
    endcase
  endfunction

endpackage
