// Expands SAMPLE_TREE into the commands of fast Fourier sampling, building each node of the tree
// as it reaches it. Other commands pass through.
//
// The node of degree m keeps t0, t1 and its Gram matrix's A and B at words 4m, 5m, 6m and 7m, so
// its child's targets lie at 2m and its child's matrix at 3m. No stack is needed: the depth and
// the side taken at each level give every address. Only the root has a C other than A, at 3m.
module tercel_tree_walker
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  logic     clk_i,
    input  logic     flush_i,
    input  logic     valid_i,
    input  command_t command_i,
    output logic     ready_o,
    output logic     valid_o,
    output command_t command_o,
    input  logic     ready_i
);

  typedef enum logic [2:0] {
    Passing,
    Decompose,  // (A, B, C) to L and D; at a leaf, to L and both lambdas
    Diagonal,   // split D or A; not at a leaf
    Centre,     // split t1 or t0 and descend; at a leaf, sample its real part
    Imaginary,  // at a leaf, sample its imaginary part
    Merge,      // z1 or z0, from the child
    Update      // t0 += (t1 - z1) L
  } step_e;

  step_e      step_d, step_q;
  logic [3:0] depth_d, depth_q, logm_d, logm_q;
  logic [9:0] side_d, side_q;  // by depth: 1 while z1 is being sampled
  logic       is_tree, root, leaf, side, finished;

  assign is_tree = command_i.code == FunctionSampleTree;
  assign root = depth_q == '0;
  assign leaf = logm_q == 4'd1;
  assign side = side_q[depth_q];

  function automatic pointer_t times_m(logic [2:0] multiple);
    return pointer_t'(multiple) << logm_q;
  endfunction

  localparam pointer_t Lambdas = '0;  // below every node, by side

  pointer_t t0, t1, a, b, child_targets, child_matrix, centre, sampled, coefficient;
  logic     imaginary;

  assign child_targets = times_m(2);
  assign child_matrix = times_m(3);
  assign t0 = times_m(4);
  assign t1 = times_m(5);
  assign a = times_m(6);
  assign b = times_m(7);
  assign centre = side ? t1 : t0;
  assign sampled = side ? child_targets : t0;

  // The root's side chooses z0 or z1. Each split below it takes the even or the odd coefficients,
  // so the other sides spell the coefficient's index, lowest bit first.
  assign imaginary = step_q == Imaginary;
  assign coefficient = pointer_t'({side_q[0], 10'(side_q[9:1]) | 10'(imaginary) << depth_q});

  function automatic command_t command(function_e code, pointer_t operand_a, pointer_t operand_b,
                                       pointer_t operand_c, pointer_t operand_d);
    return '{code, logm_q, command_i.scheme, {operand_d, operand_c, operand_b, operand_a}};
  endfunction

  always_comb begin
    unique case (step_q)
      Decompose:
        command_o = command(leaf ? FunctionLdlLeaves
                                 : command_i.scheme.fn_dsa ? FunctionLdlReal : FunctionLdl,
                            a, b, root ? child_matrix : a, leaf ? Lambdas : child_matrix);
      Diagonal:
        command_o = command(command_i.scheme.fn_dsa ? FunctionSplitReal : FunctionSplit,
                            side ? child_matrix : a, '0, '0, child_matrix);
      Centre, Imaginary:
        command_o = leaf ? command(FunctionSamplerZ, centre | pointer_t'(imaginary),
                                   Lambdas | pointer_t'(side), coefficient,
                                   sampled | pointer_t'(imaginary))
                         : command(FunctionSplit, centre, '0, '0, child_targets);
      Merge:   command_o = command(FunctionMerge, child_targets, '0, '0, sampled);
      Update:  command_o = command(FunctionUpdate, t1, b, child_targets, t0);
      default: command_o = command_i;
    endcase
  end

  always_comb begin
    step_d   = step_q;
    depth_d  = depth_q;
    logm_d   = logm_q;
    side_d   = side_q;
    finished = 1'b0;

    if (step_q == Passing) begin
      depth_d = '0;
      logm_d  = command_i.logn;
      side_d  = '0;
      if (valid_i && is_tree) step_d = Decompose;
    end else if (ready_i) begin
      unique case (step_q)
        Decompose: begin
          step_d          = leaf ? Centre : Diagonal;
          side_d[depth_q] = 1'b1;
        end
        Diagonal: step_d = Centre;
        Centre: begin
          step_d  = leaf ? Imaginary : Decompose;
          depth_d = depth_q + 4'(!leaf);
          logm_d  = logm_q - 4'(!leaf);
        end
        Update: begin
          step_d          = leaf ? Centre : Diagonal;
          side_d[depth_q] = 1'b0;
        end
        default: begin  // a side is complete
          if (side) begin
            step_d = Update;
          end else begin
            step_d   = root ? Passing : Merge;
            depth_d  = depth_q - 1'b1;
            logm_d   = logm_q + 1'b1;
            finished = root;
          end
        end
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    step_q  <= flush_i ? Passing : step_d;
    depth_q <= depth_d;
    logm_q  <= logm_d;
    side_q  <= side_d;
  end

  // SAMPLE_TREE stays at the head of the queue until its last command has been taken.
  assign valid_o = step_q != Passing || (valid_i && !is_tree);
  assign ready_o = is_tree ? finished : ready_i;

`ifndef SYNTHESIS
  default clocking @(posedge clk_i);
  endclocking
  default disable iff (flush_i);

  command_waits : assert property (valid_o && !ready_i |=> valid_o && $stable(command_o));
  tree_stays_queued : assert property (step_q != Passing |-> valid_i && is_tree);
  depth_matches_degree :
  assert property (step_q != Passing |-> logm_q != '0 && depth_q + logm_q == command_i.logn);
  leaves_are_not_split : assert property (step_q inside {Diagonal, Merge} |-> !leaf);
  only_leaves_are_sampled : assert property (step_q == Imaginary |-> leaf);
`endif

endmodule
