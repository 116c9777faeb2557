//! The error of every text format.

use std::fmt;

/// Why a text cannot be read or written. Its message is one line, and holds no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    line: Option<usize>,
    message: String,
}

impl FormatError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { line: None, message: crate::text::printable(&message.to_string()) }
    }

    pub(crate) fn on_line(line: usize, message: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    /// The line that has the error, counting from 1, if known.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for FormatError {}
