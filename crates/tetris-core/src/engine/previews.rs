//! The queue of next pieces.

use crate::array::Array;
use crate::piece::Kind;
use crate::rules::MAX_PREVIEWS;

/// Up to eight kinds, as one hex digit of a `Kind::code` each. The next piece is in the lowest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Previews<High = [u32; 1]> {
    low_digits: u32,
    /// Room for each code's second digit, which a tetromino does not need.
    high_digits: High,
}

impl<High: Array<u32>> Previews<High> {
    pub fn of(kinds: impl IntoIterator<Item = Kind>) -> Self {
        let mut previews = Self { low_digits: 0, high_digits: Array::filled(0) };
        (0..MAX_PREVIEWS).zip(kinds).for_each(|(place, kind)| previews.put(place, kind));
        previews
    }

    #[inline(always)]
    fn high(&self) -> u32 {
        self.high_digits.value().map_or(0, |&digits| digits)
    }

    #[inline]
    pub fn len(&self) -> u8 {
        (u32::BITS - (self.low_digits | self.high()).leading_zeros()).div_ceil(4) as u8
    }

    /// Puts a kind in the first free place, which the caller knows.
    #[inline]
    pub fn put(&mut self, place: u8, kind: Kind) {
        let (code, place) = (u32::from(kind.code()), 4 * place);
        match self.high_digits.value_mut() {
            Some(high) if code > 15 => {
                core::hint::cold_path();
                *high |= code >> 4 << place;
                self.low_digits |= (code & 15) << place;
            }
            _ => self.low_digits |= code << place,
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Kind> {
        let low = self.low_digits;
        self.low_digits >>= 4;
        let Some(high) = self.high_digits.value_mut() else { return Kind::from_short_code(low) };
        let code = (*high & 15) << 4 | low & 15;
        *high >>= 4;
        Kind::from_code(code)
    }

    /// The same queue, with room for any kind.
    #[inline(always)]
    pub fn widened(&self) -> Previews {
        Previews { low_digits: self.low_digits, high_digits: [self.high()] }
    }
}

impl Previews {
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Kind> + Clone {
        core::iter::from_fn(move || self.pop())
    }
}
