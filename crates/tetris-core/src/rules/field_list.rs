//! The list of the fields of [`Rules`], from which its hash and its serde form are made.
//!
//! Both must stay the same for rules that an earlier release could hold: records are filed under
//! the hash. So a field that was added after the first release counts only while it differs from
//! its default.

use core::hash::{Hash, Hasher};

use super::Rules;

/// Calls a macro with the first release's fields, and the later ones with their defaults. The order
/// is part of the stored form, so a new field goes at the end.
macro_rules! with_fields {
    ($then:ident) => {
        $then! {
            first: width, height, ceiling, hidden_cells_fall, tick_rate, randomizer, previews, hold,
                ghost, gravity, spins, goal, undo, rotation, spawn, controls, drops, lock, delays,
                scoring, attack, levels, top_out;
            later: corrections = super::Corrections::NONE,
                lines_per_level = 10,
                score_cap = super::ScoreCap::Usual,
                tables = super::HeldTables::None,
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
