# Qipan never takes its host down. `make test-rust` runs the plain forms of the Rust tests too.
.PHONY: test-hardening test-asan test-valgrind

test: test-asan test-valgrind

test-hardening: test-asan test-valgrind
	cargo test --locked --lib --test hardening --test scarcity

# Naming the target keeps the sanitizer out of build scripts.
test-asan:
	RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address cargo test --locked --test hardening \
		--target host-tuple --target-dir target/asan -- sequences kernels threads

test-valgrind: target/test-c
	@if command -v valgrind >/dev/null; then \
		valgrind --quiet --error-exitcode=9 --leak-check=full target/test-c; \
	else tests/skip.sh "the C tests under valgrind" "it is not installed"; fi
