//! Finds the source files that hold the exports.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

/// A module and the `pub(crate)` ones below it, in the order of their declarations.
pub fn export_modules(path: &Path) -> Result<Vec<Source>> {
    let text = fs::read_to_string(path)?;
    let mut below = Vec::new();
    for name in
        text.lines().filter_map(|line| line.strip_prefix("pub(crate) mod ")?.strip_suffix(';'))
    {
        let file = path.with_file_name(format!("{name}.rs"));
        let file = if file.exists() { file } else { path.with_file_name(name).join("mod.rs") };
        below.extend(export_modules(&file)?);
    }
    below.insert(0, Source { path: path.to_owned(), text });
    Ok(below)
}
