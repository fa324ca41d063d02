.PHONY: test-uci

test: test-uci

test-uci:
	cargo build --locked --example uci --example match
	tests/engine/uci.sh target/debug/examples
