//! Random valid custom tables, kept as plain lists so that the model can read them without using
//! the code under test.

use std::collections::HashMap;

use proptest::collection::{btree_map, hash_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::rules::{AttackRows, Points, ScoreSystem, Tables};
use tetris_core::{Kind, Orientation, Rules, Turn};

use super::kind;

#[derive(Clone, Debug, Default)]
pub struct OwnTables {
    /// The rules as they were before these tables were applied.
    pub base: Option<Box<Rules>>,
    pub pictures: HashMap<Kind, Vec<String>>,
    /// No list starts with `(0, 0)`.
    pub kicks: HashMap<(Kind, Orientation, Turn), Vec<(i8, i8)>>,
    pub speeds: Vec<(u32, u32, u32)>,
    pub entry_delays: Vec<(u16, u16)>,
    pub clear_delays: Vec<(u16, u16)>,
    pub lock_delays: Vec<(u16, u16)>,
    pub points: Option<Points>,
    pub attack: Option<AttackRows>,
    pub combos: Vec<u8>,
}

impl OwnTables {
    /// Returns `rules` with these tables. Any table that would make the rules invalid is first
    /// removed from `self`.
    pub fn apply_to(&mut self, rules: Rules) -> Rules {
        self.points.take_if(|_| rules.scoring.system == ScoreSystem::Tgm);
        self.base = Some(Box::new(rules.clone()));
        let mut tables = Tables::builder()
            .speeds(&self.speeds)
            .entry_delays(&self.entry_delays)
            .clear_delays(&self.clear_delays)
            .lock_delays(&self.lock_delays)
            .combos(&self.combos);
        for (&kind, pictures) in &self.pictures {
            tables =
                tables.pictures(kind, &pictures.iter().map(String::as_str).collect::<Vec<_>>());
        }
        for (&(kind, from, turn), offsets) in &self.kicks {
            tables = tables.kicks(&[kind], from, turn, offsets);
        }
        tables = self.points.into_iter().fold(tables, |tables, points| tables.points(points));
        tables = self.attack.into_iter().fold(tables, |tables, rows| tables.attack(rows));
        rules.with_owned_tables(tables.build())
    }
}

pub fn own_tables() -> impl Strategy<Value = OwnTables> {
    let pictures = vec(kind().prop_flat_map(|kind| (Just(kind), pictures(kind))), 0..8);
    let speed = (1..=4u32, prop_oneof![1 => Just(0), 6 => 1..=60u32, 1 => Just(100_000_000)]);
    let speeds = by_level(speed).prop_map(|all| {
        all.into_iter().map(|(level, (rows, ticks))| (level.into(), rows, ticks)).collect()
    });
    let delays = (by_level(0..=10u16), by_level(0..=10u16), by_level(1..=60u16));
    let rewards = (prop::option::of(points()), prop::option::of(attack()), vec(0..=5u8, 0..6));
    (pictures, kicks(), speeds, delays, rewards).prop_map(
        |(pictures, kicks, speeds, delays, rewards)| {
            let ((entry_delays, clear_delays, lock_delays), (points, attack, combos)) =
                (delays, rewards);
            let pictures = pictures.into_iter().collect();
            OwnTables {
                base: None,
                pictures,
                kicks,
                speeds,
                entry_delays,
                clear_delays,
                lock_delays,
                points,
                attack,
                combos,
            }
        },
    )
}

fn by_level<S: Strategy>(value: S) -> impl Strategy<Value = Vec<(u16, S::Value)>> {
    btree_map(prop_oneof![0..=4u16, 0..=40u16], value, 0..4).prop_map(Vec::from_iter)
}

/// Generates 1, 2 or 4 pictures of a piece, each with a random rotation and position in a box of
/// random size.
fn pictures(kind: Kind) -> impl Strategy<Value = Vec<String>> {
    let flat =
        ["####", "#../###", "..#/###", "##/##", ".##/##.", ".#./###", "##./.##"][kind as usize];
    let least_size = flat.split('/').map(str::len).max().unwrap() as i32;
    let draw = move |size: i32, (turns, right, down): (u8, i32, i32)| {
        let rows = (0..).zip(flat.split('/'));
        let mut cells: Vec<(i32, i32)> = rows
            .flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x as i32, y)))
            .collect();
        for _ in 0..turns {
            let height = cells.iter().map(|cell| cell.1).max().unwrap();
            cells.iter_mut().for_each(|cell| *cell = (height - cell.1, cell.0));
        }
        let (last_x, last_y) =
            cells.iter().fold((0, 0), |(x, y), cell| (cell.0.max(x), cell.1.max(y)));
        let (right, down) = (right % (size - last_x), down % (size - last_y));
        let letter = |x, y| if cells.contains(&(x - right, y - down)) { '#' } else { '.' };
        (0..size)
            .map(|y| (0..size).map(|x| letter(x, y)).collect())
            .collect::<Vec<String>>()
            .join("/")
    };
    let states =
        select(&[1, 2, 4, 4]).prop_flat_map(|count: usize| vec((0..4u8, 0..4, 0..4), count));
    (least_size..=5, states)
        .prop_map(move |(size, states)| states.into_iter().map(|state| draw(size, state)).collect())
}

fn kicks() -> impl Strategy<Value = HashMap<(Kind, Orientation, Turn), Vec<(i8, i8)>>> {
    // T is picked most often, because its kicks decide T-spins.
    let turn = (prop_oneof![kind(), Just(Kind::T)], select(&Orientation::ALL), select(&Turn::ALL));
    let reach = || prop_oneof![12 => -2..=2i8, 6 => -5..=5i8, 1 => any::<i8>()];
    let list = vec((reach(), reach()), 0..12)
        .prop_map(|list| list.into_iter().skip_while(|&offset| offset == (0, 0)).collect());
    hash_map(turn, list, 0..30)
}

fn points() -> impl Strategy<Value = Points> {
    let list = || prop::array::uniform6(0..=2000u32);
    (list(), list(), list(), list(), 0..=300u16, 0..=100u32, 0..=2000u32).prop_map(|drawn| {
        let mut points = Points::NONE;
        (
            points.lines,
            points.mini,
            points.spin,
            points.perfect_clear,
            points.back_to_back_percent,
            points.combo,
            points.back_to_back_perfect_clear,
        ) = drawn;
        points.perfect_clear[0] = 0;
        points
    })
}

fn attack() -> impl Strategy<Value = AttackRows> {
    let rows = || prop_oneof![9 => 0..=8u8, 1 => Just(u8::MAX)];
    let list = || prop::array::uniform5(rows()).prop_map(|[a, b, c, d, e]| [0, a, b, c, d, e]);
    (list(), list(), list(), rows()).prop_map(|drawn| {
        let mut attack = AttackRows::LINES;
        (attack.lines, attack.mini, attack.spin, attack.back_to_back) = drawn;
        attack
    })
}
