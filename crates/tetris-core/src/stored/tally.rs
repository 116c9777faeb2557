//! The stored form of a [`Tally`].

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::longer::ShortForm;
use crate::piece::Kind;
use crate::stats::{Counts, Tally};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tally", deny_unknown_fields)]
struct Stored {
    pieces: Counted<{ Kind::COUNT }, 7>,
    clears: [Counted<6, 5>; 3],
    perfect_clears: u32,
    finesse_faults: u32,
    best_combo: u16,
}

/// `N` counts, of which a release stored `OLD`.
struct Counted<const N: usize, const OLD: usize>([u32; N]);

impl<const N: usize, const OLD: usize> Serialize for Counted<N, OLD> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ShortForm { length: OLD, repeats: false }.write(&self.0, serializer)
    }
}

impl<'de, const N: usize, const OLD: usize> Deserialize<'de> for Counted<N, OLD> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ShortForm { length: OLD, repeats: false }.read(deserializer).map(Self)
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Counts { clears, perfect_clears, finesse_faults, best_combo, .. } = self.counts;
        let pieces = Counted(core::array::from_fn(|index| self.pieces(Kind::from_index(index))));
        Stored { pieces, clears: clears.map(Counted), perfect_clears, finesse_faults, best_combo }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tally {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { pieces, clears, perfect_clears, finesse_faults, best_combo } =
            Stored::deserialize(deserializer)?;
        let [i, j, l, o, s, t, z, other_pieces @ ..] = pieces.0;
        let (tetrominoes, clears) = ([i, j, l, o, s, t, z], clears.map(|counts| counts.0));
        let counts = Counts { tetrominoes, clears, perfect_clears, finesse_faults, best_combo };
        Ok(Self { counts, other_pieces })
    }
}
