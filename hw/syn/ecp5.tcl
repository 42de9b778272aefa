# Yosys: maps the block, RAM included, onto a Lattice ECP5. Argument: the output folder.
yosys -import
lassign $argv out

read_slang -D SYNTHESIS --top tercel_accelerator -F hw/rtl/files.f
synth_ecp5 -top tercel_accelerator -json $out/ecp5.json
