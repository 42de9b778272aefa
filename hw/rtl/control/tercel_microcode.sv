// Generated from hw/gen/programs.py by `make hw-generate`. Do not edit.
// The fields of each slot are in the order of tercel_pkg.
module tercel_microcode
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  function_e      code_i,
    output program_t       program_o,
    input  micro_address_t address_i,
    output micro_word_t    word_o
);

  localparam register_t Zero = register_t'(Registers);

  always_comb begin
    case (code_i)
      FunctionSmallToFloat: program_o = '{0, PerWord, OneLayer, 0};
      FunctionShortToFloat: program_o = '{3, PerWord, OneLayer, 0};
      FunctionIntToFloat: program_o = '{6, PerWord, OneLayer, 0};
      FunctionRoundToInt: program_o = '{9, PerWord, OneLayer, 0};
      FunctionAdd: program_o = '{12, PerWord, OneLayer, 0};
      FunctionSub: program_o = '{16, PerWord, OneLayer, 0};
      FunctionMul: program_o = '{20, PerSlot, OneLayer, 0};
      FunctionMulAdjoint: program_o = '{28, PerSlot, OneLayer, 0};
      FunctionMulConstant: program_o = '{36, PerWord, OneLayer, 0};
      FunctionMulSelfAdjoint: program_o = '{40, PerSlot, OneLayer, 0};
      FunctionLdl: program_o = '{45, PerSlot, OneLayer, 0};
      FunctionLdlReal: program_o = '{74, PerSlot, OneLayer, 0};
      FunctionMerge: program_o = '{103, PerPair, OneLayer, 0};
      FunctionFft: program_o = '{103, PerPair, Widening, 0};
      FunctionFftNegated: program_o = '{103, PerPair, Widening, 1};
      FunctionSplit: program_o = '{114, PerPair, OneLayer, 0};
      FunctionIfft: program_o = '{114, PerPair, Narrowing, 0};
      FunctionSplitReal: program_o = '{125, PerPair, OneLayer, 0};
      FunctionGram: program_o = '{134, PerSlot, OneLayer, 0};
      FunctionTarget: program_o = '{186, PerSlot, OneLayer, 0};
      FunctionUpdate: program_o = '{210, PerSlot, OneLayer, 0};
      FunctionLeaf: program_o = '{225, Once, OneLayer, 0};
      FunctionSamplerZ: program_o = '{275, Once, OneLayer, 0};
      default: program_o = '0;
    endcase
  end

  always_comb begin
    word_o = '0;
    case (address_i)
      // small_to_float: an iteration takes 8 cycles, and one starts every 3.
      0: begin
        word_o.op.alu = '{AluFromInt, 1, 0, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtInt8, PtrA, 0, 1, 0};
      end
      1: begin
        word_o.op.mem = '{MemStore, 2, AtReversed, PtrD, 0, 0, 0};
        word_o.finish = 1;
      end
      2: word_o.wrap = 1;
      // short_to_float: an iteration takes 8 cycles, and one starts every 3.
      3: begin
        word_o.op.alu = '{AluFromInt, 1, 0, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtInt16, PtrA, 0, 1, 0};
      end
      4: begin
        word_o.op.mem = '{MemStore, 2, AtReversed, PtrD, 0, 0, 0};
        word_o.finish = 1;
      end
      5: word_o.wrap = 1;
      // int_to_float: an iteration takes 8 cycles, and one starts every 3.
      6: begin
        word_o.op.alu = '{AluFromInt, 1, 0, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtWord, PtrA, 0, 1, 0};
      end
      7: begin
        word_o.op.mem = '{MemStore, 2, AtReversed, PtrD, 0, 0, 0};
        word_o.finish = 1;
      end
      8: word_o.wrap = 1;
      // round_to_int: an iteration takes 8 cycles, and one starts every 3.
      9: begin
        word_o.op.alu = '{AluNearest, 1, 0, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtReversed, PtrA, 0, 1, 0};
      end
      10: begin
        word_o.op.mem = '{MemStore, 2, AtWord, PtrD, 0, 0, 0};
        word_o.finish = 1;
      end
      11: word_o.wrap = 1;
      // add: an iteration takes 10 cycles, and one starts every 4.
      12: word_o.op.mem = '{MemLoad, 0, AtWord, PtrA, 0, 0, 0};
      13: begin
        word_o.op.alu = '{AluAdd, 1, 2, 0, 1, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtWord, PtrD, 0, 2, 0};
        word_o.finish = 1;
      end
      14: word_o.op.mem = '{MemLoad, 0, AtWord, PtrB, 0, 1, 0};
      15: word_o.wrap = 1;
      // sub: an iteration takes 10 cycles, and one starts every 4.
      16: word_o.op.mem = '{MemLoad, 0, AtWord, PtrA, 0, 0, 0};
      17: begin
        word_o.op.alu = '{AluAdd, 1, 2, 0, 1, 0, 1, 0};
        word_o.op.mem = '{MemStore, 2, AtWord, PtrD, 0, 2, 0};
        word_o.finish = 1;
      end
      18: word_o.op.mem = '{MemLoad, 0, AtWord, PtrB, 0, 1, 0};
      19: word_o.wrap = 1;
      // mul: an iteration takes 20 cycles, and one starts every 8.
      20: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 1, 0};
      21: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 1, 4, 2, 1, 0, 0, 0};
      end
      22: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 2, 0};
      23: begin
        word_o.op.alu = '{AluAdd, 1, 6, 4, 2, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 5, 3, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrD, 1, 5, 0};
        word_o.finish = 1;
      end
      24: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 3, 0};
      25: word_o.op.mul = '{MulFloat, 0, 4, 2, 0, 0, 0, 0};
      27: begin
        word_o.op.mul = '{MulFloat, 0, 2, 3, 1, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 5, 4, 5, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 0, 6, 0};
        word_o.wrap = 1;
      end
      // mul_adjoint: an iteration takes 20 cycles, and one starts every 8.
      28: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 1, 0};
      29: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 1, 4, 2, 1, 1, 0, 0};
      end
      30: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 2, 0};
      31: begin
        word_o.op.alu = '{AluAdd, 1, 6, 4, 2, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 5, 3, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrD, 1, 5, 0};
        word_o.finish = 1;
      end
      32: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 3, 0};
      33: word_o.op.mul = '{MulFloat, 0, 4, 2, 0, 0, 0, 0};
      35: begin
        word_o.op.mul = '{MulFloat, 0, 2, 3, 1, 1, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 5, 4, 5, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 0, 6, 0};
        word_o.wrap = 1;
      end
      // mul_constant: an iteration takes 10 cycles, and one starts every 4.
      36: word_o.op.mem = '{MemLoad, 0, AtWord, PtrA, 0, 0, 0};
      37: begin
        word_o.op.mul = '{MulFloat, 1, 2, 0, 1, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtWord, PtrD, 0, 2, 0};
        word_o.finish = 1;
      end
      38: word_o.op.mem = '{MemLoad, 0, AtScalar, PtrB, 0, 1, 0};
      39: word_o.wrap = 1;
      // mul_self_adjoint: an iteration takes 14 cycles, and one starts every 5.
      40: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 1, 0, 0, 0, 0, 0};
      end
      42: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 0, 0};
      43: begin
        word_o.op.mul = '{MulFloat, 0, 0, 1, 1, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrD, 0, 2, 0};
        word_o.finish = 1;
      end
      44: begin
        word_o.op.alu = '{AluAdd, 1, 2, 0, 1, 0, 0, 0};
        word_o.op.mem = '{MemStore, 0, AtSlot, PtrD, 1, Zero, 0};
        word_o.wrap = 1;
      end
      // ldl: an iteration takes 82 cycles, and one starts every 29.
      45: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 3, 0};
        word_o.op.alu = '{AluAdd, 2, 3, 3, 4, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 2, 4, 2, 0, 0, 0, 0};
      end
      47: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 5, 0};
      48: word_o.op.mul = '{MulFloat, 0, 5, 3, 3, 0, 0, 0};
      50: word_o.op.mul = '{MulFloat, 0, 6, 5, 5, 0, 0, 0};
      52: word_o.op.mul = '{MulFloat, 2, 1, 3, 1, 1, 0, 0};
      54: begin
        word_o.op.alu = '{AluAdd, 0, 0, 5, 6, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 2, 1, 2, 1, 1, 0, 0};
      end
      56: begin
        word_o.op.mem = '{MemLoad, 1, AtSlot, PtrA, 0, 4, 0};
        word_o.op.mul = '{MulFloat, 2, 5, 3, 0, 0, 0, 0};
      end
      57: word_o.op.alu = '{AluAdd, 2, 4, 4, 1, 0, 1, 0};
      58: begin
        word_o.op.alu = '{AluDivide, 0, 0, 0, ConstOne, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 2, AtSlot, PtrC, 0, 1, 0};
      end
      59: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrA, 1, 1, 0};
      60: begin
        word_o.op.mul = '{MulFloat, 1, 2, 4, 0, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 2, 4, 1, 5, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 2, AtSlot, PtrC, 1, 1, 0};
      end
      61: begin
        word_o.op.mem = '{MemLoad, 1, AtSlot, PtrB, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 2, 1, 1, 4, 0, 1, 0};
      end
      62: begin
        word_o.op.mul = '{MulFloat, 1, 3, 1, 0, 1, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrB, 0, 2, 0};
      end
      63: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrB, 1, 1, 0};
      64: begin
        word_o.op.mul = '{MulFloat, 1, 4, 0, 2, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 2, 5, 1, 4, 0, 1, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrB, 1, 3, 1};
      end
      65: word_o.op.mem = '{MemStore, 2, AtSlot, PtrD, 0, 1, 0};
      66: word_o.op.mul = '{MulFloat, 1, 3, 1, 3, 0, 0, 0};
      68: begin
        word_o.op.mul = '{MulFloat, 1, 3, 0, 3, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrD, 1, 5, 0};
        word_o.finish = 1;
      end
      70: begin
        word_o.op.alu = '{AluAdd, 1, 2, 4, 3, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 4, 1, 2, 0, 0, 0};
      end
      73: word_o.wrap = 1;
      // ldl_real: an iteration takes 53 cycles, and one starts every 29.
      74: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 0, 0};
      76: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrB, 0, 1, 0};
      77: word_o.op.alu = '{AluDivide, 0, 0, 0, ConstOne, 0, 0, 0};
      78: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrB, 1, 2, 0};
      79: word_o.op.mul = '{MulFloat, 1, 0, 1, 0, 0, 0, 0};
      81: word_o.op.mul = '{MulFloat, 1, 1, 2, 0, 0, 0, 0};
      83: word_o.op.mul = '{MulFloat, 1, 2, 0, 1, 0, 0, 0};
      85: word_o.op.mul = '{MulFloat, 1, 3, 1, 2, 0, 0, 0};
      89: word_o.op.alu = '{AluAdd, 1, 2, 2, 3, 0, 0, 0};
      90: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrC, 0, 0, 0};
      91: word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 1, Zero, 0};
      92: word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 0, 0, 0};
      93: begin
        word_o.op.alu = '{AluAdd, 1, 0, 0, 2, 0, 1, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 1, 1, 1};
      end
      97: begin
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 0, 0, 0};
        word_o.finish = 1;
      end
      102: word_o.wrap = 1;
      // merge: an iteration takes 28 cycles, and one starts every 11.
      103: begin
        word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 2, 7, 2, 3, 0, 1, 0};
      end
      104: word_o.op.mem = '{MemLoad, 0, AtPairHigh, PtrA, 0, 2, 0};
      105: word_o.op.mem = '{MemLoad, 0, AtPairHigh, PtrA, 1, 1, 0};
      106: begin
        word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 1, 4, 0};
        word_o.op.alu = '{AluAdd, 1, 6, 3, 4, 0, 0, 0};
      end
      107: begin
        word_o.op.mul = '{MulFloat, 0, 5, 2, 0, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 3, 1, 6, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtPairLow, PtrD, 1, 5, 0};
      end
      108: begin
        word_o.op.alu = '{AluAdd, 1, 4, 3, 4, 0, 1, 0};
        word_o.op.mem = '{MemStore, 2, AtPairHigh, PtrD, 1, 7, 0};
        word_o.finish = 1;
      end
      109: begin
        word_o.op.mul = '{MulFloat, 0, 4, 1, 4, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 1, AtPairLow, PtrA, 1, 2, 0};
      end
      111: begin
        word_o.op.mul = '{MulFloat, 0, 1, 2, 4, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtPairLow, PtrD, 0, 6, 0};
      end
      112: begin
        word_o.op.alu = '{AluAdd, 1, 5, 2, 3, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtPairHigh, PtrD, 0, 4, 0};
      end
      113: begin
        word_o.op.alu = '{AluAdd, 0, 4, 5, 4, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 6, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtPairLow, PtrA, 0, 3, 0};
        word_o.wrap = 1;
      end
      // split: an iteration takes 24 cycles, and one starts every 11.
      114: begin
        word_o.op.mem = '{MemLoad, 0, AtPairHigh, PtrA, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 3, 2, 3, 1, 0, 0};
      end
      115: begin
        word_o.op.mem = '{MemStore, 2, AtPairHigh, PtrD, 1, 4, 0};
        word_o.finish = 1;
      end
      116: begin
        word_o.op.mem = '{MemLoad, 0, AtPairLow, PtrA, 0, 3, 0};
        word_o.op.mul = '{MulFloat, 1, 0, 1, 3, 1, 0, 0};
      end
      117: word_o.op.mem = '{MemLoad, 0, AtPairHigh, PtrA, 1, 2, 0};
      118: begin
        word_o.op.mem = '{MemLoad, 0, AtPairLow, PtrA, 1, 3, 0};
        word_o.op.alu = '{AluAdd, 1, 4, 5, 3, 0, 1, 1};
        word_o.op.mul = '{MulFloat, 1, 1, 2, 0, 0, 0, 0};
      end
      119: begin
        word_o.op.alu = '{AluAdd, 0, 1, 3, 1, 0, 1, 0};
        word_o.op.mem = '{MemStore, 1, AtPairLow, PtrD, 1, 4, 0};
      end
      120: begin
        word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 0, 2, 3, 1, 0, 0, 1};
      end
      121: begin
        word_o.op.alu = '{AluAdd, 0, 2, 3, 2, 0, 1, 0};
        word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 1, 3, 0};
      end
      122: word_o.op.alu = '{AluAdd, 1, 4, 0, 1, 0, 0, 1};
      123: begin
        word_o.op.mul = '{MulFloat, 0, 5, 1, 0, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 0, 4, 3, 2, 0, 0, 1};
        word_o.op.mem = '{MemStore, 1, AtPairHigh, PtrD, 0, 4, 0};
      end
      124: begin
        word_o.op.mem = '{MemStore, 0, AtPairLow, PtrD, 0, 2, 0};
        word_o.wrap = 1;
      end
      // split_real: an iteration takes 15 cycles, and one starts every 9.
      125: word_o.op.mem = '{MemLoad, 0, AtPairHigh, PtrA, 0, 0, 0};
      126: begin
        word_o.op.mem = '{MemLoad, 0, AtPairLow, PtrA, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 2, 2, 0, 1, 0, 0};
      end
      127: word_o.op.mem = '{MemStore, 1, AtPairLow, PtrD, 0, 1, 0};
      128: word_o.op.mem = '{MemStore, 1, AtPairHigh, PtrD, 0, 1, 0};
      129: begin
        word_o.op.alu = '{AluAdd, 0, 0, 1, 0, 0, 1, 1};
        word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 0, 1, 0};
      end
      130: begin
        word_o.op.alu = '{AluAdd, 0, 1, 1, 0, 0, 0, 1};
        word_o.op.mem = '{MemStore, 1, AtPairHigh, PtrD, 1, 2, 0};
        word_o.finish = 1;
      end
      131: word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 1, 2, 0};
      133: begin
        word_o.op.mul = '{MulFloat, 0, 1, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 0, AtPairLow, PtrD, 1, Zero, 0};
        word_o.wrap = 1;
      end
      // gram: an iteration takes 67 cycles, and one starts every 52.
      134: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 1, 6, 5, 5, 0, 0, 0};
      end
      135: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 1, 0};
      136: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 1, 5, 0};
        word_o.op.alu = '{AluAdd, 1, 8, 0, 6, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 1, 7, 4, 4, 0, 0, 0};
      end
      137: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 4, 0};
        word_o.op.alu = '{AluAdd, 1, 6, 1, 5, 0, 0, 0};
      end
      138: begin
        word_o.op.mul = '{MulFloat, 0, 2, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 0, 4, 0};
      end
      140: begin
        word_o.op.mul = '{MulFloat, 0, 1, 4, 5, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 5, 6, 7, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 1, 8, 0};
      end
      141: word_o.op.alu = '{AluAdd, 1, 4, 2, 6, 0, 0, 0};
      142: begin
        word_o.op.mul = '{MulFloat, 0, 3, 1, 5, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 0, 0};
      end
      143: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 1, 0};
      144: begin
        word_o.op.mul = '{MulFloat, 0, 6, 4, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 1, 4, 0};
        word_o.op.alu = '{AluAdd, 1, 5, 3, 5, 0, 0, 0};
      end
      145: begin
        word_o.op.alu = '{AluAdd, 0, 5, 2, 1, 0, 1, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 2, 0};
      end
      146: begin
        word_o.op.mul = '{MulFloat, 0, 3, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrA, 0, 4, 0};
      end
      148: begin
        word_o.op.mul = '{MulFloat, 0, 1, 2, 4, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrC, 0, 5, 0};
        word_o.finish = 1;
      end
      149: word_o.op.alu = '{AluAdd, 0, 0, 3, 6, 0, 0, 0};
      150: begin
        word_o.op.mul = '{MulFloat, 0, 6, 1, 4, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 2, 0};
      end
      151: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 1, 0};
      152: begin
        word_o.op.alu = '{AluAdd, 0, 8, 3, 1, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 7, 2, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 1, 3, 0};
      end
      153: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 4, 0};
      154: word_o.op.mul = '{MulFloat, 0, 5, 1, 2, 0, 0, 0};
      156: begin
        word_o.op.alu = '{AluAdd, 0, 7, 5, 8, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 6, 4, 3, 1, 0, 0};
      end
      157: word_o.op.alu = '{AluAdd, 0, 7, 6, 7, 0, 0, 0};
      158: word_o.op.mul = '{MulFloat, 0, 0, 1, 3, 1, 0, 0};
      160: begin
        word_o.op.alu = '{AluAdd, 0, 1, 7, ConstQ, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 5, 4, 2, 0, 0, 0};
      end
      161: word_o.op.alu = '{AluAdd, 0, 0, 0, 7, 0, 1, 0};
      162: begin
        word_o.op.alu = '{AluAdd, 0, 1, 5, 6, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 5, 1, 1, 0, 0, 0};
      end
      164: begin
        word_o.op.mul = '{MulFloat, 0, 6, 1, 1, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 0, 0, 0, 5, 0, 0, 0};
      end
      166: word_o.op.mul = '{MulFloat, 0, 4, 0, 0, 0, 0, 0};
      168: word_o.op.mul = '{MulFloat, 0, 2, 4, 4, 0, 0, 0};
      169: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 1, 4, 0};
      170: begin
        word_o.op.alu = '{AluAdd, 0, 2, 6, 4, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 3, 2, 2, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 0, 5, 0};
      end
      171: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 6, 0};
      172: begin
        word_o.op.alu = '{AluAdd, 0, 2, 5, 2, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 8, 3, 3, 0, 0, 0};
      end
      173: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 7, 0};
      174: begin
        word_o.op.alu = '{AluAdd, 0, 3, 2, ConstOne, 1, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 8, 6, 5, 0, 0, 0};
        word_o.op.mem = '{MemStore, 0, AtSlot, PtrA, 1, Zero, 0};
      end
      176: begin
        word_o.op.alu = '{AluAdd, 0, 3, 3, 8, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 9, 7, 4, 1, 0, 0};
      end
      178: begin
        word_o.op.alu = '{AluRequirePositive, 0, 0, 3, 0, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 8, 6, 4, 1, 0, 0};
      end
      179: word_o.op.mem = '{MemStore, 0, AtSlot, PtrC, 1, Zero, 0};
      180: begin
        word_o.op.alu = '{AluAdd, 0, 6, 8, 9, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 9, 7, 5, 0, 0, 0};
      end
      182: word_o.op.mul = '{MulFloat, 0, 1, 6, 6, 0, 0, 0};
      184: begin
        word_o.op.alu = '{AluAdd, 0, 6, 8, 9, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 5, 7, 7, 0, 0, 0};
      end
      185: begin
        word_o.op.alu = '{AluAdd, 0, 4, 1, 6, 0, 0, 0};
        word_o.wrap = 1;
      end
      // target: an iteration takes 32 cycles, and one starts every 24.
      186: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 0, 2, 0};
        word_o.op.mul = '{MulFloat, 1, 5, 0, ConstInverseQ, 1, 0, 0};
      end
      187: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 0, 0};
      188: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 1, 3, 0};
        word_o.op.mul = '{MulFloat, 1, 4, 0, ConstInverseQ, 1, 0, 0};
      end
      189: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 1, 0};
      190: begin
        word_o.op.mul = '{MulFloat, 0, 4, 0, 2, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrA, 0, 1, 0};
      end
      191: word_o.op.mem = '{MemStore, 1, AtSlot, PtrA, 1, 4, 0};
      192: begin
        word_o.op.mul = '{MulFloat, 0, 3, 1, 3, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 0, 5, 0};
      end
      193: begin
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 1, 4, 0};
        word_o.finish = 1;
      end
      194: begin
        word_o.op.mul = '{MulFloat, 0, 3, 0, 3, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 2, 0};
      end
      196: begin
        word_o.op.mul = '{MulFloat, 0, 5, 1, 2, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 1, 4, 0};
      end
      197: word_o.op.alu = '{AluAdd, 0, 3, 4, 3, 0, 1, 0};
      198: word_o.op.mul = '{MulFloat, 0, 5, 0, 2, 0, 0, 0};
      200: begin
        word_o.op.alu = '{AluAdd, 0, 0, 3, 5, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 4, 1, 4, 0, 0, 0};
      end
      202: word_o.op.mul = '{MulFloat, 0, 1, 0, 4, 0, 0, 0};
      204: word_o.op.mul = '{MulFloat, 0, 2, 1, 2, 0, 0, 0};
      205: word_o.op.alu = '{AluAdd, 0, 0, 5, 4, 0, 1, 0};
      206: word_o.op.mul = '{MulFloat, 0, 1, 3, ConstInverseQ, 0, 0, 0};
      208: begin
        word_o.op.alu = '{AluAdd, 0, 0, 1, 2, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 4, 0, ConstInverseQ, 0, 0, 0};
      end
      209: word_o.wrap = 1;
      // update: an iteration takes 27 cycles, and one starts every 15.
      210: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 5, 0};
      211: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 3, 0};
      212: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 1, 3, 0};
      213: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 2, 0};
        word_o.op.alu = '{AluAdd, 1, 3, 3, 6, 0, 0, 0};
      end
      214: begin
        word_o.op.alu = '{AluAdd, 0, 2, 3, 5, 0, 1, 0};
        word_o.op.mem = '{MemLoad, 1, AtSlot, PtrD, 1, 2, 0};
      end
      215: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 1, 0};
        word_o.op.alu = '{AluAdd, 1, 0, 2, 4, 0, 0, 0};
      end
      216: begin
        word_o.op.alu = '{AluAdd, 0, 0, 2, 3, 0, 1, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 3, 0};
      end
      217: begin
        word_o.op.alu = '{AluAdd, 1, 4, 2, 3, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrA, 0, 1, 0};
      end
      218: begin
        word_o.op.mul = '{MulFloat, 0, 4, 2, 1, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrA, 1, 0, 0};
      end
      219: word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 0, 0, 0};
      220: word_o.op.mul = '{MulFloat, 0, 2, 0, 3, 0, 0, 0};
      221: begin
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 1, 4, 0};
        word_o.finish = 1;
      end
      222: begin
        word_o.op.mul = '{MulFloat, 0, 3, 2, 3, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 1, 0, 0};
      end
      223: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 1, 0};
      224: begin
        word_o.op.alu = '{AluAdd, 0, 4, 4, 2, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 6, 0, 1, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 0, 2, 0};
        word_o.wrap = 1;
      end
      // leaf: an iteration takes 50 cycles, and one starts every 50.
      225: word_o.op.mem = '{MemLoad, 0, AtScalar, PtrA, 0, 0, 0};
      228: word_o.op.alu = '{AluSqrt, 0, 0, 0, 0, 0, 0, 0};
      259: word_o.op.mul = '{MulFloat, 0, 0, 0, ConstInverseSigma, 0, 0, 0};
      263: word_o.op.mul = '{MulFloat, 0, 1, 0, 0, 0, 1, 0};
      265: word_o.op.mul = '{MulFloat, 0, 1, 0, ConstSigmaMin, 0, 0, 0};
      267: word_o.op.alu = '{AluAdd, 0, 1, 1, ConstK0, 0, 1, 0};
      269: word_o.op.alu = '{AluAdd, 0, 1, 1, ConstOne, 1, 0, 0};
      271: word_o.op.alu = '{AluRequirePositive, 0, 0, 1, 0, 0, 0, 0};
      273: word_o.op.alu = '{AluRequirePositive, 0, 0, 1, 0, 0, 0, 0};
      274: begin
        word_o.op.mem = '{MemStore, 0, AtScalar, PtrD, 0, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // sampler_z: an iteration takes 118 cycles, and one starts every 118.
      275: word_o.op.mem = '{MemLoad, 0, AtScalar, PtrB, 0, 1, 0};
      276: word_o.op.mem = '{MemLoad, 0, AtScalar, PtrA, 0, 0, 0};
      277: word_o.op.mem = '{MemLoad, 0, AtTrialZ, PtrA, 0, 2, 0};
      278: word_o.op.mem = '{MemLoad, 0, AtTrialZ0Squared, PtrA, 0, 2, 0};
      279: begin
        word_o.op.alu = '{AluFloor, 0, 2, 0, 0, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 4, 1, 1, 0, 1, 0};
        word_o.op.mem = '{MemLoad, 0, AtTrialZ, PtrA, 1, 1, 0};
      end
      280: word_o.op.alu = '{AluFromInt, 0, 3, 2, 0, 0, 0, 0};
      281: begin
        word_o.op.mul = '{MulFloat, 0, 2, 1, ConstSigmaMin, 0, 0, 0};
        word_o.op.alu = '{AluFromInt, 0, 1, 2, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtTrialZ0Squared, PtrA, 1, 2, 0};
      end
      282: word_o.op.alu = '{AluFromInt, 0, 7, 2, 0, 0, 0, 0};
      283: word_o.op.alu = '{AluFromInt, 0, 5, 1, 0, 0, 0, 0};
      284: word_o.op.alu = '{AluFromInt, 0, 2, 2, 0, 0, 0, 0};
      285: begin
        word_o.op.alu = '{AluFixed, 0, 0, 2, 0, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 1, 7, ConstInverseQ, 0, 0, 0};
      end
      286: word_o.op.alu = '{AluAdd, 0, 2, 0, 7, 0, 1, 0};
      287: begin
        word_o.op.mul = '{MulFloat, 0, 8, 1, ConstK0, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 0, 1, 7, 3, 0, 0, 0};
      end
      289: begin
        word_o.op.alu = '{AluNearest, 0, 6, 1, 0, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 6, 2, ConstK0, 0, 0, 0};
      end
      290: word_o.op.alu = '{AluAdd, 0, 2, 3, 2, 0, 1, 0};
      292: word_o.op.alu = '{AluFromInt, 0, 9, 6, 0, 0, 0, 0};
      293: word_o.op.alu = '{AluAdd, 0, 9, 5, 2, 0, 1, 0};
      294: word_o.op.alu = '{AluAdd, 0, 2, 7, 5, 0, 0, 0};
      295: word_o.op.mul = '{MulFloat, 0, 10, 9, ConstQ, 0, 0, 0};
      297: word_o.op.mul = '{MulFloat, 0, 7, 2, 2, 0, 0, 0};
      299: begin
        word_o.op.alu = '{AluAdd, 0, 7, 7, 10, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 9, 9, 9, 0, 0, 0};
      end
      301: word_o.op.mul = '{MulFloat, 0, 3, 7, 4, 0, 0, 0};
      303: begin
        word_o.op.alu = '{AluAdd, 0, 5, 7, 3, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 4, 9, 4, 0, 0, 0};
      end
      304: word_o.op.alu = '{AluAdd, 0, 3, 7, 5, 0, 0, 0};
      305: word_o.op.alu = '{AluAdd, 0, 8, 3, 8, 0, 1, 0};
      308: word_o.op.alu = '{AluTrunc, 0, 4, 5, 0, 0, 0, 0};
      309: begin
        word_o.op.mul = '{MulFloat, 0, 3, 8, ConstInverseLn2, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 0, 7, 4, 6, 0, 1, 0};
      end
      311: word_o.op.alu = '{AluTrunc, 0, 3, 3, 0, 0, 0, 0};
      313: begin
        word_o.op.alu = '{AluTrunc, 0, 5, 3, 0, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 6, 7, ConstInverseLn2, 0, 0, 0};
      end
      315: word_o.op.mem = '{MemLoad, 0, AtTrial, PtrA, 0, 9, 0};
      316: word_o.op.alu = '{AluFromInt, 0, 5, 5, 0, 0, 0, 0};
      318: word_o.op.alu = '{AluThreshold, 0, 5, 5, 9, 0, 0, 0};
      319: begin
        word_o.op.mul = '{MulFloat, 0, 9, 5, ConstLn2, 0, 0, 0};
        word_o.op.alu = '{AluTrunc, 0, 6, 6, 0, 0, 0, 0};
      end
      321: word_o.op.mem = '{MemLoad, 0, AtTrial, PtrA, 1, 8, 0};
      322: word_o.op.alu = '{AluFromInt, 0, 6, 6, 0, 0, 0, 0};
      323: word_o.op.alu = '{AluAdd, 0, 8, 8, 9, 0, 1, 0};
      324: word_o.op.alu = '{AluThreshold, 0, 6, 6, 8, 0, 0, 0};
      325: word_o.op.mul = '{MulFloat, 0, 8, 6, ConstLn2, 0, 0, 0};
      327: word_o.op.alu = '{AluFixed, 0, 7, 8, 0, 0, 0, 0};
      329: word_o.op.alu = '{AluAdd, 0, 8, 7, 8, 0, 1, 0};
      330: word_o.op.mul = '{MulHorner, 0, 8, 7, ConstExpLeading, 0, 0, 1};
      333: word_o.op.alu = '{AluFixed, 0, 8, 8, 0, 0, 0, 0};
      334: word_o.op.mul = '{MulHorner, 0, 9, 7, 8, 0, 0, 2};
      336: word_o.op.mul = '{MulHorner, 0, 9, 8, ConstExpLeading, 0, 0, 1};
      338: word_o.op.mul = '{MulHorner, 0, 9, 7, 9, 0, 0, 3};
      340: word_o.op.mul = '{MulHorner, 0, 9, 8, 9, 0, 0, 2};
      342: word_o.op.mul = '{MulHorner, 0, 9, 7, 9, 0, 0, 4};
      344: word_o.op.mul = '{MulHorner, 0, 9, 8, 9, 0, 0, 3};
      346: word_o.op.mul = '{MulHorner, 0, 9, 7, 9, 0, 0, 5};
      348: word_o.op.mul = '{MulHorner, 0, 9, 8, 9, 0, 0, 4};
      350: word_o.op.mul = '{MulHorner, 0, 9, 7, 9, 0, 0, 6};
      352: word_o.op.mul = '{MulHorner, 0, 9, 8, 9, 0, 0, 5};
      354: word_o.op.mul = '{MulHorner, 0, 9, 7, 9, 0, 0, 7};
      356: word_o.op.mul = '{MulHorner, 0, 9, 8, 9, 0, 0, 6};
      358: word_o.op.mul = '{MulHorner, 0, 9, 7, 9, 0, 0, 8};
      360: word_o.op.mul = '{MulHorner, 0, 9, 8, 9, 0, 0, 7};
      362: word_o.op.mul = '{MulHorner, 0, 9, 7, 9, 0, 0, 9};
      364: word_o.op.mul = '{MulHorner, 0, 9, 8, 9, 0, 0, 8};
      366: word_o.op.mul = '{MulHorner, 0, 9, 7, 9, 0, 0, 10};
      368: word_o.op.mul = '{MulHorner, 0, 9, 8, 9, 0, 0, 9};
      370: word_o.op.mul = '{MulHorner, 0, 9, 7, 9, 0, 0, 11};
      372: word_o.op.mul = '{MulHorner, 0, 7, 8, 9, 0, 0, 10};
      374: word_o.op.mul = '{MulHorner, 0, 7, 7, 9, 0, 0, 12};
      376: word_o.op.mul = '{MulHorner, 0, 7, 8, 7, 0, 0, 11};
      378: word_o.op.mul = '{MulHigh, 0, 7, 0, 7, 0, 0, 0};
      380: word_o.op.mul = '{MulHorner, 0, 5, 8, 7, 0, 0, 12};
      382: word_o.op.alu = '{AluTestFirst, 0, 0, 7, 5, 0, 0, 0};
      384: word_o.op.mul = '{MulHigh, 0, 0, 0, 5, 0, 0, 0};
      385: word_o.op.mem = '{MemStoreIfFirst, 0, AtScalar, PtrD, 0, 1, 0};
      386: word_o.op.mem = '{MemStoreIfFirst, 0, AtSample, PtrC, 0, 4, 0};
      388: word_o.op.alu = '{AluTestSecond, 0, 0, 0, 6, 0, 0, 0};
      391: word_o.op.mem = '{MemStoreIfSecond, 0, AtScalar, PtrD, 0, 2, 0};
      392: begin
        word_o.op.mem = '{MemStoreIfSecond, 0, AtSample, PtrC, 0, 3, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      default: ;
    endcase
  end

endmodule
