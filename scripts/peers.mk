# Comparisons with other emulators and compilers; `scripts/setup peers` installs them.
# ARGS go to the script, as in `make speed ARGS="cores --cpu 8051"`.
.PHONY: proof speed findings

proof speed findings: all
	STACKBENCH=$(BUILD)/stackbench scripts/$@ $(ARGS)
