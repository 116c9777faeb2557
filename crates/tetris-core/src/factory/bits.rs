//! Unbiased random numbers from ChaCha8's raw output. `rand`'s samplers are avoided because their
//! results can change between releases.

use super::chacha;

/// What the random numbers are for. Each purpose gets its own ChaCha key from the same seed.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Pieces,
    Garbage,
    Reseeding,
}

/// Stores only the seed and the position in its stream, to save RAM. The generator, which is 15
/// times the size, is rebuilt for each 64-bit word. The struct is packed to avoid padding in a
/// small engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub(crate) struct Bits {
    pub seed: u64,
    /// The unread bits of the current word, with a sentinel 1 bit above them.
    pub pool: u64,
    pub words_read: u32,
}

impl Bits {
    pub const fn new(seed: u64) -> Self {
        Self { seed, pool: 1, words_read: 0 }
    }

    /// The bits for a game that is reseeded. They differ from those of [`new`](Self::new), so that
    /// reseeding a game with its own seed does not deal its true pieces.
    pub fn reseeded(seed: u64) -> Self {
        Self::new(chacha::word(seed, Stream::Reseeding as u8, 0))
    }

    /// Returns a uniform number in `0..bound`. Reads the fewest bits that cover the range, and
    /// retries if the result is too large.
    #[inline]
    pub fn below(&mut self, stream: Stream, bound: u8) -> u8 {
        loop {
            match self.below_from_pool(bound) {
                Some(draw) => return draw,
                None => self.refill(stream),
            }
        }
    }

    /// Like [`below`](Self::below), but returns `None` if the pool must be refilled first.
    #[inline(always)]
    pub fn below_from_pool(&mut self, bound: u8) -> Option<u8> {
        let bits = (2 * u32::from(bound) - 1).ilog2();
        while self.pool >> bits != 0 {
            let draw = (self.pool as u32 & ((1 << bits) - 1)) as u8;
            self.pool >>= bits;
            if draw < bound {
                return Some(draw);
            }
        }
        None
    }

    #[cold]
    #[inline(never)]
    pub fn refill(&mut self, stream: Stream) {
        self.pool = chacha::word(self.seed, stream as u8, self.words_read) | 1 << 63;
        self.words_read = self.words_read.wrapping_add(1);
    }
}
