# The report's style sheet and script are among the files that the program finds in share/.
$(BUILD)/stackbench: | $(BUILD)/share/page
$(BUILD)/share/page: | $(BUILD)/share
	@ln -sfnr bench/plot/page $@
