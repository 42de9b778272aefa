// Generated from hw/gen/programs.py by `make hw-generate`. Do not edit.
// The fields of each slot are in the order of tercel_pkg.
module tercel_microcode
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  function_e      code_i,
    input  logic           fn_dsa_i,
    output program_t       program_o,
    input  micro_address_t address_i,
    output micro_word_t    word_o
);

  localparam register_t Zero = register_t'(Registers);

  always_comb begin
    case (code_i)
      FunctionSmallToFloat: program_o = '{0, PerWord, OneLayer, 0};
      FunctionShortToFloat: program_o = '{2, PerWord, OneLayer, 0};
      FunctionIntToFloat: program_o = '{4, PerWord, OneLayer, 0};
      FunctionRoundToInt: program_o = '{6, PerWord, OneLayer, 0};
      FunctionAdd: program_o = '{8, PerWord, OneLayer, 0};
      FunctionSub: program_o = '{11, PerWord, OneLayer, 0};
      FunctionMul: program_o = '{14, PerSlot, OneLayer, 0};
      FunctionMulAdjoint: program_o = '{22, PerSlot, OneLayer, 0};
      FunctionMulConstant: program_o = '{30, PerWord, OneLayer, 0};
      FunctionMulSelfAdjoint: program_o = '{33, PerSlot, OneLayer, 0};
      FunctionLdl: program_o = '{37, PerSlot, OneLayer, 0};
      FunctionLdlReal: program_o = '{66, PerSlot, OneLayer, 0};
      FunctionMerge: program_o = '{95, PerPair, OneLayer, 0};
      FunctionFft: program_o = '{95, PerPair, Widening, 0};
      FunctionFftNegated: program_o = '{95, PerPair, Widening, 1};
      FunctionSplit: program_o = '{105, PerPair, OneLayer, 0};
      FunctionIfft: program_o = '{105, PerPair, Narrowing, 0};
      FunctionSplitReal: program_o = '{115, PerPair, OneLayer, 0};
      FunctionGram: program_o = '{123, PerSlot, OneLayer, 0};
      FunctionTarget: program_o = '{175, PerSlot, OneLayer, 0};
      FunctionUpdate: program_o = '{199, PerSlot, OneLayer, 0};
      FunctionLdlLeaves: program_o = '{fn_dsa_i ? 323 : 213, Once, OneLayer, 0};
      FunctionSamplerZ: program_o = '{420, Once, OneLayer, 0};
      default: program_o = '0;
    endcase
  end

  always_comb begin
    word_o = '0;
    case (address_i)
      // small_to_float: an iteration takes 8 cycles, and one starts every 2.
      0: word_o.op.mem = '{MemLoad, 0, AtInt8, PtrA, 0, 1, 0};
      1: begin
        word_o.op.alu = '{AluFromInt, 1, 0, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 3, AtReversed, PtrD, 0, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // short_to_float: an iteration takes 8 cycles, and one starts every 2.
      2: word_o.op.mem = '{MemLoad, 0, AtInt16, PtrA, 0, 1, 0};
      3: begin
        word_o.op.alu = '{AluFromInt, 1, 0, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 3, AtReversed, PtrD, 0, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // int_to_float: an iteration takes 8 cycles, and one starts every 2.
      4: word_o.op.mem = '{MemLoad, 0, AtWord, PtrA, 0, 1, 0};
      5: begin
        word_o.op.alu = '{AluFromInt, 1, 0, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 3, AtReversed, PtrD, 0, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // round_to_int: an iteration takes 8 cycles, and one starts every 2.
      6: word_o.op.mem = '{MemLoad, 0, AtReversed, PtrA, 0, 1, 0};
      7: begin
        word_o.op.alu = '{AluNearest, 1, 0, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 3, AtWord, PtrD, 0, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // add: an iteration takes 9 cycles, and one starts every 3.
      8: word_o.op.mem = '{MemLoad, 0, AtWord, PtrB, 0, 0, 0};
      9: begin
        word_o.op.alu = '{AluAdd, 1, 0, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtWord, PtrA, 0, 1, 0};
      end
      10: begin
        word_o.op.mem = '{MemStore, 2, AtWord, PtrD, 0, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // sub: an iteration takes 9 cycles, and one starts every 3.
      11: word_o.op.mem = '{MemLoad, 0, AtWord, PtrB, 0, 0, 0};
      12: begin
        word_o.op.alu = '{AluAdd, 1, 0, 1, 0, 0, 1, 0};
        word_o.op.mem = '{MemLoad, 0, AtWord, PtrA, 0, 1, 0};
      end
      13: begin
        word_o.op.mem = '{MemStore, 2, AtWord, PtrD, 0, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // mul: an iteration takes 20 cycles, and one starts every 8.
      14: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 1, 0};
      15: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 1, 4, 2, 1, 0, 0, 0};
      end
      16: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 2, 0};
      17: begin
        word_o.op.alu = '{AluAdd, 1, 6, 4, 2, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 5, 3, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrD, 1, 5, 0};
        word_o.finish = 1;
      end
      18: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 3, 0};
      19: word_o.op.mul = '{MulFloat, 0, 4, 2, 0, 0, 0, 0};
      21: begin
        word_o.op.mul = '{MulFloat, 0, 2, 3, 1, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 5, 4, 5, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 0, 6, 0};
        word_o.wrap = 1;
      end
      // mul_adjoint: an iteration takes 20 cycles, and one starts every 8.
      22: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 1, 0};
      23: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 1, 4, 2, 1, 1, 0, 0};
      end
      24: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 2, 0};
      25: begin
        word_o.op.alu = '{AluAdd, 1, 6, 4, 2, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 5, 3, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrD, 1, 5, 0};
        word_o.finish = 1;
      end
      26: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 3, 0};
      27: word_o.op.mul = '{MulFloat, 0, 4, 2, 0, 0, 0, 0};
      29: begin
        word_o.op.mul = '{MulFloat, 0, 2, 3, 1, 1, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 5, 4, 5, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 0, 6, 0};
        word_o.wrap = 1;
      end
      // mul_constant: an iteration takes 9 cycles, and one starts every 3.
      30: word_o.op.mem = '{MemLoad, 0, AtScalar, PtrB, 0, 0, 0};
      31: begin
        word_o.op.mul = '{MulFloat, 1, 0, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtWord, PtrA, 0, 1, 0};
      end
      32: begin
        word_o.op.mem = '{MemStore, 2, AtWord, PtrD, 0, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // mul_self_adjoint: an iteration takes 14 cycles, and one starts every 4.
      33: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 1, 0};
      34: begin
        word_o.op.mul = '{MulFloat, 1, 2, 1, 1, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 2, 3, 0, 2, 0, 0, 0};
        word_o.op.mem = '{MemStore, 3, AtSlot, PtrD, 0, 3, 0};
        word_o.finish = 1;
      end
      35: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 1, 0};
      36: begin
        word_o.op.mul = '{MulFloat, 0, 0, 1, 1, 0, 0, 0};
        word_o.op.mem = '{MemStore, 0, AtSlot, PtrD, 1, Zero, 0};
        word_o.wrap = 1;
      end
      // ldl: an iteration takes 82 cycles, and one starts every 29.
      37: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 3, 0};
        word_o.op.alu = '{AluAdd, 2, 3, 3, 4, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 2, 4, 2, 0, 0, 0, 0};
      end
      39: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 5, 0};
      40: word_o.op.mul = '{MulFloat, 0, 5, 3, 3, 0, 0, 0};
      42: word_o.op.mul = '{MulFloat, 0, 6, 5, 5, 0, 0, 0};
      44: word_o.op.mul = '{MulFloat, 2, 1, 3, 1, 1, 0, 0};
      46: begin
        word_o.op.alu = '{AluAdd, 0, 0, 5, 6, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 2, 1, 2, 1, 1, 0, 0};
      end
      48: begin
        word_o.op.mem = '{MemLoad, 1, AtSlot, PtrA, 0, 4, 0};
        word_o.op.mul = '{MulFloat, 2, 5, 3, 0, 0, 0, 0};
      end
      49: word_o.op.alu = '{AluAdd, 2, 4, 4, 1, 0, 1, 0};
      50: begin
        word_o.op.alu = '{AluDivide, 0, 0, 0, ConstOne, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 2, AtSlot, PtrC, 0, 1, 0};
      end
      51: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrA, 1, 1, 0};
      52: begin
        word_o.op.mul = '{MulFloat, 1, 2, 4, 0, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 2, 4, 1, 5, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 2, AtSlot, PtrC, 1, 1, 0};
      end
      53: begin
        word_o.op.mem = '{MemLoad, 1, AtSlot, PtrB, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 2, 1, 1, 4, 0, 1, 0};
      end
      54: begin
        word_o.op.mul = '{MulFloat, 1, 3, 1, 0, 1, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrB, 0, 2, 0};
      end
      55: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrB, 1, 1, 0};
      56: begin
        word_o.op.mul = '{MulFloat, 1, 4, 0, 2, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 2, 5, 1, 4, 0, 1, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrB, 1, 3, 1};
      end
      57: word_o.op.mem = '{MemStore, 2, AtSlot, PtrD, 0, 1, 0};
      58: word_o.op.mul = '{MulFloat, 1, 3, 1, 3, 0, 0, 0};
      60: begin
        word_o.op.mul = '{MulFloat, 1, 3, 0, 3, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtSlot, PtrD, 1, 5, 0};
        word_o.finish = 1;
      end
      62: begin
        word_o.op.alu = '{AluAdd, 1, 2, 4, 3, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 4, 1, 2, 0, 0, 0};
      end
      65: word_o.wrap = 1;
      // ldl_real: an iteration takes 53 cycles, and one starts every 29.
      66: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 0, 0};
      68: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrB, 0, 1, 0};
      69: word_o.op.alu = '{AluDivide, 0, 0, 0, ConstOne, 0, 0, 0};
      70: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrB, 1, 2, 0};
      71: word_o.op.mul = '{MulFloat, 1, 0, 1, 0, 0, 0, 0};
      73: word_o.op.mul = '{MulFloat, 1, 1, 2, 0, 0, 0, 0};
      75: word_o.op.mul = '{MulFloat, 1, 2, 0, 1, 0, 0, 0};
      77: word_o.op.mul = '{MulFloat, 1, 3, 1, 2, 0, 0, 0};
      81: word_o.op.alu = '{AluAdd, 1, 2, 2, 3, 0, 0, 0};
      82: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrC, 0, 0, 0};
      83: word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 1, Zero, 0};
      84: word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 0, 0, 0};
      85: begin
        word_o.op.alu = '{AluAdd, 1, 0, 0, 2, 0, 1, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 1, 1, 1};
      end
      89: begin
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 0, 0, 0};
        word_o.finish = 1;
      end
      94: word_o.wrap = 1;
      // merge: an iteration takes 27 cycles, and one starts every 10.
      95: begin
        word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 6, 3, 5, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 7, 1, 0, 0, 0, 0};
      end
      96: begin
        word_o.op.mem = '{MemLoad, 0, AtPairHigh, PtrA, 0, 2, 0};
        word_o.op.alu = '{AluAdd, 2, 4, 6, 2, 0, 0, 0};
      end
      97: begin
        word_o.op.mem = '{MemLoad, 0, AtPairHigh, PtrA, 1, 1, 0};
        word_o.op.alu = '{AluAdd, 2, 5, 6, 2, 0, 1, 0};
      end
      98: word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 1, 4, 0};
      99: begin
        word_o.op.mul = '{MulFloat, 0, 3, 2, 0, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 5, 3, 6, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtPairHigh, PtrD, 0, 4, 0};
      end
      100: begin
        word_o.op.alu = '{AluAdd, 1, 2, 5, 7, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtPairLow, PtrD, 1, 4, 0};
      end
      101: begin
        word_o.op.mul = '{MulFloat, 0, 5, 1, 4, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 4, 3, 6, 0, 1, 0};
        word_o.op.mem = '{MemStore, 2, AtPairHigh, PtrD, 1, 5, 0};
        word_o.finish = 1;
      end
      102: word_o.op.mem = '{MemLoad, 1, AtPairLow, PtrA, 1, 6, 0};
      103: begin
        word_o.op.mul = '{MulFloat, 0, 5, 2, 4, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtPairLow, PtrD, 0, 5, 0};
      end
      104: begin
        word_o.op.mem = '{MemLoad, 0, AtPairLow, PtrA, 0, 3, 0};
        word_o.wrap = 1;
      end
      // split: an iteration takes 27 cycles, and one starts every 10.
      105: begin
        word_o.op.mem = '{MemLoad, 0, AtPairHigh, PtrA, 0, 6, 0};
        word_o.op.mul = '{MulFloat, 1, 5, 2, 0, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 2, 8, 4, 3, 0, 0, 1};
      end
      106: word_o.op.mem = '{MemLoad, 0, AtPairLow, PtrA, 0, 9, 0};
      107: begin
        word_o.op.mem = '{MemLoad, 0, AtPairHigh, PtrA, 1, 2, 0};
        word_o.op.mul = '{MulFloat, 1, 4, 1, 4, 1, 0, 0};
      end
      108: word_o.op.mem = '{MemLoad, 0, AtPairLow, PtrA, 1, 3, 0};
      109: begin
        word_o.op.mul = '{MulFloat, 1, 4, 2, 4, 1, 0, 0};
        word_o.op.alu = '{AluAdd, 0, 0, 9, 6, 0, 0, 1};
        word_o.op.mem = '{MemStore, 1, AtPairLow, PtrD, 1, 7, 0};
      end
      110: begin
        word_o.op.alu = '{AluAdd, 0, 2, 9, 6, 0, 1, 0};
        word_o.op.mem = '{MemStore, 2, AtPairHigh, PtrD, 0, 3, 0};
      end
      111: begin
        word_o.op.alu = '{AluAdd, 0, 1, 3, 2, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 1, 3, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 2, AtPairHigh, PtrD, 1, 8, 0};
        word_o.finish = 1;
      end
      112: begin
        word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 3, 5, 4, 0, 1, 1};
      end
      113: begin
        word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 1, 4, 0};
        word_o.op.alu = '{AluAdd, 0, 7, 3, 2, 0, 0, 1};
      end
      114: begin
        word_o.op.mem = '{MemStore, 0, AtPairLow, PtrD, 0, 0, 0};
        word_o.wrap = 1;
      end
      // split_real: an iteration takes 15 cycles, and one starts every 8.
      115: begin
        word_o.op.mem = '{MemLoad, 0, AtPairLow, PtrA, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 1, 2, 1, 0, 0, 0, 0};
      end
      116: word_o.op.mem = '{MemLoad, 0, AtPairHigh, PtrA, 0, 1, 0};
      117: begin
        word_o.op.mul = '{MulFloat, 1, 0, 2, 0, 1, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtPairLow, PtrD, 0, 1, 0};
      end
      118: word_o.op.mem = '{MemStore, 1, AtPairLow, PtrD, 1, Zero, 0};
      119: begin
        word_o.op.alu = '{AluAdd, 0, 0, 0, 1, 0, 1, 1};
        word_o.op.mem = '{MemStore, 1, AtPairHigh, PtrD, 0, 2, 0};
      end
      120: begin
        word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 0, 1, 0};
        word_o.op.alu = '{AluAdd, 0, 1, 0, 1, 0, 0, 1};
      end
      121: begin
        word_o.op.mem = '{MemStore, 1, AtPairHigh, PtrD, 1, 0, 0};
        word_o.finish = 1;
      end
      122: begin
        word_o.op.mem = '{MemLoad, 0, AtTwiddle, PtrA, 1, 2, 0};
        word_o.wrap = 1;
      end
      // gram: an iteration takes 67 cycles, and one starts every 52.
      123: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 1, 6, 5, 5, 0, 0, 0};
      end
      124: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 1, 0};
      125: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 1, 5, 0};
        word_o.op.alu = '{AluAdd, 1, 8, 0, 6, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 1, 7, 4, 4, 0, 0, 0};
      end
      126: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 4, 0};
        word_o.op.alu = '{AluAdd, 1, 6, 1, 5, 0, 0, 0};
      end
      127: begin
        word_o.op.mul = '{MulFloat, 0, 2, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 0, 4, 0};
      end
      129: begin
        word_o.op.mul = '{MulFloat, 0, 1, 4, 5, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 5, 6, 7, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 1, 8, 0};
      end
      130: word_o.op.alu = '{AluAdd, 1, 4, 2, 6, 0, 0, 0};
      131: begin
        word_o.op.mul = '{MulFloat, 0, 3, 1, 5, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 0, 0};
      end
      132: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 1, 0};
      133: begin
        word_o.op.mul = '{MulFloat, 0, 6, 4, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 1, 4, 0};
        word_o.op.alu = '{AluAdd, 1, 5, 3, 5, 0, 0, 0};
      end
      134: begin
        word_o.op.alu = '{AluAdd, 0, 5, 2, 1, 0, 1, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 2, 0};
      end
      135: begin
        word_o.op.mul = '{MulFloat, 0, 3, 1, 0, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrA, 0, 4, 0};
      end
      137: begin
        word_o.op.mul = '{MulFloat, 0, 1, 2, 4, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrC, 0, 5, 0};
        word_o.finish = 1;
      end
      138: word_o.op.alu = '{AluAdd, 0, 0, 3, 6, 0, 0, 0};
      139: begin
        word_o.op.mul = '{MulFloat, 0, 6, 1, 4, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 2, 0};
      end
      140: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 1, 0};
      141: begin
        word_o.op.alu = '{AluAdd, 0, 8, 3, 1, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 7, 2, 0, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 1, 3, 0};
      end
      142: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 4, 0};
      143: word_o.op.mul = '{MulFloat, 0, 5, 1, 2, 0, 0, 0};
      145: begin
        word_o.op.alu = '{AluAdd, 0, 7, 5, 8, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 6, 4, 3, 1, 0, 0};
      end
      146: word_o.op.alu = '{AluAdd, 0, 7, 6, 7, 0, 0, 0};
      147: word_o.op.mul = '{MulFloat, 0, 0, 1, 3, 1, 0, 0};
      149: begin
        word_o.op.alu = '{AluAdd, 0, 1, 7, ConstQ, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 5, 4, 2, 0, 0, 0};
      end
      150: word_o.op.alu = '{AluAdd, 0, 0, 0, 7, 0, 1, 0};
      151: begin
        word_o.op.alu = '{AluAdd, 0, 1, 5, 6, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 5, 1, 1, 0, 0, 0};
      end
      153: begin
        word_o.op.mul = '{MulFloat, 0, 6, 1, 1, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 0, 0, 0, 5, 0, 0, 0};
      end
      155: word_o.op.mul = '{MulFloat, 0, 4, 0, 0, 0, 0, 0};
      157: word_o.op.mul = '{MulFloat, 0, 2, 4, 4, 0, 0, 0};
      158: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 1, 4, 0};
      159: begin
        word_o.op.alu = '{AluAdd, 0, 2, 6, 4, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 3, 2, 2, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 0, 5, 0};
      end
      160: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 6, 0};
      161: begin
        word_o.op.alu = '{AluAdd, 0, 2, 5, 2, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 8, 3, 3, 0, 0, 0};
      end
      162: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 7, 0};
      163: begin
        word_o.op.alu = '{AluAdd, 0, 3, 2, ConstOne, 1, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 8, 6, 5, 0, 0, 0};
        word_o.op.mem = '{MemStore, 0, AtSlot, PtrA, 1, Zero, 0};
      end
      165: begin
        word_o.op.alu = '{AluAdd, 0, 3, 3, 8, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 9, 7, 4, 1, 0, 0};
      end
      167: begin
        word_o.op.alu = '{AluRequirePositive, 0, Zero, 3, 0, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 8, 6, 4, 1, 0, 0};
      end
      168: word_o.op.mem = '{MemStore, 0, AtSlot, PtrC, 1, Zero, 0};
      169: begin
        word_o.op.alu = '{AluAdd, 0, 6, 8, 9, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 9, 7, 5, 0, 0, 0};
      end
      171: word_o.op.mul = '{MulFloat, 0, 1, 6, 6, 0, 0, 0};
      173: begin
        word_o.op.alu = '{AluAdd, 0, 6, 8, 9, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 5, 7, 7, 0, 0, 0};
      end
      174: begin
        word_o.op.alu = '{AluAdd, 0, 4, 1, 6, 0, 0, 0};
        word_o.wrap = 1;
      end
      // target: an iteration takes 32 cycles, and one starts every 24.
      175: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 0, 2, 0};
        word_o.op.mul = '{MulFloat, 1, 5, 0, ConstInverseQ, 1, 0, 0};
      end
      176: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 0, 0};
      177: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrD, 1, 3, 0};
        word_o.op.mul = '{MulFloat, 1, 4, 0, ConstInverseQ, 1, 0, 0};
      end
      178: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 1, 0};
      179: begin
        word_o.op.mul = '{MulFloat, 0, 4, 0, 2, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrA, 0, 1, 0};
      end
      180: word_o.op.mem = '{MemStore, 1, AtSlot, PtrA, 1, 4, 0};
      181: begin
        word_o.op.mul = '{MulFloat, 0, 3, 1, 3, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 0, 5, 0};
      end
      182: begin
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrB, 1, 4, 0};
        word_o.finish = 1;
      end
      183: begin
        word_o.op.mul = '{MulFloat, 0, 3, 0, 3, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 2, 0};
      end
      185: begin
        word_o.op.mul = '{MulFloat, 0, 5, 1, 2, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 1, 4, 0};
      end
      186: word_o.op.alu = '{AluAdd, 0, 3, 4, 3, 0, 1, 0};
      187: word_o.op.mul = '{MulFloat, 0, 5, 0, 2, 0, 0, 0};
      189: begin
        word_o.op.alu = '{AluAdd, 0, 0, 3, 5, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 4, 1, 4, 0, 0, 0};
      end
      191: word_o.op.mul = '{MulFloat, 0, 1, 0, 4, 0, 0, 0};
      193: word_o.op.mul = '{MulFloat, 0, 2, 1, 2, 0, 0, 0};
      194: word_o.op.alu = '{AluAdd, 0, 0, 5, 4, 0, 1, 0};
      195: word_o.op.mul = '{MulFloat, 0, 1, 3, ConstInverseQ, 0, 0, 0};
      197: begin
        word_o.op.alu = '{AluAdd, 0, 0, 1, 2, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 4, 0, ConstInverseQ, 0, 0, 0};
      end
      198: word_o.wrap = 1;
      // update: an iteration takes 28 cycles, and one starts every 14.
      199: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 1, 3, 0};
      200: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 4, 0};
        word_o.op.mul = '{MulFloat, 1, 3, 2, 4, 0, 0, 0};
      end
      201: begin
        word_o.op.alu = '{AluAdd, 1, 5, 3, 5, 0, 1, 0};
        word_o.op.mem = '{MemLoad, 1, AtSlot, PtrD, 0, 4, 0};
      end
      202: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 2, 0};
      203: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 3, 0};
        word_o.op.alu = '{AluAdd, 0, 2, 4, 3, 0, 1, 0};
      end
      204: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 3, 0};
        word_o.op.alu = '{AluAdd, 1, 4, 2, 3, 0, 0, 0};
      end
      205: word_o.op.mem = '{MemLoad, 1, AtSlot, PtrD, 1, 1, 0};
      206: begin
        word_o.op.alu = '{AluAdd, 0, 0, 3, 2, 0, 1, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrA, 1, 1, 0};
      end
      207: begin
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 4, 0};
        word_o.op.mul = '{MulFloat, 0, 5, 2, 3, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 1, 1, 4, 5, 0, 0, 0};
      end
      208: begin
        word_o.op.alu = '{AluAdd, 1, 6, 1, 4, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrA, 0, 0, 0};
      end
      209: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 1, 1, 0};
      210: begin
        word_o.op.mul = '{MulFloat, 0, 3, 0, 4, 0, 0, 0};
        word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 0, 0};
      end
      211: word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 0, 1, 0};
      212: begin
        word_o.op.mul = '{MulFloat, 0, 2, 0, 3, 0, 0, 0};
        word_o.op.mem = '{MemStore, 1, AtSlot, PtrD, 1, 6, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // ldl_leaves: an iteration takes 110 cycles, and one starts every 110.
      213: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 0, 0};
      215: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 0, 0};
      216: word_o.op.mul = '{MulFloat, 0, 0, 0, 0, 0, 0, 0};
      218: word_o.op.mul = '{MulFloat, 0, 1, 0, 0, 0, 0, 0};
      222: word_o.op.alu = '{AluAdd, 0, 0, 0, 1, 0, 0, 0};
      226: word_o.op.alu = '{AluDivide, 0, 0, 0, ConstOne, 0, 0, 0};
      252: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 0, 0};
      254: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 1, 0};
      255: word_o.op.alu = '{AluSqrt, 0, 0, 0, 0, 0, 0, 0};
      256: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 1, 1, 0};
      257: word_o.op.mul = '{MulFloat, 0, 2, 1, 0, 0, 0, 0};
      258: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 1, 0};
      259: word_o.op.mul = '{MulFloat, 0, 3, 1, 0, 1, 0, 0};
      260: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 0, 0};
      261: word_o.op.mul = '{MulFloat, 0, 4, 1, 2, 0, 0, 0};
      263: word_o.op.mul = '{MulFloat, 0, 3, 0, 3, 0, 0, 0};
      265: word_o.op.mul = '{MulFloat, 0, 3, 1, 3, 0, 0, 0};
      267: begin
        word_o.op.alu = '{AluAdd, 0, 2, 4, 3, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 4, 0, 2, 0, 0, 0};
      end
      271: begin
        word_o.op.alu = '{AluAdd, 0, 1, 3, 4, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 3, 2, 1, 0, 0, 0};
      end
      275: word_o.op.mul = '{MulFloat, 0, 0, 1, 0, 0, 0, 0};
      279: word_o.op.alu = '{AluAdd, 0, 1, 3, 0, 0, 0, 0};
      280: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 0, 0};
      281: word_o.op.mem = '{MemStore, 0, AtSlot, PtrB, 0, 2, 0};
      282: word_o.op.mem = '{MemStore, 0, AtSlot, PtrB, 1, 1, 1};
      283: word_o.op.alu = '{AluAdd, 0, 0, 0, 1, 0, 1, 0};
      286: word_o.op.mul = '{MulFloat, 0, 0, 0, ConstInverseSigma, 0, 0, 0};
      287: word_o.op.alu = '{AluSqrt, 0, 0, 0, 0, 0, 0, 0};
      290: word_o.op.mem = '{MemStore, 0, AtSlot, PtrD, 0, 0, 0};
      318: word_o.op.mul = '{MulFloat, 0, 0, 0, ConstInverseSigma, 0, 0, 0};
      322: begin
        word_o.op.mem = '{MemStore, 0, AtSlot, PtrD, 1, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // ldl_leaves: an iteration takes 97 cycles, and one starts every 97.
      323: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 0, 0};
      326: word_o.op.alu = '{AluDivide, 0, 0, 0, ConstOne, 0, 0, 0};
      351: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrA, 0, 0, 0};
      354: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 0, 1, 0};
      355: word_o.op.alu = '{AluSqrt, 0, 0, 0, 0, 0, 0, 0};
      357: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrB, 1, 2, 0};
      358: word_o.op.mul = '{MulFloat, 0, 0, 1, 0, 0, 0, 0};
      360: word_o.op.mul = '{MulFloat, 0, 1, 2, 0, 0, 0, 0};
      362: word_o.op.mul = '{MulFloat, 0, 2, 0, 1, 0, 0, 0};
      364: word_o.op.mul = '{MulFloat, 0, 3, 1, 2, 0, 0, 0};
      368: word_o.op.alu = '{AluAdd, 0, 1, 2, 3, 0, 0, 0};
      369: word_o.op.mem = '{MemLoad, 0, AtSlot, PtrC, 0, 0, 0};
      370: word_o.op.mem = '{MemStore, 0, AtSlot, PtrB, 0, 0, 0};
      371: word_o.op.mem = '{MemStore, 0, AtSlot, PtrB, 1, 1, 1};
      372: word_o.op.alu = '{AluAdd, 0, 0, 0, 1, 0, 1, 0};
      384: word_o.op.alu = '{AluSqrt, 0, 0, 0, 0, 0, 0, 0};
      386: word_o.op.mul = '{MulFloat, 0, 0, 0, ConstInverseSigma, 0, 0, 0};
      390: word_o.op.mem = '{MemStore, 0, AtSlot, PtrD, 0, 0, 0};
      415: word_o.op.mul = '{MulFloat, 0, 0, 0, ConstInverseSigma, 0, 0, 0};
      419: begin
        word_o.op.mem = '{MemStore, 0, AtSlot, PtrD, 1, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      // sampler_z: an iteration takes 78 cycles, and one starts every 78.
      420: word_o.op.mem = '{MemLoad, 0, AtScalar, PtrA, 0, 0, 0};
      421: word_o.op.mem = '{MemLoad, 0, AtScalar, PtrB, 0, 1, 0};
      423: word_o.op.alu = '{AluFloor, 0, 2, 0, 0, 0, 0, 0};
      424: word_o.op.mul = '{MulFloat, 0, 3, 1, 1, 0, 1, 0};
      426: begin
        word_o.op.alu = '{AluFromInt, 0, 2, 2, 0, 0, 0, 0};
        word_o.op.mul = '{MulFloat, 0, 1, 1, ConstSigmaMin, 0, 0, 0};
      end
      427: word_o.op.alu = '{AluAdd, 0, 0, Zero, SourceZ0Squared, 0, 0, 0};
      428: word_o.op.alu = '{AluAdd, 0, 0, 3, ConstK0, 0, 1, 0};
      429: begin
        word_o.op.alu = '{AluAdd, 0, 0, 0, 2, 0, 1, 0};
        word_o.op.mul = '{MulFloat, 0, 5, 2, ConstInverseQ, 0, 0, 0};
      end
      430: word_o.op.alu = '{AluAdd, 0, 0, 1, ConstOne, 1, 0, 0};
      431: begin
        word_o.op.mul = '{MulFloat, 0, 4, 0, ConstK0, 0, 0, 0};
        word_o.op.alu = '{AluAdd, 0, 0, 2, SourceZ, 0, 0, 0};
      end
      432: word_o.op.alu = '{AluRequirePositive, 0, Zero, 0, 0, 0, 0, 0};
      433: word_o.op.alu = '{AluAdd, 0, 1, 0, SourceZ, 1, 0, 0};
      434: word_o.op.alu = '{AluRequirePositive, 0, Zero, 0, 0, 0, 0, 0};
      435: word_o.op.alu = '{AluFixed, 0, 1, 1, 0, 0, 0, 0};
      436: word_o.op.alu = '{AluNearest, 0, 5, 5, 0, 0, 0, 0};
      437: word_o.op.mul = '{MulFloat, 0, 5, 1, 1, 0, 0, 0};
      439: word_o.op.alu = '{AluFromInt, 0, 3, 5, 0, 0, 0, 0};
      441: word_o.op.mul = '{MulFloat, 0, 3, 5, 3, 0, 0, 0};
      443: word_o.op.mul = '{MulFloat, 0, 3, 3, ConstQ, 0, 0, 0};
      445: word_o.op.alu = '{AluAdd, 0, 3, 3, 4, 0, 1, 0};
      447: word_o.op.alu = '{AluAdd, 0, 2, 2, 3, 0, 1, 0};
      449: word_o.op.mul = '{MulFloat, 0, 2, 3, ConstInverseLn2, 0, 0, 0};
      452: word_o.op.alu = '{AluAdd, 0, 4, 2, SourceZ, 0, 0, 0};
      453: word_o.op.alu = '{AluWhole, 0, 2, 2, 0, 0, 0, 0};
      454: word_o.op.alu = '{AluTrunc, 0, 2, 2, 0, 0, 0, 0};
      455: word_o.op.mul = '{MulFloat, 0, 4, 2, ConstLn2, 0, 0, 0};
      457: word_o.op.alu = '{AluTrunc, 0, 3, 4, 0, 0, 0, 0};
      459: word_o.op.alu = '{AluAdd, 0, 3, 3, 4, 0, 1, 0};
      460: word_o.op.mem = '{MemStore, 0, AtSample, PtrC, 0, 3, 0};
      463: word_o.op.alu = '{AluFixed, 0, 3, 3, 0, 0, 0, 0};
      466: word_o.op.mul = '{MulHorner, 0, Zero, 3, ConstExpLeading, 0, 0, 1};
      468: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 2};
      470: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 3};
      472: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 4};
      474: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 5};
      476: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 6};
      478: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 7};
      480: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 8};
      482: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 9};
      484: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 10};
      486: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 11};
      488: word_o.op.mul = '{MulHorner, 0, Zero, 3, SourceChained, 0, 0, 12};
      490: word_o.op.mul = '{MulHigh, 0, 1, 1, SourceChained, 0, 0, 0};
      494: word_o.op.alu = '{AluTest, 0, Zero, 1, 2, 0, 0, 0};
      497: begin
        word_o.op.mem = '{MemStoreIfAccepted, 0, AtScalar, PtrD, 0, 0, 0};
        word_o.finish = 1;
        word_o.wrap = 1;
      end
      default: ;
    endcase
  end

endmodule
