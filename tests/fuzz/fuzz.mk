# Coverage-guided fuzzing. It is slow and not repeatable, so it is no part of `make test`.
# Corpora and failing inputs go to target/fuzz.

FUZZ_SECONDS ?= 600
FUZZ_RUNS := $(addprefix fuzz-,fen move_text pgn calls)
FUZZ_DIR := $(abspath target/fuzz)
CARGO_FUZZ := $(QIPAN_TOOLS)/cargo-fuzz/bin/cargo-fuzz

.PHONY: fuzz lint-fuzz $(FUZZ_RUNS)
lint: lint-fuzz

fuzz: $(FUZZ_RUNS)

$(FUZZ_RUNS): fuzz-%: $(CARGO_FUZZ)
	@mkdir -p $(FUZZ_DIR)/corpus/$*
	RUSTC_BOOTSTRAP=1 $(CARGO_FUZZ) run --fuzz-dir tests/fuzz --target-dir $(FUZZ_DIR) \
		--codegen-units 16 $* $(FUZZ_DIR)/corpus/$* $(wildcard tests/fuzz/seeds/$*) -- \
		-max_total_time=$(FUZZ_SECONDS) -timeout=60 -print_final_stats=1 \
		-artifact_prefix=$(FUZZ_DIR)/$*- \
		$(if $(filter calls,$*),-len_control=0,-dict=tests/fuzz/words.dict)

$(CARGO_FUZZ):
	cargo install --locked cargo-fuzz --version 0.13.2 --root $(QIPAN_TOOLS)/cargo-fuzz

lint-fuzz:
	cargo fmt --manifest-path tests/fuzz/Cargo.toml --check
	cargo clippy --locked --manifest-path tests/fuzz/Cargo.toml --target-dir target -- -D warnings
