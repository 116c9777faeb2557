//! The queue of next pieces.

use crate::piece::Kind;
use crate::rules::MAX_PREVIEWS;

/// Up to eight kinds, packed as one 4-bit `Kind::code` each. The next piece is in the lowest bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Previews(u32);

impl Previews {
    pub fn of(kinds: impl IntoIterator<Item = Kind>) -> Self {
        let mut previews = Self::default();
        kinds.into_iter().take(MAX_PREVIEWS.into()).for_each(|kind| previews.push(kind));
        previews
    }

    #[inline]
    pub fn len(self) -> u8 {
        (u32::BITS - self.0.leading_zeros()).div_ceil(4) as u8
    }

    #[inline]
    pub fn push(&mut self, kind: Kind) {
        self.0 |= u32::from(kind.code()) << (4 * self.len());
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Kind> {
        let kind = Kind::from_code(self.0);
        self.0 >>= 4;
        kind
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Kind> + Clone {
        core::iter::from_fn(move || self.pop())
    }
}
