//! Set-ups as players share them: a fumen with a piece on each page, or a drawing in colours.

use tetris_core::{Piece, Rules, Stack};

use super::many::{MAX_BOARDS, too_many};
use super::{PastedBoard, check_fumen_suits};
use crate::fumen::{self, Page};
use crate::{FormatError, share};

/// A set-up that was read from text. `tetris_search::Plan::of` takes its stack and moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline {
    /// The starting board or, if there are no moves, a drawing of the whole set-up.
    pub stack: Stack,
    /// The pieces where they lock, each after the clears that the earlier ones made.
    pub moves: Vec<Piece>,
    /// The comment of the set-up's first page. It may contain control characters.
    pub comment: String,
}

impl Outline {
    /// Reads every set-up in a text: rows of letters, or any number of fumens.
    ///
    /// A fumen's pages are one set-up for as long as each locks a piece on what the page before left.
    /// Any other page starts a new set-up, and one without a piece is a drawing.
    pub fn read_each(text: &str, rules: &Rules) -> Result<Vec<Self>, FormatError> {
        if !PastedBoard::is_fumen(text, rules.width) {
            let stack = PastedBoard::read_for(text, rules)?.stack;
            return Ok(vec![Self { stack, moves: Vec::new(), comment: String::new() }]);
        }
        check_fumen_suits(rules)?;
        let mut outlines = Vec::<Self>::new();
        for pages in fumen::decode_each(text)? {
            let mut previous: Option<Page> = None;
            for page in pages {
                let goes_on = previous.is_some_and(|previous| page.follows(&previous));
                match outlines.last_mut().filter(|last| goes_on && !last.moves.is_empty()) {
                    Some(last) => last.moves.extend(page.piece().filter(|_| page.locks())),
                    None => {
                        // A page without a piece, just before, was only the board that the moves start from.
                        outlines.pop_if(|last| {
                            goes_on && page.piece().is_some() && last.moves.is_empty()
                        });
                        let moves = Vec::from_iter(page.piece().filter(|_| page.locks()));
                        outlines.push(Self {
                            stack: page.stack(),
                            moves,
                            comment: share::without_figures(page.comment()).to_owned(),
                        });
                    }
                }
                if outlines.len() > MAX_BOARDS {
                    return Err(too_many());
                }
                previous = Some(page);
            }
        }
        Ok(outlines)
    }
}
