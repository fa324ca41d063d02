# The released C ABI. Entries may be added, and none may change or go.
.PHONY: test-abi baseline-abi

test: test-abi

# The baseline's functions are the header's, and so the library's symbols.
test-abi: library
	tests/abi/check.sh include/qipan.h
	tests/c/exports.sh target/release/libqipan.so
	tests/abi/test-check.sh

# Records additions. It refuses a break, as the test does.
baseline-abi:
	tests/abi/check.sh include/qipan.h
	tests/abi/describe.sh include/qipan.h > tests/abi/baseline.txt
