# Outside test data and the conformance suites. What needs them is skipped, by name, without them.
export QIPAN_SHARED ?= $(abspath ../shared)
# Where toolchains that are not on PATH get installed.
export QIPAN_TOOLS ?= $(abspath target/tools)

C_WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
LINK_QIPAN := -Ltarget/release -lqipan -Wl,-rpath,$(abspath target/release)

.PHONY: library generate test lint bench test-rust test-generated lint-rust bench-rust

library:
	cargo build --release --locked

generate:
	cargo run --quiet --locked -p qipan-generate

test: test-rust test-generated
lint: lint-rust
bench: bench-rust

test-rust:
	cargo test --locked

test-generated:
	cargo run --quiet --locked -p qipan-generate -- --check

lint-rust:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --no-default-features -- -D warnings

bench-rust:
	cargo bench --locked --bench '*'

# Each part adds its own targets to `test`, `lint` and `bench`.
include $(wildcard bindings/*/*.mk examples/*.mk tests/*.mk tests/*/*.mk)
