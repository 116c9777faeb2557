//! `tetris queues`.

use std::io::{self, BufWriter, Write};

use tetris_app::launch::{Failure, load_pattern};
use tetris_core::Kinds;
use tetris_search::Queues;

use super::study::{PATTERNS, refusal};

#[derive(Debug, clap::Args)]
#[command(after_help = format!("{PATTERNS}\n\nExample:\n  tetris queues '[TISZ]!{{S<Z}}'"))]
pub struct Arguments {
    /// The pattern, or a file of patterns
    #[arg(value_name = "PATTERN|FILE")]
    pattern: String,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { pattern, json }: &Arguments) -> Result<(), Failure> {
    let pattern = load_pattern("the pattern", pattern, Kinds::TETROMINOES)?;
    let queues = Queues::of(pattern.branches()).map_err(refusal)?;
    // Print one queue at a time, because there can be millions.
    let mut out = BufWriter::new(io::stdout().lock());
    for (index, queue) in queues.iter().map(String::from_iter).enumerate() {
        match (json, index) {
            (true, 0) => write!(out, "{{\"total\":{},\"queues\":[\"{queue}\"", queues.count())?,
            (true, _) => write!(out, ",\"{queue}\"")?,
            (false, _) => writeln!(out, "{queue}")?,
        }
    }
    if *json {
        writeln!(out, "]}}")?;
    }
    Ok(out.flush()?)
}
