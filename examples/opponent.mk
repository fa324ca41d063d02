# Matches and tuning for the built-in opponent. They take many minutes, so `test` runs none of them.
FAIRY_STOCKFISH ?= /usr/games/fairy-stockfish
GAMES ?= 200
MOVETIME ?= 50
TUNING_SEED ?= 0
TUNING_GAMES ?= 3000
TUNING_NODES ?= 3000

OPPONENT_TOOLS := target/release/examples

.PHONY: opponent-tools match match-levels tune

opponent-tools:
	cargo build --release --locked --example uci --example match

match: opponent-tools
	$(OPPONENT_TOOLS)/match fairy $(GAMES) $(OPPONENT_TOOLS)/uci $(FAIRY_STOCKFISH) 'movetime $(MOVETIME)'

match-levels: opponent-tools
	$(OPPONENT_TOOLS)/match levels $(GAMES) $(OPPONENT_TOOLS)/uci $(LEVELS)

tune:
	cargo build --release --locked --example tune
	$(OPPONENT_TOOLS)/tune play $(TUNING_SEED) $(TUNING_GAMES) $(TUNING_NODES) > target/tuning-samples.txt
	$(OPPONENT_TOOLS)/tune fit src/xiangqi/engine/evaluation/weights.rs < target/tuning-samples.txt
