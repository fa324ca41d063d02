# Tests written in C, against the real shared library.
.PHONY: test-c

test: test-c

test-c: target/test-c
	$(CC) -std=c99 $(C_WARNINGS) -Wstrict-prototypes -fsyntax-only -x c include/qipan.h
	$(CXX) -std=c++17 $(C_WARNINGS) -Wold-style-cast -fsyntax-only -x c++ include/qipan.h
	tests/c/exports.sh target/release/libqipan.so
	target/test-c

target/test-c: $(wildcard tests/c/*.[ch]) include/qipan.h | library
	$(CC) -std=c99 $(C_WARNINGS) -Iinclude -pthread $(filter %.c,$^) $(LINK_QIPAN) -o $@
