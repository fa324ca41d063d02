//! Fails a test that would otherwise never end.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Hundreds of times what any such test takes.
const NEVER: Duration = Duration::from_secs(600);

pub fn must_end(test: fn()) {
    let (running, ended) = mpsc::channel::<()>();
    let test = thread::spawn(move || {
        let _running = running;
        test();
    });
    assert_eq!(ended.recv_timeout(NEVER), Err(RecvTimeoutError::Disconnected), "it is stuck");
    test.join().unwrap_or_else(|panic| resume_unwind(panic));
}
