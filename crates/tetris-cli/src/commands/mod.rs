//! The commands that need no screen.

pub mod perft;
pub mod rules;
pub mod run;
mod state;

use std::io::{self, Write};

use tetris_app::Failure;

/// Writes a result to stdout. Unlike `print!`, it survives a closed pipe.
fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    print(&(serde_json::to_string(value).map_err(io::Error::from)? + "\n"))
}

/// Writes a line to stderr. Unlike `eprintln!`, it survives a closed one.
fn note(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}
