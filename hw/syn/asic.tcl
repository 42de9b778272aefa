# Yosys: maps the block onto the OSU 0.18 um cells, module by module, with the RAM as a black box.
# Arguments: the Liberty file, the output folder, and the parameters as -GName=value.
yosys -import
set parameters [lassign $argv liberty out]

read_slang -D SYNTHESIS --keep-hierarchy --blackboxed-module tercel_ram \
    --top tercel_accelerator {*}$parameters -F hw/rtl/files.f

# The two small helpers count towards the unit that holds them.
setattr -mod -set keep_hierarchy 1 * tercel_fp_round* tercel_leading_zeros* %u %d
synth -top tercel_accelerator -flatten -noabc
check -assert
select -assert-none {t:$_DLATCH*} {t:$_SR_*}

yosys rename -wire {t:$_*DFF*}
dfflibmap -liberty $liberty
abc -liberty $liberty -constr hw/syn/asic.constr -script hw/syn/asic.abc
opt_clean -purge
tee -q -o $out/area.json stat -json -liberty $liberty

setattr -mod -unset keep_hierarchy
flatten
expose -evert t:tercel_ram
splitnets -ports
opt_clean -purge
write_verilog -noattr -noexpr -simple-lhs $out/netlist.v
