//! The list of the fields of [`Rules`], from which its `Hash` and serde implementations are
//! generated.
//!
//! The hash and the serialised form must not change for any rules that an earlier release could
//! express, because high scores are stored under the hash. So a field added after the first release
//! is included only when it differs from its default.

use core::hash::{Hash, Hasher};

use super::Rules;

/// Calls the macro `$then` with the fields of the first release, and then the later fields with
/// their defaults. The order is part of the serialised form, so add new fields at the end.
macro_rules! with_fields {
    ($then:ident) => {
        $then! {
            first: width, height, ceiling, hidden_cells_fall, tick_rate, randomizer, previews, hold,
                ghost, gravity, spins, goal, undo, rotation, spawn, controls, drops, lock, delays,
                scoring, attack, levels, top_out;
            later: corrections = super::Corrections::NONE,
                lines_per_level = 10,
                score_cap = super::ScoreCap::Usual,
                tables = super::TableStorage::None,
                versus = super::Versus::NONE
        }
    };
}

#[cfg(feature = "serde")]
pub(super) use with_fields;

macro_rules! hash_fields {
    (first: $($first:ident),+; later: $($later:ident = $default:expr),+) => {
        impl Hash for Rules {
            fn hash<H: Hasher>(&self, state: &mut H) {
                // No `..`, so that a field which is missing from the list fails the build.
                let Rules { $($first,)+ $($later),+ } = self;
                $($first.hash(state);)+
                $(if *$later != $default {
                    (stringify!($later), $later).hash(state);
                })+
            }
        }
    };
}

with_fields!(hash_fields);
