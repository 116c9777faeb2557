//! Which pieces a perfect clear must leave, in the notation of PC-Saves-Get: `T`, `T||I`, `^S`.

use regex_lite::Regex;
use tetris_core::{Kind, Kinds};

use super::Pattern;
use super::reader::{Chain, Reader};
use crate::FormatError;
use crate::text::excerpt;

/// The order in which a regular expression sees the pieces of a save.
const ORDER: [Kind; 7] = [Kind::T, Kind::I, Kind::L, Kind::J, Kind::S, Kind::Z, Kind::O];

/// A test of a queue's saves. A *save* is what one clear leaves for the next: the piece that it does
/// not use, and the rest of the last bag.
///
/// | Text | Holds if |
/// |---|---|
/// | `T`, `LJ` | Some save has these pieces |
/// | `/^T.O/` | Some save, written in the order TILJSZO, matches this regular expression |
/// | `^S` | Some save fails the test that follows |
/// | `!S` | The test that follows does not hold: no save has an S |
/// | `T&&I`, `T\|\|I`, `( )` | Both hold; either holds; a group |
///
/// ```
/// use tetris_core::Kind::{I, J, L, O, T};
/// use tetris_formats::{Pattern, Saves};
///
/// let (saves, pattern) = (Saves::parse("TS")?, Pattern::parse("*p4")?);
/// // The S is still in the bag.
/// assert!(saves.accepts(Some(&pattern), &[T, I, L, J], &[Some(T)]));
/// assert!(!saves.accepts(Some(&pattern), &[O, I, L, T], &[Some(O), Some(I)]));
/// # Ok::<(), tetris_formats::FormatError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Saves(Chain<Test>);

#[derive(Clone, Debug)]
enum Test {
    Has(Vec<Kind>),
    Matches(Regex),
    Avoids(Box<Test>),
    Not(Box<Test>),
    Group(Saves),
}

impl Saves {
    /// Reads a test. `&&` and `||` cannot be mixed without parentheses, as tools rank them differently.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        let mut reader =
            Reader::new(text.trim().trim_matches(['"', '\'', '`']), Kinds::TETROMINOES);
        match (Self::read(&mut reader).map_err(FormatError::new)?, reader.rest()) {
            (saves, "") => Ok(saves),
            (_, rest) => {
                Err(FormatError::new(format!("`{}` needs && or || before it", excerpt(rest))))
            }
        }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, String> {
        match reader.chain(Test::read)? {
            chain if chain.mixes_and_with_or() => {
                Err("put parentheses around the && or the ||".to_owned())
            }
            chain => Ok(Self(chain)),
        }
    }

    /// Whether a queue's saves pass. `queue` is the part of one of `pattern`'s queues that the clear
    /// can use. `left_over` has the unused piece of each clear, or `None` if it uses them all.
    pub fn accepts(
        &self,
        pattern: Option<&Pattern>,
        queue: &[Kind],
        left_over: &[Option<Kind>],
    ) -> bool {
        let rest = pattern.map(|pattern| pattern.rest_of_bag(queue)).unwrap_or_default();
        let save = |unused: &Option<Kind>| {
            let mut save = [unused.as_slice(), &rest].concat();
            save.sort_by_key(|kind| ORDER.iter().position(|each| each == kind));
            save
        };
        self.holds(&Vec::from_iter(left_over.iter().map(save)))
    }

    fn holds(&self, saves: &[Vec<Kind>]) -> bool {
        self.0.holds(|test| test.holds(saves))
    }
}

impl Test {
    fn read(reader: &mut Reader<'_>) -> Result<Self, String> {
        if reader.take("!") {
            Ok(Self::Not(Box::new(reader.nested(Self::read)?)))
        } else if reader.take("^") {
            Ok(Self::Avoids(Box::new(reader.nested(Self::read)?)))
        } else if reader.take("(") {
            let group = reader.nested(Saves::read)?;
            reader.close("(", ")").map(|()| Self::Group(group))
        } else if reader.take("/") {
            reader.regex().map(Self::Matches)
        } else {
            let pieces = Vec::from_iter(std::iter::from_fn(|| reader.take_kind()).take(64));
            if pieces.is_empty() {
                Err(reader.not_a_piece(", as in T||I"))
            } else {
                Ok(Self::Has(pieces))
            }
        }
    }

    fn holds(&self, saves: &[Vec<Kind>]) -> bool {
        let count = |pieces: &[Kind], kind| pieces.iter().filter(|&&each| each == kind).count();
        match self {
            Self::Has(pieces) => saves
                .iter()
                .any(|save| ORDER.into_iter().all(|kind| count(save, kind) >= count(pieces, kind))),
            Self::Matches(regex) => {
                saves.iter().any(|save| regex.is_match(&String::from_iter(save)))
            }
            Self::Avoids(test) => saves.chunks(1).any(|save| !test.holds(save)),
            Self::Not(test) => !test.holds(saves),
            Self::Group(group) => group.holds(saves),
        }
    }
}
