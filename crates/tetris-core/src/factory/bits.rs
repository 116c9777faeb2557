//! Unbiased draws from ChaCha8's raw words, which unlike `rand`'s samplers never change.

use super::chacha;

/// Which use a seed is put to. Each gets a key of its own.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Pieces,
    Garbage,
}

/// Stores only the seed and the position in its stream, to save RAM. The generator, which is 15
/// times the size, is made anew for each word. Packing avoids padding in a small engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[repr(Rust, packed(4))]
pub(super) struct Bits {
    seed: u64,
    /// The unread bits of the present word, below a 1 that marks their end.
    pool: u64,
    words_read: u32,
}

impl Bits {
    pub const fn new(seed: u64) -> Self {
        Self { seed, pool: 1, words_read: 0 }
    }

    /// A number in `0..bound`: the fewest bits that can hold it, drawn again if too large.
    #[inline]
    pub fn below(&mut self, stream: Stream, bound: u8) -> u8 {
        let bits = (2 * u32::from(bound) - 1).ilog2();
        loop {
            if self.pool >> bits == 0 {
                self.refill(stream);
            }
            let draw = (self.pool as u32 & ((1 << bits) - 1)) as u8;
            self.pool >>= bits;
            if draw < bound {
                return draw;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self, stream: Stream) {
        self.pool = chacha::word(self.seed, stream as u8, self.words_read) | 1 << 63;
        self.words_read = self.words_read.wrapping_add(1);
    }
}
