//! The built-in rule sets.

use super::by_level::Speeds;
use super::{
    Attack, AttackRows, AutoShift, BlockOut, Ceiling, ClearDelay, ComboTable, Controls, Delays,
    Drops, EntryDelay, Fall, Formula, Ghost, Goal, Gravity, Growth, LevelSystem, Levels, Lock,
    LockOut, LockReset, LockTrigger, Points, Quirks, RandomizerKind, Reading, Repeat, Rotation,
    Rules, ScoreCap, ScoreSystem, Scoring, SoftDrop, SoftLock, Spawn, SpawnRow, Tables, TickRate,
    TopOut,
};
use crate::custom::Custom;
use crate::piece::{Kind, Orientation, Turn};
use crate::rotation::{Kicks, PENTOMINOES, Shapes, Spins};

/// A built-in rule set, with its name and a summary.
///
/// ```
/// use tetris_core::{Rules, rules::Preset};
///
/// assert_eq!(Preset::from_name("NES").map(Preset::rules), Some(Rules::nes()));
/// ```
#[derive(Debug)]
pub struct Preset {
    name: &'static str,
    summary: &'static str,
    rules: fn() -> Rules,
}

impl Preset {
    /// Every preset, the default first.
    #[rustfmt::skip]
    pub const ALL: &'static [Preset] = &[
        Preset::new("guideline", Rules::guideline, "The modern game: SRS, hold, T-spins and combos"),
        Preset::new("srs-plus", Rules::srs_plus, "The modern game with SRS+ kicks and half turns"),
        Preset::new("nes", Rules::nes, "The NTSC NES game, frame for frame"),
        Preset::new("tgm", Rules::tgm, "Tetris The Grand Master: up to 20G, with grades"),
        Preset::new("wide", Rules::wide, "12 by 16; turns are pushed back inside the walls"),
        Preset::new("pivot", Rules::pivot, "9 by 20; pieces turn about one of their cells"),
        Preset::new("plain", Rules::plain, "10 by 20; clockwise turns and nothing else"),
        Preset::new("nudge", Rules::nudge, "11 by 19; blocked turns are nudged left or up"),
        Preset::new("led", Rules::led, "8 by 16; made for two LED panels and a stick"),
        Preset::new("nes-pal", Rules::nes_pal, "The PAL NES game: 50 frames a second, and quicker to shift"),
        Preset::new("league", Rules::league, "Modern versus: all-spins, multiplied combos and surge"),
        Preset::new("pentomino", Rules::pentomino, "13 by 21, with the 18 pieces of five cells"),
        Preset::new("jstris", Rules::jstris, "The modern game with the half turns of Jstris"),
        Preset::new("papers", Rules::papers, "The game of the research papers: random pieces, dropped straight"),
    ];

    const fn new(name: &'static str, rules: fn() -> Rules, summary: &'static str) -> Self {
        Self { name, summary, rules }
    }

    /// Looks up a preset by name, ignoring case.
    pub fn from_name(name: &str) -> Option<&'static Preset> {
        Self::ALL.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// The preset's lower-case name.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// A one-line description of the preset.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// The preset's rules.
    pub fn rules(&self) -> Rules {
        (self.rules)()
    }
}

const fn clockwise(shapes: Shapes, kicks: Kicks) -> Rotation {
    Rotation { shapes, kicks, anticlockwise: false, half_turn: false, initial: false }
}

const fn both_ways(shapes: Shapes, kicks: Kicks) -> Rotation {
    Rotation { anticlockwise: true, ..clockwise(shapes, kicks) }
}

const fn spawn(row: SpawnRow, half_cells_right: i8) -> Spawn {
    Spawn { row, rows_up: 0, half_cells_right, drop: false, clutch: false }
}

const fn scoring(system: ScoreSystem) -> Scoring {
    Scoring { system, per_piece: 0, per_row: 0 }
}

const fn soft_drop(soft: SoftDrop, soft_lock: SoftLock) -> Drops {
    Drops { hard: false, soft, soft_lock, least_soft_gravity: 0 }
}

const fn latched(reading: Reading, delay: u16, interval: u16) -> Controls {
    Controls { reading, auto_shift: AutoShift::Fixed(Repeat::new(delay, interval)) }
}

/// A table of speeds by itself. A whole bundle of `Tables` would take 6 KB of a firmware's flash.
const fn speeds(steps: &[(u32, u32, u32)]) -> Speeds {
    Tables::builder().speeds(steps).build().speeds
}

const fn top_out(lock_out: LockOut) -> TopOut {
    TopOut { block_out: BlockOut::AtSpawn, lock_out }
}

impl Rules {
    /// The modern game, to 150 lines: SRS, 7-bag, hold, five previews, T-spins and combos.
    pub const fn guideline() -> Rules {
        Rules {
            randomizer: RandomizerKind::SevenBag,
            previews: 5,
            hold: true,
            ghost: Ghost::Always,
            gravity: Gravity::Guideline,
            spins: Spins::ThreeCorner,
            goal: Goal::Lines(150),
            rotation: both_ways(Shapes::Srs, Kicks::Srs),
            spawn: Spawn { drop: true, ..spawn(SpawnRow::CellsAbove, 0) },
            drops: Drops { hard: true, ..soft_drop(SoftDrop::Player, SoftLock::Never) },
            lock: Lock { trigger: LockTrigger::Delay(500), reset: LockReset::Moves(15) },
            scoring: scoring(ScoreSystem::Guideline),
            attack: Attack {
                table: AttackRows::GUIDELINE,
                combos: ComboTable::CLASSIC,
                perfect_clear: 10,
                garbage_wait: 333,
                ..Self::plain().attack
            },
            levels: Levels { system: LevelSystem::Guideline, start: 1, grades: false },
            top_out: top_out(LockOut::WhollyAbove),
            ..Self::plain()
        }
    }

    /// [`guideline`](Self::guideline) with SRS+ kicks and 180° rotations.
    pub const fn srs_plus() -> Rules {
        let rotation = Rotation { half_turn: true, ..both_ways(Shapes::Srs, Kicks::SrsPlus) };
        Rules { rotation, ..Self::guideline() }
    }

    /// [`guideline`](Self::guideline) with the half turns of Jstris, which try in place and then one
    /// step in the direction that the piece faced.
    pub const fn jstris() -> Rules {
        static HALF_TURNS: Tables = {
            use Kind::{I, J, L, S, T, Z};
            let kinds = &[I, J, L, S, T, Z];
            Tables::builder()
                .kicks(kinds, Orientation::North, Turn::Half, &[(0, 1)])
                .kicks(kinds, Orientation::East, Turn::Half, &[(1, 0)])
                .kicks(kinds, Orientation::South, Turn::Half, &[(0, -1)])
                .kicks(kinds, Orientation::West, Turn::Half, &[(-1, 0)])
                .build()
        };
        let mut rules = Self::guideline().with_tables(&HALF_TURNS);
        rules.rotation.half_turn = true;
        rules
    }

    /// [`srs_plus`](Self::srs_plus) with the spawn, gravity, spins and attack of the second season
    /// of TETR.IO's league, and no lock-out.
    pub const fn league() -> Rules {
        let mut rules = Self::srs_plus();
        (rules.spawn.rows_up, rules.spawn.clutch) = (1, true);
        rules.gravity = Gravity::Constant(Fall { rows: 6, ticks: 5000 });
        rules.gravity_growth = Growth { from_second: 120, per_second: 35 };
        rules.drops.least_soft_gravity = 3;
        rules.spins = Spins::AllMiniPlus;
        rules.attack = Attack {
            table: AttackRows::LEAGUE,
            combos: ComboTable::NONE,
            multiplied_combos: true,
            perfect_clear: 5,
            separate_perfect_clear: true,
            charging: true,
            surge_from: 4,
            garbage_bonus: 1,
            growth: Growth { from_second: 180, per_second: 80 },
            opener_pieces: 14,
            holes_may_repeat: true,
            ..rules.attack
        };
        rules.top_out.lock_out = LockOut::Never;
        rules
    }

    /// The 18 one-sided pentominoes on a 13 by 21 board. They are far harder to stack, so there is
    /// more time, generous kicks, and a spin for any piece that turns into a place it cannot leave.
    pub const fn pentomino() -> Rules {
        static POINTS: Points = {
            let mut points = Points::GUIDELINE.with_lines([0, 100, 300, 600, 1000, 1600]);
            points.spin = [200, 500, 1000, 1500, 2000, 2500];
            points.mini = points.spin;
            points.perfect_clear = [0, 2000, 2000, 2000, 3000, 4000];
            points
        };
        #[rustfmt::skip]
        static MILLIS_A_ROW: Speeds = speeds(&[
            (1, 1, 1200), (2, 1, 1000), (3, 1, 850), (4, 1, 700), (5, 1, 580), (6, 1, 470),
            (7, 1, 380), (8, 1, 300), (9, 1, 240), (10, 1, 190), (12, 1, 130), (14, 1, 90),
            (16, 1, 60), (20, 1, 30),
        ]);
        let mut rules = Self::srs_plus().with_pieces(&PENTOMINOES);
        rules.gravity = Gravity::Table(Custom::of(&MILLIS_A_ROW));
        rules.scoring.system = ScoreSystem::Own(Custom::of(&POINTS), Formula::Guideline);
        (rules.width, rules.height, rules.goal) = (13, 21, Goal::Lines(100));
        (rules.rotation.kicks, rules.spins) = (Kicks::Nearby, Spins::All);
        (rules.previews, rules.lock.trigger) = (4, LockTrigger::Delay(700));
        rules.attack.table.lines = [0, 0, 1, 2, 4, 6];
        rules.attack.table.spin = [0, 1, 2, 4, 6, 8];
        rules.attack.table.mini = rules.attack.table.spin;
        rules
    }

    /// The A-type game of the NTSC NES, frame for frame.
    pub const fn nes() -> Rules {
        Rules {
            hidden_cells_fall: false,
            tick_rate: TickRate::NTSC,
            randomizer: RandomizerKind::Nes,
            previews: 1,
            gravity: Gravity::Nes,
            rotation: both_ways(Shapes::Nes, Kicks::None),
            spawn: spawn(SpawnRow::CellsInside, 1),
            controls: latched(Reading::Console, 16, 6),
            drops: soft_drop(SoftDrop::Every(2), SoftLock::WhenBlocked),
            delays: Delays {
                first_fall: 96,
                entry: EntryDelay::ByHeight,
                clear: ClearDelay::FiveSteps,
            },
            scoring: scoring(ScoreSystem::Nes),
            levels: Levels { system: LevelSystem::Nes, start: 0, grades: false },
            top_out: TopOut { block_out: BlockOut::AtLock, lock_out: LockOut::Never },
            ..Self::plain()
        }
    }

    /// The A-type game of the PAL NES. It differs from [`nes`](Self::nes) only in its frame rate,
    /// speeds and timings.
    pub const fn nes_pal() -> Rules {
        #[rustfmt::skip]
        static FRAMES_A_ROW: Speeds = speeds(&[
            (0, 1, 36), (1, 1, 32), (2, 1, 29), (3, 1, 25), (4, 1, 22), (5, 1, 18), (6, 1, 15),
            (7, 1, 11), (8, 1, 7), (9, 1, 5), (10, 1, 4), (13, 1, 3), (16, 1, 2), (19, 1, 1),
        ]);
        let mut rules = Self::nes();
        rules.gravity = Gravity::Table(Custom::of(&FRAMES_A_ROW));
        rules.tick_rate = TickRate { ticks: 3_325_214, seconds: 66_495 };
        rules.controls = latched(Reading::Console, 12, 4);
        rules.delays.first_fall = 76;
        rules
    }

    /// The first Tetris The Grand Master, to level 999, with grades.
    pub const fn tgm() -> Rules {
        Rules {
            tick_rate: TickRate::ARCADE,
            randomizer: RandomizerKind::History,
            previews: 1,
            ghost: Ghost::BelowLevel(100),
            gravity: Gravity::Tgm,
            goal: Goal::Level(999),
            rotation: Rotation { initial: true, ..both_ways(Shapes::Ars, Kicks::Ars) },
            controls: latched(Reading::Arcade, 15, 1),
            drops: soft_drop(SoftDrop::Every(1), SoftLock::OnContact),
            lock: Lock { trigger: LockTrigger::Delay(30), reset: LockReset::Fall },
            delays: Delays {
                first_fall: 0,
                entry: EntryDelay::Ticks(30),
                clear: ClearDelay::Ticks(41),
            },
            scoring: scoring(ScoreSystem::Tgm),
            levels: Levels { system: LevelSystem::Tgm, start: 0, grades: true },
            ..Self::plain()
        }
    }

    /// A 12 by 16 board. Pieces rotate with their whole 4 by 4 box, and are pushed back inside the
    /// walls. There is no soft or hard drop.
    pub const fn wide() -> Rules {
        Rules {
            width: 12,
            height: 16,
            rotation: both_ways(Shapes::WholeBox, Kicks::WallPush),
            spawn: spawn(SpawnRow::BoxInside, 0),
            drops: soft_drop(SoftDrop::Off, SoftLock::Never),
            ..Self::plain()
        }
    }

    /// A 9 by 20 board. Pieces rotate about one of their cells, and the top row must stay empty.
    /// There is no soft or hard drop.
    pub const fn pivot() -> Rules {
        Rules {
            width: 9,
            rotation: both_ways(Shapes::Pivot, Kicks::None),
            drops: soft_drop(SoftDrop::Off, SoftLock::Never),
            scoring: Scoring { system: ScoreSystem::None, per_piece: 1, per_row: 10 },
            top_out: top_out(LockOut::TopRow),
            ..Self::plain()
        }
    }

    /// A 10 by 20 board, with clockwise rotation, soft drop and no other features.
    pub const fn plain() -> Rules {
        Rules {
            width: 10,
            height: 20,
            ceiling: Ceiling::Open,
            hidden_cells_fall: true,
            tick_rate: TickRate::MILLISECONDS,
            table_tick_micros: 0,
            randomizer: RandomizerKind::Uniform,
            previews: 0,
            hold: false,
            initial_hold: false,
            ghost: Ghost::Never,
            gravity: Gravity::Constant(Fall { rows: 1, ticks: 500 }),
            gravity_growth: Growth::NONE,
            spins: Spins::None,
            goal: Goal::None,
            undo: false,
            rotation: clockwise(Shapes::TopLeft, Kicks::None),
            spawn: spawn(SpawnRow::CellsInside, 0),
            controls: Controls { reading: Reading::Immediate, auto_shift: AutoShift::Player },
            drops: soft_drop(SoftDrop::Player, SoftLock::Never),
            lock: Lock { trigger: LockTrigger::FailedFall, reset: LockReset::Fall },
            delays: Delays {
                first_fall: 0,
                entry: EntryDelay::Ticks(0),
                clear: ClearDelay::Ticks(0),
            },
            scoring: scoring(ScoreSystem::None),
            attack: Attack {
                table: AttackRows::LINES,
                combos: ComboTable::NONE,
                multiplied_combos: false,
                perfect_clear: 0,
                separate_perfect_clear: false,
                charging: false,
                surge_from: 0,
                garbage_bonus: 0,
                growth: Growth::NONE,
                opener_pieces: 0,
                garbage_wait: 0,
                garbage_cap: 8,
                holes_may_repeat: false,
            },
            levels: Levels { system: LevelSystem::None, start: 0, grades: false },
            top_out: top_out(LockOut::Never),
            lines_per_level: 10,
            score_cap: ScoreCap::Usual,
            quirks: Quirks::NONE,
        }
    }

    /// The game of the research papers: uniformly random pieces, no preview and no hold. A piece turns
    /// and shifts above the top, and can only be dropped straight down. If it sticks out, the game
    /// ends before any row clears.
    pub const fn papers() -> Rules {
        Rules {
            ghost: Ghost::Always,
            gravity: Gravity::None,
            rotation: both_ways(Shapes::Srs, Kicks::WallPush),
            spawn: spawn(SpawnRow::BoxAbove, 0),
            drops: Drops { hard: true, ..soft_drop(SoftDrop::Off, SoftLock::Never) },
            lock: Lock { trigger: LockTrigger::Manual, reset: LockReset::Fall },
            top_out: top_out(LockOut::BeforeClears),
            ..Self::plain()
        }
    }

    /// An 11 by 19 board. A blocked rotation nudges the piece left or up.
    pub const fn nudge() -> Rules {
        let rotation = clockwise(Shapes::TopLeft, Kicks::Nudge);
        Rules { width: 11, height: 19, rotation, ..Self::plain() }
    }

    /// An 8 by 16 board with a 7-bag: Marginally Clever's game for two LED panels and a joystick.
    pub const fn led() -> Rules {
        Rules {
            width: 8,
            height: 16,
            randomizer: RandomizerKind::SevenBag,
            rotation: clockwise(Shapes::Led, Kicks::None),
            spawn: spawn(SpawnRow::BoxAbove, 2),
            drops: soft_drop(SoftDrop::Every(100), SoftLock::Never),
            top_out: top_out(LockOut::PartlyAbove),
            ..Self::plain()
        }
    }
}
