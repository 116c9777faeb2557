//! Building a set of pieces, at compile time or at run time.

use super::picture::{Fault, Picture};
use super::{Deal, PieceSet, Table, TableError};
use crate::piece::{Kind, Kinds, Orientation};

/// A builder for a [`PieceSet`]. It remembers the first error, which [`build`](Self::build) or
/// [`try_build`](Self::try_build) then reports.
#[derive(Clone, Debug)]
#[must_use]
pub struct PieceSetBuilder {
    set: PieceSet,
    /// The kinds that this builder was given a picture of.
    drawn: Kinds,
    fault: Option<TableError>,
}

impl PieceSet {
    /// Creates a builder with no pieces.
    pub const fn builder() -> PieceSetBuilder {
        Self::EMPTY.into_builder()
    }

    /// Converts this set back into a builder, to add or replace some of its pieces.
    pub const fn into_builder(self) -> PieceSetBuilder {
        PieceSetBuilder { set: self, drawn: Kinds(0), fault: None }
    }
}

impl PieceSetBuilder {
    /// Adds the seven tetrominoes, as a rotation table draws them. A later [`piece`](Self::piece)
    /// with the letter of one replaces it.
    pub const fn tetrominoes(mut self, table: &Table) -> Self {
        self.set.draw_table(table);
        self
    }

    /// Adds a piece of 1 to 8 cells, drawn as it spawns in a square of up to 5 rows. The rows go
    /// from the top, separated by `/`. The whole square is turned for the other orientations.
    ///
    /// This fails to compile with "the picture of P in state 0: a picture must be square, with as
    /// many columns as rows":
    ///
    /// ```compile_fail,E0080
    /// # use tetris_core::{Kind, rotation::PieceSet};
    /// static MINE: PieceSet = PieceSet::builder().piece(Kind::P, ".#./###").build();
    /// ```
    pub const fn piece(self, kind: Kind, picture: &str) -> Self {
        match Picture::parse(picture) {
            Ok(picture) => self.draw(kind, picture.with_turns()),
            Err(fault) => self.fail(TableError::picture(kind, Some(Orientation::North), fault)),
        }
    }

    /// Like [`piece`](Self::piece), but with 1, 2 or 4 pictures that are not turned. The first is
    /// the spawn orientation, and the rest follow clockwise. With fewer than four, they repeat.
    pub const fn pictures(self, kind: Kind, pictures: &[&str]) -> Self {
        match read_states(kind, pictures) {
            Ok(states) => self.draw(kind, states),
            Err(error) => self.fail(error),
        }
    }

    pub(crate) const fn draw(mut self, kind: Kind, states: [Picture; 4]) -> Self {
        if self.drawn.contains(kind) {
            return self.fail(TableError::picture(kind, None, "the letter is used twice"));
        } else if let Err(error) = check_states(kind, states, false) {
            return self.fail(error);
        }
        self.drawn = self.drawn.with(kind);
        self.set.draw(kind, states);
        self
    }

    /// Sets a piece's colour, as red, green and blue.
    pub const fn colour(mut self, kind: Kind, colour: [u8; 3]) -> Self {
        self.set.colours[kind as usize] = Some(colour);
        self
    }

    /// Moves a piece's spawn position this many cells from where the rules put it. It stays inside
    /// the board.
    pub const fn spawn(mut self, kind: Kind, right: i8, up: i8) -> Self {
        self.set.spawns[kind as usize] = (right, up);
        self.set.classify();
        self
    }

    /// Sets the 1 to 255 pieces of one bag, as their letters in any order. A letter may repeat, or
    /// be left out. The uniform and history randomizers draw from the same list. Without a deal,
    /// every kind is in the bag once.
    pub const fn deal(mut self, letters: &str) -> Self {
        match read_deal(letters) {
            Ok(deal) => self.set.own_deal = Some(deal),
            Err(fault) => return self.fail(TableError::new("the deal", fault)),
        }
        self
    }

    const fn fail(mut self, error: TableError) -> Self {
        if self.fault.is_none() {
            self.fault = Some(error);
        }
        self
    }

    /// Returns the finished set.
    ///
    /// # Panics
    ///
    /// Panics if the set is invalid, naming the piece and the problem. In a `const` or `static`,
    /// this is a compile error.
    #[track_caller]
    pub const fn build(self) -> PieceSet {
        match self.try_build() {
            Ok(set) => set,
            Err(error) => error.panic(),
        }
    }

    /// Returns the finished set, or the first error found in it.
    pub const fn try_build(self) -> Result<PieceSet, TableError> {
        let Self { mut set, fault, .. } = self;
        if let Some(error) = fault {
            return Err(error);
        }
        let (mut every_kind, mut deals_each_once) = (Kinds::EVERY, true);
        while let Some(kind) = every_kind.pop() {
            let (index, is_in_set) = (kind as usize, set.kinds.contains(kind));
            let dealt = if let Some(deal) = &set.own_deal { deal[index] } else { is_in_set as u8 };
            deals_each_once &= dealt == is_in_set as u8;
            let stray = match (dealt, set.colours[index], set.spawns[index]) {
                _ if is_in_set => continue,
                (0, None, (0, 0)) => continue,
                (0, None, _) => "the spawn",
                (0, ..) => "the colour",
                _ => "the deal",
            };
            return Err(TableError::of_piece(stray, kind, "the set has no such piece"));
        }
        if set.kinds.0 == 0 {
            return Err(TableError::new("the piece set", "it must have at least one piece"));
        } else if deals_each_once {
            set.own_deal = None;
        }
        Ok(set)
    }
}

/// Counts the letters of a deal.
pub(crate) const fn read_deal(letters: &str) -> Result<Deal, Fault> {
    let (mut deal, mut total, mut rest) = ([0u8; Kind::COUNT], 0, letters.as_bytes());
    while let [letter, later @ ..] = rest {
        rest = later;
        match Kinds::EVERY.by_letter(*letter as char) {
            Some(kind) => deal[kind as usize] = deal[kind as usize].saturating_add(1),
            None if letter.is_ascii_whitespace() => continue,
            None => return Err("it must be the letters of pieces, which are never X, G, 0 or 1"),
        }
        total += 1;
    }
    if matches!(total, 1..=255usize) { Ok(deal) } else { Err("it must name 1 to 255 pieces") }
}

/// Parses one kind's 1, 2 or 4 pictures, and repeats them to make four.
pub(crate) const fn read_states(kind: Kind, texts: &[&str]) -> Result<[Picture; 4], TableError> {
    if let Err(fault) = Picture::check_count(texts.len()) {
        return Err(TableError::picture(kind, None, fault));
    }
    let (mut states, mut turns) = ([Picture::empty(1); 4], 0);
    while turns < 4 {
        states[turns] = match Picture::parse(texts[turns % texts.len()]) {
            Ok(picture) => picture,
            Err(fault) => {
                return Err(TableError::picture(kind, Some(Orientation::ALL[turns]), fault));
            }
        };
        turns += 1;
    }
    Ok(states)
}

/// Checks that four pictures show one piece, which may have to be the tetromino of its letter.
pub(crate) const fn check_states(
    kind: Kind,
    states: [Picture; 4],
    must_be_tetromino: bool,
) -> Result<(), TableError> {
    let mut turns = 0;
    while turns < 4 {
        let state = states[turns];
        let checked =
            if must_be_tetromino { state.check_tetromino(kind) } else { state.check_piece() };
        let fault = match checked {
            Err(fault) => fault,
            Ok(()) if state.size != states[0].size => "all pictures of a piece must have one size",
            Ok(()) if !state.is_a_turn_of(states[0]) => {
                "the cells must be those of state 0, turned"
            }
            Ok(()) => {
                turns += 1;
                continue;
            }
        };
        return Err(TableError::picture(kind, Some(Orientation::ALL[turns]), fault));
    }
    Ok(())
}
