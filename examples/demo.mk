# `make demo`, or `make demo MAP=den312d.map` for a Moving AI map.
.PHONY: demo test-demo

demo: target/demo
	@target/demo $(if $(MAP),"$(MAP)")

target/demo: $(wildcard examples/demo/*) include/qipan.h | library
	$(CC) -std=c99 $(C_WARNINGS) -Iinclude $(filter %.c,$^) $(LINK_QIPAN) -o $@

test: test-demo

test-demo: target/demo
	tests/demo.sh target/demo
