//! Writes the files that are generated from `src/ffi/`. With `--check`, fails if one is stale.

mod csharp;
mod header;
mod sources;

use std::error::Error;
use std::fs;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let check = std::env::args().any(|argument| argument == "--check");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let sources = sources::export_modules(&root.join("src/ffi/mod.rs"))?;
    let outputs =
        [(header::PATH, header::generate(&sources)?), (csharp::PATH, csharp::generate(&sources)?)];
    for (name, text) in outputs {
        let path = root.join(name);
        if fs::read_to_string(&path).is_ok_and(|old| old == text) {
            continue;
        }
        if check {
            return Err(format!("{name} is stale: run `make generate`").into());
        }
        fs::write(path, text)?;
    }
    Ok(())
}
