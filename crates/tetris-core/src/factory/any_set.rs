//! The bag, uniform and history randomizers for any set of pieces.

use super::bits::{Bits, Stream};
use crate::piece::Kind;
use crate::rotation::Deal;

/// Deals from a [`Deal`]. The randomizers for the seven tetrominoes are smaller and faster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AnySet {
    pub bits: Bits,
    pub deal: Deal,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub(crate) enum Method {
    Uniform,
    /// With the pieces left in the bag.
    Bag(Deal),
    /// With the last four pieces, newest first.
    History([Option<Kind>; 4]),
}

impl AnySet {
    #[inline(never)]
    pub fn next_piece(&mut self) -> Kind {
        let Self { bits, deal, method } = self;
        match method {
            Method::Uniform => draw(bits, deal),
            Method::Bag(left) => {
                if *left == [0; Kind::COUNT] {
                    *left = *deal;
                }
                let kind = draw(bits, left);
                left[kind as usize] -= 1;
                kind
            }
            Method::History(recent) => {
                let kind =
                    super::seeded::roll(|| draw(bits, deal), |kind| recent.contains(&Some(kind)));
                *recent = [Some(kind), recent[0], recent[1], recent[2]];
                kind
            }
        }
    }
}

/// One of the pieces in `pile`, each as likely as the others.
fn draw(bits: &mut Bits, pile: &Deal) -> Kind {
    // Count eight kinds at a time. A pile has at most 255 pieces, so no sum carries.
    let sum =
        |&eight: &[u8; 8]| (u64::from_le_bytes(eight).wrapping_mul(u64::MAX / 255) >> 56) as u8;
    let sums = pile.as_chunks().0.iter().map(sum);
    let (mut to_pass, mut index) = (bits.below(Stream::Pieces, sums.clone().sum()), 0);
    for pieces in sums {
        let Some(rest) = to_pass.checked_sub(pieces) else { break };
        (to_pass, index) = (rest, index + 8);
    }
    while let Some(rest) = to_pass.checked_sub(pile[index % Kind::COUNT]) {
        (to_pass, index) = (rest, index + 1);
    }
    Kind::from_index(index)
}
