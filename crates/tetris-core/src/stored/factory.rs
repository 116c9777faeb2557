//! Serde support for the factories. A corrupted randomizer state would still look valid, so each
//! state is stored with a checksum.

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize, Serializer};

use super::pieces::Letters;
use super::{checksum, verify, wide};
use crate::factory::any_set::{AnySet, Method};
use crate::factory::bits::Bits;
use crate::factory::nes::PICKS;
use crate::factory::{History, Holes, Nes, Sequence, SevenBag, Uniform};
use crate::list::List;
use crate::piece::Kind;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Bits", deny_unknown_fields)]
struct StoredBits {
    #[serde(with = "wide")]
    seed: u64,
    #[serde(with = "wide")]
    pool: u64,
    words_read: u32,
}

impl Serialize for Bits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { seed, pool, words_read } = *self;
        StoredBits { seed, pool, words_read }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredBits { seed, pool, words_read } = StoredBits::deserialize(deserializer)?;
        Ok(Self { seed, pool, words_read })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Factory", deny_unknown_fields)]
struct Checked<T> {
    state: T,
    checksum: u32,
}

/// Implements serde for a factory by converting it to and from `$state`. `restore` returns `None`
/// for an impossible state.
macro_rules! store_as {
    ($factory:ty, $state:ty, save: $save:expr, restore: $restore:expr) => {
        impl Serialize for $factory {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let save: fn(&Self) -> $state = $save;
                let state = save(self);
                Checked { checksum: checksum(&state), state }.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $factory {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let Checked { state, checksum } = Checked::deserialize(deserializer)?;
                verify(&state, checksum)?;
                let restore: fn($state) -> Option<Self> = $restore;
                restore(state)
                    .ok_or_else(|| D::Error::custom("the factory cannot be in this state"))
            }
        }
    };
}

store_as!(Uniform, Bits, save: |uniform| uniform.0, restore: |bits| Some(Uniform(bits)));

store_as!(History, (Bits, Option<[Kind; 4]>),
    save: |history| (history.bits, history.recent),
    restore: |(bits, recent)| Some(History { bits, recent })
);

store_as!(Holes, (Bits, Option<u8>),
    save: |holes| (holes.bits, holes.previous),
    restore: |(bits, previous)| Some(Holes { bits, previous })
);

store_as!(SevenBag, (Bits, List<Kind, 7>),
    save: |bag| (bag.bits, (0..7).map_while(|digit| Kind::from_short_code(bag.left >> (4 * digit))).collect()),
    restore: |(bits, kinds)| {
        let left = kinds.iter().rfold(0, |left, kind| left << 4 | u32::from(kind.code()));
        (kinds.is_sorted_by(|a, b| a < b) && kinds.iter().all(|&kind| kind <= Kind::Z)).then_some(SevenBag { bits, left })
    }
);

store_as!(AnySet, (Bits, Letters, Method),
    save: |dealer| (dealer.bits, Letters(dealer.deal), dealer.method),
    restore: |(bits, Letters(deal), method)| {
        let has_too_many = matches!(method, Method::Bag(left) if left.iter().zip(&deal).any(|(left, all)| left > all));
        (!has_too_many).then_some(AnySet { bits, deal, method })
    }
);

store_as!(Nes, (u16, u8, u8, bool),
    save: Nes::state,
    restore: |(register, counter, previous_id, new_game)| {
        let is_known = previous_id == 0 || PICKS.iter().any(|&(_, id)| id == previous_id);
        is_known.then_some(Nes { register, pending_steps: 0, counter, previous_id, new_game })
    }
);

/// Stored as the whole list of pieces and the number already dealt.
impl<P: AsRef<[Kind]> + Serialize> Serialize for Sequence<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let checksum = checksum(&(self.pieces.as_ref(), self.dealt));
        Checked { state: (&self.pieces, self.dealt), checksum }.serialize(serializer)
    }
}

impl<'de, P: AsRef<[Kind]> + Deserialize<'de>> Deserialize<'de> for Sequence<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Checked::<(P, usize)> { state: (pieces, dealt), checksum } =
            Checked::deserialize(deserializer)?;
        verify(&(pieces.as_ref(), dealt), checksum)?;
        Ok(Self { pieces, dealt })
    }
}
