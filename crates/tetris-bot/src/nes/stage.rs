//! Where a game stands on its way to the speed that ends it.
//!
//! The network learned one game: the NES's from level 18, at 12 taps a second. Any other is seen as
//! the point of that game that has a like speed, and as many lines until the next speed.

use tetris_core::Rules;
use tetris_core::rules::LockTrigger;
use tetris_search::TimedGenerator;

use crate::network::BOARD_SIZE;

/// The learned game has three speeds: those of levels 18, 19 to 28, and 29.
const SPEEDS: [Speed; 3] = [
    Speed { from_lines: 0, ticks_a_row: 3, rows_in_five_taps: 6 },
    Speed { from_lines: 130, ticks_a_row: 2, rows_in_five_taps: 10 },
    Speed { from_lines: Stage::LAST_LINES, ticks_a_row: 1, rows_in_five_taps: 20 },
];
/// A piece that falls more rows than these in five taps counts as being at the next speed.
const MOST_ROWS_IN_FIVE_TAPS: [u32; 2] = [8, 14];

/// The lowest board that the network plays on. A lower board counts as a higher stack.
const LEAST_HEIGHT: u8 = 14;
/// If pieces fall at most this many rows in five taps, they can pass over a stack that the network
/// would give up on. So it leaves the stacks that come within `ROOM_WHEN_SLOW` rows of the top.
const ROWS_WHEN_SLOW: u32 = 4;
const ROOM_WHEN_SLOW: u8 = 6;

/// The points for 0 to 4 lines, at level 0.
const POINTS: [i32; 5] = [0, 40, 100, 300, 1200];
/// What a good player earns for each line, at level 0. Tetrises alone would earn 300.
const PAR_FOR_A_LINE: i32 = 240;
/// What a good player earns at the last speed, in all.
const PAR_AT_THE_LAST_SPEED: i32 = 30_000;

struct Speed {
    from_lines: u32,
    ticks_a_row: u32,
    rows_in_five_taps: u32,
}

/// A point in the learned game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub(super) lines: u32,
    /// The stack counts as this much higher: by the rows that the board lacks, and by those that pieces
    /// fall further during five taps than in the learned game.
    pub(super) raised: u32,
}

impl Stage {
    /// The lines at which level 29 starts. Later lines change nothing.
    pub const LAST_LINES: u32 = 230;

    /// The learned game after this many lines.
    pub fn after_lines(lines: u32) -> Self {
        Self { lines: lines.min(Self::LAST_LINES), raised: 0 }
    }

    /// The stage of a game at this level, with this many lines and a stack this high. `None` unless
    /// it is like the NES's.
    pub(crate) fn of(
        generator: &TimedGenerator,
        level: u32,
        lines: u32,
        stack_height: u8,
    ) -> Option<Self> {
        let rules = generator.rules();
        if !is_like_the_nes(rules) {
            return None;
        }
        let rows_at = |level| generator.rows_in_presses(level, 5);
        let speed_of = |rows| MOST_ROWS_IN_FIVE_TAPS.partition_point(|&most| most < rows);
        let (rows, speed) = (rows_at(level), speed_of(rows_at(level)));
        if rows <= ROWS_WHEN_SLOW && stack_height + ROOM_WHEN_SLOW > rules.height {
            return None;
        }
        let span =
            SPEEDS.get(speed + 1).map_or(0, |next| next.from_lines - SPEEDS[speed].from_lines);
        let mut level = level;
        let is_faster = |&more: &u32| {
            let (before, lines) = (level, lines.saturating_add(more));
            level = rules.level_after_clear(level, 1, lines);
            level != before && speed_of(rows_at(level)) > speed
        };
        let until_faster = (1..span).find(is_faster).unwrap_or(span);
        Some(Self {
            lines: SPEEDS[speed].from_lines + span - until_faster,
            raised: rows.saturating_sub(SPEEDS[speed].rows_in_five_taps).min(4)
                + u32::from(BOARD_SIZE.1 - rules.height),
        })
    }

    /// 0, 1 or 2.
    pub(super) fn speed(self) -> usize {
        SPEEDS.partition_point(|speed| speed.from_lines <= self.lines) - 1
    }

    pub(super) fn ticks_a_row(self) -> u32 {
        SPEEDS[self.speed()].ticks_a_row
    }

    /// What the points of a clear are multiplied by: the level plus 1.
    pub(super) fn multiplier(self) -> i32 {
        19 + self.lines.saturating_sub(SPEEDS[1].from_lines - 10) as i32 / 10
    }

    /// The stage after a lock that clears this many lines, and the lock's points above par.
    ///
    /// Counting from par keeps the network's values small, so that it can tell close moves apart.
    pub(super) fn after_clear(self, lines: u32) -> (Self, i32) {
        let next = Self { lines: (self.lines + lines).min(Self::LAST_LINES), ..self };
        let points = POINTS[lines as usize] * next.multiplier();
        (next, points - (self.par() - next.par()))
    }

    /// What a good player earns from here on, and so what a top-out loses.
    pub fn par(self) -> i32 {
        let from = |first: u32| (Self::LAST_LINES - self.lines.max(first)) as i32;
        let rises: i32 = (SPEEDS[1].from_lines..Self::LAST_LINES).step_by(10).map(from).sum();
        PAR_FOR_A_LINE * (19 * from(0) + rises) + PAR_AT_THE_LAST_SPEED
    }
}

/// One preview and no hold, on the usual board or a lower one, and no lock delay. Pieces
/// lock by hand in practice, where hints should still teach the real game.
fn is_like_the_nes(rules: &Rules) -> bool {
    rules.width == BOARD_SIZE.0
        && (LEAST_HEIGHT..=BOARD_SIZE.1).contains(&rules.height)
        && (rules.previews, rules.hold) == (1, false)
        && matches!(rules.lock.trigger, LockTrigger::FailedFall | LockTrigger::Manual)
        && rules.has_only_tetrominoes()
}
