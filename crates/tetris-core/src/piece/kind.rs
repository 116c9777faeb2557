//! The kinds of piece, and sets of them.

use core::fmt::{self, Write};

/// Each kind's letter. `X`, `G`, `0` and `1` are missing, because board text uses them for garbage
/// and for empty cells.
const LETTERS: &str = "IJLOSTZABCDEFHKMNPQRUVWY23456789";

macro_rules! kinds {
    ($($letter:ident)+; $($digit:ident $name:literal)+) => {
        /// A kind of piece, named by a letter or a digit.
        ///
        /// The first seven are the tetrominoes. The others have no shape until a
        /// [`PieceSet`](crate::rotation::PieceSet) gives them one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[expect(missing_docs, reason = "each letter is the piece's name")]
        pub enum Kind {
            $($letter,)+
            $(#[cfg_attr(feature = "serde", serde(rename = $name))] $digit,)+
        }

        /// Each kind's key, in eight bytes.
        const KEYS: &str = concat!($("pieces.", stringify!($letter),)+ $("pieces.", $name,)+);
        const BY_INDEX: [Kind; Kind::COUNT] = [$(Kind::$letter,)+ $(Kind::$digit,)+];
    };
}

kinds! {
    I J L O S T Z A B C D E F H K M N P Q R U V W Y;
    Two "2" Three "3" Four "4" Five "5" Six "6" Seven "7" Eight "8" Nine "9"
}

impl Kind {
    /// The seven tetrominoes in alphabetical order, so that `ALL[kind as usize] == kind`. For the
    /// kinds of a rule set, see [`Rules::kinds`](crate::Rules::kinds).
    pub const ALL: [Kind; 7] = [Kind::I, Kind::J, Kind::L, Kind::O, Kind::S, Kind::T, Kind::Z];

    /// How many kinds there are. `kind as usize` is always less than this.
    pub const COUNT: usize = 32;

    /// The upper-case letter, or the digit.
    pub const fn letter(self) -> char {
        LETTERS.as_bytes()[self as usize] as char
    }

    /// The tetromino with this letter, in upper or lower case. To look among other kinds, use
    /// [`Kinds::by_letter`].
    ///
    /// ```
    /// # use tetris_core::Kind;
    /// assert_eq!(Kind::from_letter('t'), Some(Kind::T));
    /// assert_eq!(Kind::from_letter('Q'), None);
    /// ```
    pub const fn from_letter(letter: char) -> Option<Kind> {
        Kinds::TETROMINOES.by_letter(letter)
    }

    /// The letter as text, for messages that are put together at compile time.
    pub(crate) const fn name(self) -> &'static str {
        LETTERS.split_at(self as usize).1.split_at(1).0
    }

    /// The kind's key in a rules file, such as `pieces.P`.
    pub(crate) fn key(self) -> &'static str {
        &KEYS[8 * self as usize..][..8]
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Kind {
        BY_INDEX[index % Kind::COUNT]
    }

    /// The kind as 1 to 32, which leaves 0 for "none" in packed fields.
    #[inline]
    pub(crate) const fn code(self) -> u8 {
        self as u8 + 1
    }

    #[inline]
    pub(crate) const fn from_code(code: u32) -> Option<Kind> {
        if code == 0 { None } else { Some(Self::from_index(code as usize - 1)) }
    }

    /// Reads a tetromino's [`code`](Self::code) from the low three bits.
    #[inline]
    pub(crate) const fn from_short_code(bits: u32) -> Option<Kind> {
        match bits & 7 {
            0 => None,
            code => Some(Kind::ALL[code as usize - 1]),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// Collects kinds into a string of their letters.
///
/// ```
/// # use tetris_core::Kind;
/// assert_eq!(String::from_iter([Kind::T, Kind::I]), "TI");
/// ```
#[cfg(feature = "alloc")]
impl FromIterator<Kind> for alloc::string::String {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().map(Kind::letter).collect()
    }
}

#[cfg(feature = "alloc")]
impl<'a> FromIterator<&'a Kind> for alloc::string::String {
    fn from_iter<I: IntoIterator<Item = &'a Kind>>(kinds: I) -> Self {
        kinds.into_iter().copied().collect()
    }
}

/// A set of kinds, which is also an iterator over them. It displays as their letters.
///
/// ```
/// use tetris_core::{Kind, Rules};
///
/// let kinds = Rules::pentomino().kinds();
/// assert_eq!((kinds.len(), kinds.by_letter('p'), kinds.by_letter('O')), (18, Some(Kind::P), None));
/// assert_eq!(Rules::nes().kinds().to_string(), "IJLOSTZ");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Kinds(pub(crate) u32);

impl Kinds {
    /// I, J, L, O, S, T and Z.
    pub const TETROMINOES: Self = Self(0b111_1111);
    /// All 32 kinds.
    pub const EVERY: Self = Self(u32::MAX);

    /// Whether `kind` is in the set.
    #[inline]
    pub const fn contains(self, kind: Kind) -> bool {
        self.0 >> kind as u8 & 1 != 0
    }

    /// The kind of this set with this letter, in upper or lower case.
    pub const fn by_letter(self, letter: char) -> Option<Kind> {
        let mut rest = self;
        while let Some(kind) = rest.pop() {
            if kind.letter() == letter.to_ascii_uppercase() {
                return Some(kind);
            }
        }
        None
    }

    pub(crate) const fn with(self, kind: Kind) -> Self {
        Self(self.0 | 1 << kind as u8)
    }

    /// Removes the first kind. A `const fn` loops with this, as it cannot use an iterator.
    #[inline]
    pub(crate) const fn pop(&mut self) -> Option<Kind> {
        if self.0 == 0 {
            return None;
        }
        let first = Kind::from_index(self.0.trailing_zeros() as usize);
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl Iterator for Kinds {
    type Item = Kind;

    #[inline]
    fn next(&mut self) -> Option<Kind> {
        self.pop()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Kinds {}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::default(), Self::with)
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        { *self }.try_for_each(|kind| kind.fmt(f))
    }
}

impl fmt::Debug for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
