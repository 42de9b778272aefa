# OpenSTA: the longest path of the mapped netlist, with an ideal clock and no wire load. The bus
# and the RAM are ports, with no delay of their own.
read_liberty $::env(LIBERTY)
read_verilog $::env(NETLIST)
link_design tercel_accelerator
set period 100
puts "period $period"
create_clock -name clock -period $period [get_ports clk_i]
set_input_delay -clock clock 0 [delete_from_list [all_inputs] [get_ports clk_i]]
set_output_delay -clock clock 0 [all_outputs]
set_false_path -to [get_ports *u_ram.clk_i]
report_checks -path_delay max -path_group clock -group_count 1 -digits 3
