//! Why a command could not do its job.

use std::fmt;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use tetris_core::SetupError;
use tetris_formats::text::printable;

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// A bad flag or flag value.
    Usage(String),
    /// A bad file or a failed check.
    Fault(String),
    /// Nobody is reading the output any more.
    ClosedPipe,
}

impl Failure {
    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Fault(format!("{}: {cause}", path.display()))
    }

    /// Converts clap's error to one line, without its usage text.
    pub fn from_clap(error: &clap::Error) -> Self {
        let text = error.to_string();
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let complaint =
            lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let line = complaint.collect::<Vec<_>>().join(" ").replace(" tip: ", "; ");
        Self::Usage(line.trim_start_matches("error: ").to_owned())
    }

    /// Prints one line on stderr, and gives the exit status.
    pub fn report(&self) -> ExitCode {
        let (message, status) = match self {
            Self::Usage(message) => (message, 2),
            Self::Fault(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        // Not `eprintln`, which panics if stderr has gone.
        _ = io::Write::write_all(
            &mut io::stderr(),
            format!("error: {}\n", printable(message)).as_bytes(),
        );
        ExitCode::from(status)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(message) | Self::Fault(message) => f.write_str(message),
            Self::ClosedPipe => f.write_str("the pipe is closed"),
        }
    }
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        Self::Fault(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Fault(error.to_string()),
        }
    }
}
