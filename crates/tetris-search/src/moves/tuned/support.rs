//! Decides whether the vector path supports a set of rules, and extracts the settings it needs.

use fearless_simd::Level;
use tetris_core::rotation::{Kicks, Spins};
use tetris_core::rules::BlockOut;
use tetris_core::{Kind, Orientation, Rules, Turn};

use super::column_bits::WIDTH;
use super::kicks::{Family, PLUS_I, SRS_I};

/// The vector path's settings: the SIMD instruction set, and the rules that affect the search.
#[derive(Clone, Copy, Debug)]
pub(in crate::moves) struct Tuned {
    pub level: Level,
    pub(super) i_family: Family,
    pub(super) anticlockwise: bool,
    pub(super) half_turn: bool,
    pub(super) spins: Spins,
}

impl Tuned {
    pub fn for_rules(rules: &Rules, level: Level) -> Option<Self> {
        let families = [(Kicks::Srs, SRS_I), (Kicks::SrsPlus, PLUS_I)];
        let (_, i_family) = families.into_iter().find(|(kicks, _)| kicks_like(rules, kicks))?;
        let spins = rules.spins;
        let (anticlockwise, half_turn) = (rules.rotation.anticlockwise, rules.rotation.half_turn);
        let is_usual = usize::from(rules.width) == WIDTH
            && rules.has_srs_shapes()
            && rules.top_out.block_out == BlockOut::AtSpawn;
        is_usual.then_some(Self { level, i_family, anticlockwise, half_turn, spins })
    }
}

/// Whether every allowed rotation uses `kicks`, either because the rules name that kick system or
/// because their custom kick tables are equal to it.
fn kicks_like(rules: &Rules, kicks: &Kicks) -> bool {
    if !matches!(rules.rotation.kicks, Kicks::Own { .. }) {
        return rules.rotation.kicks == *kicks;
    }
    let is_same = |kind, from, turn| {
        rules.kick_list(kind, from, turn) == Some(&kicks.offsets(kind, from, turn)[1..])
    };
    let mut turns = Turn::ALL.into_iter().filter(|&turn| rules.rotation.allows(turn));
    turns.all(|turn| {
        Kind::ALL.iter().all(|&kind| Orientation::ALL.iter().all(|&from| is_same(kind, from, turn)))
    })
}
