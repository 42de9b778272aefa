# Yosys: maps the block, RAM included, onto a Lattice ECP5. Arguments: the output folder, and the
# parameters as -GName=value.
yosys -import
set parameters [lassign $argv out]

read_slang -D SYNTHESIS --top tercel_accelerator {*}$parameters -F hw/rtl/files.f
synth_ecp5 -top tercel_accelerator -json $out/ecp5.json
