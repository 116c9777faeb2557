//! Valid rules and handling, from the presets to the extremes of every field.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::LazyJust;
use tetris_core::rotation::{Kicks, Shapes, Spins};
use tetris_core::rules::*;
use tetris_core::{Handling, SoftDropSpeed};

use super::{own_pieces, own_tables};
use crate::quirks::{self, CORRECTIONS};

/// Any of [`rules_of_tetrominoes`], or rules with other pieces.
pub fn rules() -> impl Strategy<Value = Rules> {
    let with_pieces = (any_rules(), own_pieces()).prop_map(|(rules, own)| own.apply_to(rules));
    prop_oneof![9 => rules_of_tetrominoes(), 3 => with_pieces.boxed(), 1 => LazyJust::new(Rules::pentomino)]
        .boxed()
}

/// Presets, arbitrary rules, and rules with custom tables.
pub fn rules_of_tetrominoes() -> impl Strategy<Value = Rules> {
    let with_tables = (any_rules(), own_tables()).prop_map(|(rules, mut own)| own.apply_to(rules));
    prop_oneof![presets().boxed(), any_rules(), with_tables.boxed()].boxed()
}

/// Any preset with the tetrominoes, in any mode, often at another size or start level.
pub fn presets() -> impl Strategy<Value = Rules> {
    // The earlier presets are picked more often, because they use the most features.
    let all =
        Vec::from_iter(Preset::ALL.iter().map(Preset::rules).filter(Rules::has_only_tetrominoes));
    let preset = prop_oneof![1 => 0..2usize, 2 => 0..4usize, 2 => 0..all.len()];
    (preset, select(Mode::ALL), prop::option::of(size()), start_level(), prop::option::of(goal()))
        .prop_map(move |(preset, mode, size, level, goal)| {
            let mut rules = all[preset].clone().in_mode(mode);
            (rules.width, rules.height) = size.unwrap_or((rules.width, rules.height));
            rules.goal = goal.filter(|_| mode == Mode::Marathon).unwrap_or(rules.goal);
            with_start_level(rules, level)
        })
}

/// The strategies for the fields nest sixty deep, so unboxed rules would overflow the call stack.
type Drawing = BoxedStrategy<Box<Rules>>;

/// Rules in which each field is generated independently.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let rules = Just(Box::new(Rules::plain()));
    with_rewards(with_timing(with_steering(with_field(rules)))).boxed()
}

pub fn handling() -> impl Strategy<Value = Handling> {
    let soft_drop = prop_oneof![
        3 => number(1..=40, u8::MAX).prop_map(SoftDropSpeed::Times),
        1 => Just(SoftDropSpeed::Instant),
    ];
    let millis = |usual| prop_oneof![1 => Just(0), 3 => number(usual, u16::MAX)];
    (
        millis(1..=200),
        millis(1..=50),
        soft_drop,
        any::<bool>(),
        prop_oneof![Just(0), millis(1..=60)],
    )
        .prop_map(|chosen| {
            let mut handling = Handling::default();
            (
                handling.das_ms,
                handling.arr_ms,
                handling.soft_drop,
                handling.keep_charge,
                handling.das_cut_ms,
            ) = chosen;
            handling
        })
}

/// Generates mostly values in `usual`, sometimes its start or `greatest`, and sometimes anything in
/// between.
fn number<T>(usual: RangeInclusive<T>, greatest: T) -> impl Strategy<Value = T>
where
    T: Copy + Debug,
    RangeInclusive<T>: Strategy<Value = T>,
{
    let least = *usual.start();
    prop_oneof![3 => Just(least), 14 => usual, 1 => least..=greatest, 2 => Just(greatest)]
}

fn one_of<T: Clone + Debug + 'static>(values: &[T]) -> impl Strategy<Value = T> + use<T> {
    select(values.to_vec())
}

fn size() -> impl Strategy<Value = (u8, u8)> {
    (number(4..=12, 64), number(4..=24, 60))
}

fn start_level() -> impl Strategy<Value = u32> {
    prop_oneof![4 => 0..=1u32, 4 => 0..=30u32, 2 => 0..=999u32, 1 => one_of(&[97, 298, 497, 996, 999])]
}

fn growth() -> impl Strategy<Value = Growth> {
    let growing = (number(0..=3, u16::MAX), number(1..=5000, u16::MAX))
        .prop_map(|(from_second, per_second)| Growth { from_second, per_second });
    prop_oneof![2 => Just(Growth::NONE), 1 => growing]
}

fn goal() -> impl Strategy<Value = Goal> {
    prop_oneof![
        4 => Just(Goal::None),
        1 => number(1..=12, u32::MAX).prop_map(Goal::Lines),
        1 => number(1..=12, u32::MAX).prop_map(Goal::Level),
        1 => number(1..=12, 7 * 24 * 60 * 60).prop_map(Goal::Seconds),
        1 => number(1..=6, 60).prop_map(Goal::Dig),
        1 => number(1..=14, u32::MAX).prop_map(Goal::Cheese),
    ]
}

/// Sets the starting level, and clamps it and any level goal to what the level system accepts.
fn with_start_level(mut rules: Rules, level: u32) -> Rules {
    let (start, last) = match rules.levels.system {
        LevelSystem::Guideline => (level.max(1), u32::MAX),
        LevelSystem::Nes => (level.min(255), u32::MAX),
        LevelSystem::Tgm => (level.min(998), 999),
        _ => (0, 0),
    };
    rules.levels.start = start;
    rules.goal = match rules.goal {
        Goal::Level(_) if last == 0 => Goal::None,
        Goal::Level(rise) => Goal::Level(rise.saturating_add(start).min(last)),
        goal => goal,
    };
    rules
}

/// Extends a strategy for rules, by generating each listed field from its own strategy.
macro_rules! draw_fields {
    ($rules:expr, $($($path:ident).+ = $strategy:expr,)+) => {{
        let rules = $rules.boxed();
        $(
            let rules = (rules, $strategy.boxed())
                .prop_map(|(mut rules, value)| {
                    rules.$($path).+ = value;
                    rules
                })
                .boxed();
        )+
        rules
    }};
}

fn with_field(rules: impl Strategy<Value = Box<Rules>> + 'static) -> Drawing {
    use {LockOut::*, RandomizerKind::*, SpawnRow::*};
    draw_fields! {
        rules,
        width = size().prop_map(|size| size.0),
        height = size().prop_map(|size| size.1),
        ceiling = one_of(&[Ceiling::Open, Ceiling::Open, Ceiling::Solid]),
        hidden_cells_fall = any::<bool>(),
        randomizer = one_of(&[Uniform, SevenBag, History, Nes]),
        previews = 0..=8u8,
        hold = any::<bool>(),
        initial_hold = any::<bool>(),
        undo = any::<bool>(),
        ghost = prop_oneof![
            one_of(&[Ghost::Always, Ghost::Never]),
            number(0..=30, u32::MAX).prop_map(Ghost::BelowLevel),
        ],
        spawn.row = one_of(&[CellsAbove, CellsInside, BoxAbove, BoxInside]),
        spawn.half_cells_right = prop_oneof![6 => -3..=3i8, 1 => any::<i8>(), 1 => one_of(&[i8::MIN, i8::MAX])],
        spawn.drop = any::<bool>(),
        spawn.rows_up = prop_oneof![Just(0), number(0..=2, u8::MAX)],
        spawn.clutch = any::<bool>(),
        top_out.block_out = one_of(&[BlockOut::AtSpawn, BlockOut::AtLock]),
        top_out.lock_out = one_of(&[Never, WhollyAbove, PartlyAbove, TopRow, BeforeClears]),
    }
}

fn with_steering(rules: Drawing) -> Drawing {
    use {Kicks as K, Shapes as S};
    let repeat = (number(0..=20, u16::MAX), number(0..=6, u16::MAX))
        .prop_map(|(delay, interval)| AutoShift::Fixed(Repeat::new(delay, interval)));
    draw_fields! {
        rules,
        rotation.shapes = one_of(&[S::Srs, S::Nes, S::Ars, S::WholeBox, S::Pivot, S::TopLeft, S::Led]),
        rotation.kicks = one_of(&[K::None, K::Srs, K::SrsPlus, K::Ars, K::WallPush, K::Nudge, K::Nearby]),
        rotation.anticlockwise = any::<bool>(),
        rotation.half_turn = any::<bool>(),
        rotation.initial = any::<bool>(),
        spins = prop_oneof![
            one_of(&[Spins::None, Spins::ThreeCorner, Spins::ThreeCorner]),
            one_of(&[Spins::TSpins, Spins::AllMini, Spins::AllMiniPlus, Spins::All, Spins::AllPlus]),
        ],
        controls.reading = one_of(&[Reading::Immediate, Reading::Console, Reading::Arcade]),
        controls.auto_shift = prop_oneof![Just(AutoShift::Player), repeat],
        drops.hard = any::<bool>(),
        drops.soft = prop_oneof![
            1 => Just(SoftDrop::Off),
            2 => Just(SoftDrop::Player),
            2 => number(1..=10, u16::MAX).prop_map(SoftDrop::Every),
        ],
        drops.least_soft_gravity = prop_oneof![Just(0), number(0..=20, u8::MAX)],
        drops.soft_lock = one_of(&[SoftLock::Never, SoftLock::WhenBlocked, SoftLock::OnContact]),
    }
}

fn with_timing(rules: Drawing) -> Drawing {
    use Gravity as G;
    let tick_rate = (number(1..=3, u32::MAX / 10), number(10..=1000, 10_000), any::<u32>())
        .prop_map(|(seconds, rate, fraction): (u32, u32, u32)| {
            let ticks = seconds.saturating_mul(rate).saturating_add(fraction % seconds);
            TickRate { ticks: ticks.min(seconds.saturating_mul(10_000)), seconds }
        });
    let fall = (number(1..=4, u16::MAX), number(1..=60, u16::MAX))
        .prop_map(|(rows, ticks)| G::Constant(Fall { rows, ticks }));
    draw_fields! {
        rules,
        tick_rate = tick_rate,
        gravity = prop_oneof![1 => fall, 2 => one_of(&[G::None, G::Instant, G::Guideline, G::Nes, G::Tgm])],
        gravity_growth = growth(),
        lock.trigger = prop_oneof![
            one_of(&[LockTrigger::FailedFall, LockTrigger::FailedFall, LockTrigger::Manual]),
            number(1..=60, u16::MAX).prop_map(LockTrigger::Delay),
        ],
        lock.reset = prop_oneof![
            one_of(&[LockReset::Fall, LockReset::AnyMove]),
            number(1..=8, u8::MAX).prop_map(LockReset::Moves),
        ],
        delays.first_fall = prop_oneof![Just(0), number(0..=100, 60_000)],
        delays.entry = prop_oneof![
            one_of(&[EntryDelay::Ticks(0), EntryDelay::Ticks(0), EntryDelay::ByHeight]),
            number(0..=10, u16::MAX).prop_map(EntryDelay::Ticks),
        ],
        delays.clear = prop_oneof![
            one_of(&[ClearDelay::Ticks(0), ClearDelay::FiveSteps]),
            number(0..=10, u16::MAX).prop_map(ClearDelay::Ticks),
        ],
    }
}

fn with_rewards(rules: Drawing) -> impl Strategy<Value = Rules> {
    use {ComboTable as C, LevelSystem as L, ScoreSystem as S};
    let rules = draw_fields! {
        rules,
        scoring.system = one_of(&[S::None, S::Guideline, S::Nes, S::Tgm]),
        scoring.per_piece = number(0..=3, u16::MAX),
        scoring.per_row = number(0..=10, u16::MAX),
        attack.table = one_of(&[AttackRows::LINES, AttackRows::GUIDELINE, AttackRows::LEAGUE]),
        attack.combos = one_of(&[C::NONE, C::CLASSIC, C::EFFECT, C::NINETY_NINE]),
        attack.perfect_clear = number(0..=10, u8::MAX),
        attack.garbage_wait = number(0..=50, u16::MAX),
        attack.garbage_cap = number(1..=8, 64),
        levels.system = one_of(&[L::None, L::Guideline, L::Nes, L::Tgm]),
        levels.grades = any::<bool>(),
        goal = goal(),
        lines_per_level = prop_oneof![Just(10), number(1..=4, u16::MAX)],
        score_cap = prop_oneof![
            3 => one_of(&[ScoreCap::Usual, ScoreCap::Usual, ScoreCap::None]),
            1 => number(0..=2000, u32::MAX).prop_map(ScoreCap::At),
        ],
    };
    let rules = draw_fields! {
        rules.boxed(),
        attack.multiplied_combos = any::<bool>(),
        attack.charging = any::<bool>(),
        attack.surge_from = number(0..=2, u8::MAX),
        attack.garbage_bonus = number(0..=1, u8::MAX),
        attack.opener_pieces = prop_oneof![Just(0), number(0..=14, u8::MAX)],
        attack.separate_perfect_clear = any::<bool>(),
        attack.growth = growth(),
    };
    (rules, start_level(), subsequence(&CORRECTIONS, 0..=CORRECTIONS.len())).prop_map(
        |(rules, level, lacked)| quirks::without(&with_start_level(*rules, level), lacked),
    )
}
