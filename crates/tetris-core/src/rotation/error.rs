//! The error for an invalid table. Its message can also be produced at compile time.

use core::fmt;

use crate::piece::{Kind, Orientation};

/// Why a piece picture or another custom table is invalid. The message names the table, the piece
/// if there is one, and what would be accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableError {
    table: &'static str,
    piece: Option<Kind>,
    state: Option<Orientation>,
    fault: &'static str,
}

impl TableError {
    pub(crate) const fn new(table: &'static str, fault: &'static str) -> Self {
        Self { table, piece: None, state: None, fault }
    }

    pub(crate) const fn picture(
        piece: Kind,
        state: Option<Orientation>,
        fault: &'static str,
    ) -> Self {
        Self { table: "the picture", piece: Some(piece), state, fault }
    }

    pub(crate) const fn of_piece(table: &'static str, piece: Kind, fault: &'static str) -> Self {
        Self { table, piece: Some(piece), state: None, fault }
    }

    pub(crate) const fn kicks(piece: Kind, from: Orientation, fault: &'static str) -> Self {
        Self { table: "the kicks", piece: Some(piece), state: Some(from), fault }
    }

    /// The piece that the error concerns, if any.
    pub const fn piece(&self) -> Option<Kind> {
        self.piece
    }

    /// The message, in parts to be joined.
    const fn words(&self) -> [&'static str; 7] {
        let (of, piece) = match self.piece {
            Some(kind) => (" of ", kind.name()),
            None => ("", ""),
        };
        let (in_state, state) = match self.state {
            Some(state) => (" in state ", state.symbol()),
            None => ("", ""),
        };
        [self.table, of, piece, in_state, state, ": ", self.fault]
    }

    /// Panics with the message. A `const fn` cannot format, so the parts are joined by hand.
    #[track_caller]
    pub(crate) const fn panic(self) -> ! {
        let (words, mut bytes, mut length, mut index) = (self.words(), [0; 160], 0, 0);
        while index < words.len() {
            let word = words[index].as_bytes();
            bytes.split_at_mut(length).1.split_at_mut(word.len()).0.copy_from_slice(word);
            (length, index) = (length + word.len(), index + 1);
        }
        match str::from_utf8(bytes.split_at(length).0) {
            Ok(message) => panic!("{}", message),
            Err(_) => unreachable!(),
        }
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words().iter().try_for_each(|word| f.write_str(word))
    }
}

impl core::error::Error for TableError {}
