//! Timing and reporting that the benchmarks share.

use std::time::{Duration, Instant};

/// A shared machine is slow for seconds at a time, and each side needs a round outside such a spell.
const ROUNDS_FOR: Duration = Duration::from_secs(5);
const LEAST_ROUNDS: u32 = 5;

/// Whether the command line asks for this row: `cargo bench -- danger` runs those with that word.
pub fn wanted(work: &str) -> bool {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    filter.is_none_or(|filter| work.contains(&filter))
}

/// The fastest round of each. They take turns, so that a busy machine slows both alike.
pub fn race<const N: usize>(mut runners: [&mut dyn FnMut(); N]) -> [Duration; N] {
    let mut fastest = [Duration::MAX; N];
    let (began, mut rounds) = (Instant::now(), 0);
    while rounds < LEAST_ROUNDS || began.elapsed() < ROUNDS_FOR {
        for (run, fastest) in runners.iter_mut().zip(&mut fastest) {
            let start = Instant::now();
            run();
            *fastest = start.elapsed().min(*fastest);
        }
        rounds += 1;
    }
    fastest
}

/// Prints a row: our time, the peer's, their ratio and whether it meets the target.
pub fn report(work: &str, ours: Duration, peer: Duration, target: f64) {
    let ratio = peer.as_secs_f64() / ours.as_secs_f64();
    let verdict = if ratio >= target { "met" } else { "MISSED" };
    println!("{work:<52} {ours:>9.2?}  peer {peer:>9.2?}  {ratio:>5.1}x  {target}x {verdict}");
}
