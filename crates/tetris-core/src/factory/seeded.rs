//! The randomizers that draw from ChaCha8.

use super::PieceFactory;
use super::bits::{Bits, Stream};
use crate::piece::Kind;
use crate::rules::Rules;
use crate::sim::HAS_FAST_PATHS;

fn any_kind(bits: &mut Bits) -> Kind {
    Kind::ALL[usize::from(bits.below(Stream::Pieces, 7))]
}

/// Every piece is equally likely, whatever came before.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Uniform(pub(crate) Bits);

impl Uniform {
    /// Creates the randomizer from a seed.
    pub const fn new(seed: u64) -> Self {
        Self(Bits::new(seed))
    }
}

impl PieceFactory for Uniform {
    #[inline]
    fn next_piece(&mut self) -> Option<Kind> {
        Some(any_kind(&mut self.0))
    }

    fn reseed(&mut self, seed: u64) {
        self.0 = Bits::reseeded(seed);
    }
}

/// Deals all seven pieces in a random order, and repeats.
///
/// ```
/// use tetris_core::{Kind, PieceFactory, factory::SevenBag};
///
/// let mut bag = SevenBag::new(1);
/// let mut dealt = [(); 7].map(|()| bag.next_piece().unwrap());
/// dealt.sort();
/// assert_eq!(dealt, Kind::ALL);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SevenBag {
    pub(crate) bits: Bits,
    /// The kinds left in the bag, in ascending order, with one kind's code in each hex digit.
    pub(crate) left: u32,
}

impl SevenBag {
    /// Creates the randomizer from a seed.
    pub const fn new(seed: u64) -> Self {
        Self { bits: Bits::new(seed), left: 0 }
    }
}

impl PieceFactory for SevenBag {
    #[inline]
    fn next_piece(&mut self) -> Option<Kind> {
        let left = if self.left == 0 { 0x765_4321 } else { self.left };
        let count = left.ilog2() as u8 / 4 + 1;
        let drawn = match HAS_FAST_PATHS.then(|| self.bits.below_from_pool(count)) {
            Some(Some(drawn)) => drawn,
            Some(None) => return self.refill_and_deal(),
            None => self.bits.below(Stream::Pieces, count),
        };
        let (position, after) = (4 * drawn, left >> 4);
        self.left = left ^ (left ^ after) >> position << position;
        Kind::from_short_code(left >> position)
    }

    fn reseed(&mut self, seed: u64) {
        self.bits = Bits::reseeded(seed);
    }
}

impl SevenBag {
    /// Apart from `next_piece`, so that the usual deal calls nothing and saves no registers.
    #[cold]
    #[inline(never)]
    fn refill_and_deal(&mut self) -> Option<Kind> {
        self.bits.refill(Stream::Pieces);
        self.next_piece()
    }
}

/// The randomizer of Tetris The Grand Master (TGM). It rolls up to four times for a piece that is
/// not among the last four dealt, and keeps the fourth roll regardless.
///
/// The history starts as four Zs, and the first piece is I, J, L or T.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct History {
    pub(crate) bits: Bits,
    /// The last four pieces, newest first. `None` before the first piece.
    pub(crate) recent: Option<[Kind; 4]>,
}

impl History {
    /// Creates the randomizer from a seed.
    pub const fn new(seed: u64) -> Self {
        Self { bits: Bits::new(seed), recent: None }
    }
}

/// Draws up to four times for a piece that is not recent, and keeps the fourth regardless.
pub(super) fn roll(mut draw: impl FnMut() -> Kind, is_recent: impl Fn(Kind) -> bool) -> Kind {
    (0..3).map(|_| draw()).find(|&kind| !is_recent(kind)).unwrap_or_else(draw)
}

impl PieceFactory for History {
    fn next_piece(&mut self) -> Option<Kind> {
        const OPENERS: [Kind; 4] = [Kind::I, Kind::J, Kind::L, Kind::T];
        let kind = match self.recent {
            Some(recent) => roll(|| any_kind(&mut self.bits), |kind| recent.contains(&kind)),
            None => OPENERS[usize::from(self.bits.below(Stream::Pieces, 4))],
        };
        let [a, b, c, _] = self.recent.unwrap_or([Kind::Z; 4]);
        self.recent = Some([kind, a, b, c]);
        Some(kind)
    }

    fn reseed(&mut self, seed: u64) {
        self.bits = Bits::reseeded(seed);
    }
}

/// Picks the hole columns of garbage rows. It has its own random stream, so the holes are
/// independent of the pieces from the same seed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Holes {
    pub(crate) bits: Bits,
    pub(crate) previous: Option<u8>,
}

impl Holes {
    /// Creates the hole generator from a seed.
    pub const fn new(seed: u64) -> Self {
        Self { bits: Bits::new(seed), previous: None }
    }

    /// Picks a column in `0..width` that differs from the previous hole. Returns 0 if `width` is
    /// less than 2.
    pub fn next_hole(&mut self, width: u8) -> u8 {
        if width < 2 {
            return 0;
        }
        let hole = match self.previous {
            None => self.bits.below(Stream::Garbage, width),
            Some(previous) => {
                let draw = self.bits.below(Stream::Garbage, width - 1);
                draw + u8::from(draw >= previous)
            }
        };
        *self.previous.insert(hole)
    }

    /// Picks the hole for one packet of garbage. Like [`next_hole`](Self::next_hole), except that
    /// it may repeat the previous column if the rules
    /// [allow that](crate::rules::Attack::holes_may_repeat).
    pub fn next_for_packet(&mut self, rules: &Rules) -> u8 {
        if rules.attack.holes_may_repeat {
            self.previous = None;
        }
        self.next_hole(rules.width)
    }
}
