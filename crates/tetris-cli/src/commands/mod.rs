//! The commands that need no screen.

pub mod bots;
pub mod cover;
pub mod find;
pub mod fumen;
pub mod help;
pub mod matches;
pub mod pc;
pub mod perft;
mod players;
pub mod queues;
pub mod rules;
pub mod run;
pub mod scores;
pub mod sim;
mod state;
mod study;
mod unplayed;
pub mod verify;

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use tetris_app::launch::Failure;
use tetris_app::library::RecordFile;
use tetris_formats::Replay;
use tetris_formats::text::is_printable;

/// Writes a result to stdout.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut out = Output(io::stdout().lock());
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

/// Stdout or stderr, which discards the output once its pipe has closed. The command then runs to
/// its end, so `| head` changes neither its exit status nor the files that it writes.
struct Output<W>(W);

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| unless_closed(error).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(unless_closed)
    }
}

fn unless_closed(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}

fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    print(&(to_json(value)? + "\n"))
}

/// Serialises to JSON and escapes every unprintable character. JSON allows some control characters
/// unescaped, and a terminal would act on them.
fn to_json(value: &impl serde::Serialize) -> io::Result<String> {
    let json = serde_json::to_string(value)?;
    if json.bytes().all(|byte| byte < 0x7f) {
        return Ok(json);
    }
    let safe = |letter| {
        if is_printable(letter) {
            String::from(letter)
        } else {
            format!("\\u{:04x}", u32::from(letter))
        }
    };
    Ok(json.chars().map(safe).collect())
}

/// Writes a line to stderr. Unlike `eprintln!`, this does not panic if stderr is closed.
pub fn note(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Writes each warning to stderr.
pub fn warn(warnings: impl IntoIterator<Item: Display>) {
    warnings.into_iter().for_each(|warning| note(&format!("warning: {warning}")));
}

/// Writes the file of `--record`, and says so if the file keeps its earlier game instead.
fn record(file: &RecordFile, replay: &Replay) -> Result<(), Failure> {
    warn(file.write_or_warn(replay)?);
    Ok(())
}

/// Creates a progress bar, which is drawn on stderr if that is a terminal.
fn progress_bar(steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent}% {eta} left").expect("a valid template");
    ProgressBar::new(steps).with_style(style)
}
