//! The built-in opponent as a UCI engine. Moves are in ICCS, with ranks 0 to 9.
//!
//! It has no thread of its own for thinking: like a game's frame loop, it advances the search for a
//! moment, looks for input, and goes on.

use std::collections::VecDeque;
use std::error::Error;
use std::io::stdin;
use std::str::{FromStr, SplitWhitespace};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use qipan::xiangqi::engine::{
    Budget, MAX_LEVEL, MAX_NODES, MAX_TABLE_MIB, Options, Report, Search, State,
};
use qipan::xiangqi::{Color, Game, Settings};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SLICE: Duration = Duration::from_millis(2);
/// With a clock and no `movestogo`, the share of it that one move gets.
const MOVES_TO_PLAN_FOR: u32 = 30;

struct Engine {
    input: Receiver<String>,
    /// Commands that came during a search, and wait for its end.
    postponed: VecDeque<String>,
    game: Game,
    options: Options,
}

fn main() {
    let (sender, input) = channel();
    std::thread::spawn(move || {
        stdin().lines().map_while(|line| line.ok()).try_for_each(|line| sender.send(line))
    });
    let (postponed, game, options) = Default::default();
    let mut engine = Engine { input, postponed, game, options };
    while let Some(line) = engine.postponed.pop_front().or_else(|| engine.input.recv().ok()) {
        if line.trim() == "quit" {
            break;
        }
        if let Err(error) = engine.obey(&line) {
            println!("info string error: {error}");
        }
    }
}

impl Engine {
    fn obey(&mut self, line: &str) -> Result<()> {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("uci") => introduce(),
            Some("isready") => println!("readyok"),
            Some("ucinewgame") => self.game = Game::default(),
            Some("setoption") => self.set_option(words)?,
            Some("position") => self.game = read_position(words)?,
            Some("go") => self.go(words).inspect_err(|_| println!("bestmove (none)"))?,
            Some("stop") | None => {}
            Some(other) => return Err(format!("unknown command {other}").into()),
        }
        Ok(())
    }

    fn set_option(&mut self, mut words: SplitWhitespace) -> Result<()> {
        let name = words.nth(1).unwrap_or_default().to_lowercase();
        let value = words.nth(1);
        match name.as_str() {
            "hash" => self.options.table_mib = number(&name, value)?,
            "level" => self.options.level = number(&name, value)?,
            "seed" => self.options.seed = number(&name, value)?,
            _ => return Err(format!("unknown option {name}").into()),
        }
        Ok(())
    }

    fn go(&mut self, words: SplitWhitespace) -> Result<()> {
        let began = Instant::now();
        let is_infinite = words.clone().any(|word| word == "infinite");
        let search = Search::start(&self.game, &self.limits(words)?)?;
        let mut depth = 0;
        let report = loop {
            let report = search.advance(Budget::time(SLICE))?;
            if report.state != State::Running || report.depth > depth {
                depth = report.depth;
                print_info(&report, began.elapsed());
            }
            if report.state != State::Running {
                break report;
            }
            while let Ok(line) = self.input.try_recv() {
                self.interrupt(line, &search);
            }
        };
        // An infinite search answers only when told to, even if it has nothing more to find.
        if is_infinite && report.state == State::Finished {
            while self.input.recv().is_ok_and(|line| !self.interrupt(line, &search)) {}
        }
        println!("bestmove {}", report.best_move());
        Ok(())
    }

    /// Handles a command that comes during a search, and says whether it ends the search.
    fn interrupt(&mut self, line: String, search: &Search) -> bool {
        let stops = matches!(line.trim(), "stop" | "quit");
        if stops {
            search.cancel();
        }
        match line.trim() {
            "isready" => println!("readyok"),
            _ => self.postponed.push_back(line),
        }
        stops
    }

    fn limits(&self, mut words: SplitWhitespace) -> Result<Options> {
        let mut options = self.options.clone();
        let (mut clock, mut increment, mut moves) = (None, Duration::ZERO, MOVES_TO_PLAN_FOR);
        let is_red = self.game.side_to_move() == Color::Red;
        while let Some(name) = words.next() {
            if name == "infinite" {
                options.nodes = Some(MAX_NODES);
                continue;
            }
            let value: u32 = number(name, words.next())?;
            let time = Duration::from_millis(value.into());
            match (name, is_red) {
                ("movetime", _) => options.time = Some(time),
                ("nodes", _) => options.nodes = Some(value.into()),
                ("depth", _) => options.depth = Some(value),
                ("movestogo", _) => moves = value,
                ("wtime", true) | ("btime", false) => clock = Some(time),
                ("winc", true) | ("binc", false) => increment = time,
                ("wtime" | "btime" | "winc" | "binc", _) => {}
                _ => return Err(format!("unknown limit {name}").into()),
            }
        }
        let share = |clock: Duration| (clock / moves.max(1) + increment).min(clock / 2).max(SLICE);
        options.time = options.time.or(clock.map(share));
        Ok(options)
    }
}

fn introduce() {
    let Options { table_mib, level, seed, .. } = Options::default();
    println!("id name Qipan {}", env!("CARGO_PKG_VERSION"));
    println!("id author the Qipan project");
    println!("option name Hash type spin default {table_mib} min 1 max {MAX_TABLE_MIB}");
    println!("option name Level type spin default {level} min 1 max {MAX_LEVEL}");
    println!("option name Seed type spin default {seed} min 0 max {}", i32::MAX);
    println!("uciok");
}

fn read_position(mut words: SplitWhitespace) -> Result<Game> {
    let start: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
    let mut game = match start.as_slice() {
        ["startpos"] => Game::default(),
        ["fen", fields @ ..] => Game::from_fen(&fields.join(" "), Settings::default())?,
        _ => return Err("position needs startpos or fen".into()),
    };
    for word in words {
        game.play(game.parse_move(word)?)?;
    }
    Ok(game)
}

fn number<T: FromStr>(name: &str, word: Option<&str>) -> Result<T> {
    word.and_then(|word| word.parse().ok()).ok_or_else(|| format!("{name} needs a number").into())
}

fn print_info(report: &Report, time: Duration) {
    let Report { depth, nodes, score, .. } = report;
    let score = report.mate().map_or(format!("cp {score}"), |moves| format!("mate {moves}"));
    let line: Vec<String> = report.line().iter().map(ToString::to_string).collect();
    let (time, line) = (time.as_millis(), line.join(" "));
    println!("info depth {depth} score {score} nodes {nodes} time {time} pv {line}");
}
