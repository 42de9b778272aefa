// The instruction decoder: checks a write to FUNCTION against the address registers, and makes a
// command of them. No command that passes can reach outside the work area.
module tercel_decoder
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
#(
    parameter bit HasFloat,
    parameter bit HasInteger
) (
    input  function_reg_t    function_i,
    input  logic [3:0][15:0] address_i,
    output command_t         command_o,
    output logic             bad_function_o,
    output logic             bad_degree_o,
    output logic             bad_address_o
);

  localparam int Reach = HasFloat ? WorkWords : VerifierRamWords;

  function_e   code;
  signature_t  signature;
  logic [15:0] within_polynomial, within_d;
  logic [3:0]  misplaced;
  logic        overlapping, present;

  assign code = function_e'(function_i.code[$bits(function_e)-1:0]);
  assign signature = signature_of(code);
  assign within_polynomial = ~(16'hFFFF << function_i.logn);

  always_comb begin
    command_o.code   = code;
    command_o.logn   = function_i.logn;
    command_o.scheme = '{function_i.fn_dsa, function_i.degree_1024};

    for (int i = 0; i < 4; i++) begin
      logic [15:0] must_be_zero;

      must_be_zero = ~16'(Reach - 1);
      unique case (signature.operand[i])
        OperandPolynomial: must_be_zero |= within_polynomial;
        OperandInt16:      must_be_zero |= within_polynomial >> 2;
        OperandInt8:       must_be_zero |= within_polynomial >> 3;
        OperandWord:       ;
        OperandSample:     must_be_zero = ~16'(4 * SamplesWords - 1);
        default:           must_be_zero = '0;
      endcase
      misplaced[i]         = (address_i[i] & must_be_zero) != '0;
      command_o.pointer[i] = pointer_t'(address_i[i]) & pointer_t'(Reach - 1);
    end
  end

  // Aligned operands of one size are the same or disjoint, and every loop allows both. Those that
  // reorder their input, or read a constant throughout, must not write over it.
  always_comb begin
    within_d    = signature.integer_unit ? within_polynomial >> 2 : within_polynomial;
    overlapping = 1'b0;
    for (int i = 0; i < 3; i++) begin
      overlapping |= signature.apart[i] && (address_i[i] & ~within_d) == address_i[PtrD];
    end
  end

  assign present = function_i.code < 8'(FunctionCount)
      && (signature.integer_unit ? HasInteger : HasFloat);
  assign bad_function_o = !present || function_i.reserved != '0;
  assign bad_degree_o = !bad_function_o
      && (function_i.logn < signature.least_logn || function_i.logn > 4'd10);
  assign bad_address_o = !bad_function_o && !bad_degree_o && (misplaced != '0 || overlapping);

endmodule
