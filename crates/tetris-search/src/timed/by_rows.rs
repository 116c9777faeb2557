//! A faster timed search for rules like those of the NES, where no input changes when the piece
//! falls. The piece's row then depends only on the tick, so all its possible positions fit in one
//! `u64`, and simulating a tick takes a few bit shifts.
//!
//! Bit `16 * orientation + x + MARGIN` stands for the position where the left edge of the piece's
//! rotation box is in column `x`.

use tetris_core::rotation::Spins;
use tetris_core::rules::{LockTrigger, Reading};
use tetris_core::{Kind, Orientation, PieceSimulator, Placement, Rules, Turn};

use super::TimedGenerator;
use super::input_speed::InputSpeed;
use super::start::{RouteStart, SHIFT, TURN};
use crate::bits::ones;

/// A rotation box is up to five cells wide, so it can stick out this far through the left wall.
const MARGIN: u8 = 4;
/// With the margin, this fills 15 of an orientation's 16 bits. The last bit stays empty, so that a
/// shift cannot cross into the next orientation.
const WIDEST: u8 = 11;
/// The most ticks between two taps that this search has room for.
const LONGEST_INTERVAL: usize = 8;

pub(super) fn supports(rules: &Rules, input_speed: InputSpeed) -> bool {
    let has_no_kick = |kind| {
        Orientation::ALL.into_iter().all(|from| {
            Turn::ALL.into_iter().all(|turn| rules.kick_list(kind, from, turn) == Some(&[]))
        })
    };
    (rules.controls.reading, rules.lock.trigger, rules.spins)
        == (Reading::Console, LockTrigger::FailedFall, Spins::None)
        && rules.has_only_tetrominoes()
        && !rules.rotation.initial
        && rules.width <= WIDEST
        && Kind::ALL.into_iter().all(has_no_kick)
        && !input_speed.holds_directions()
        && input_speed.ticks_between_taps() as usize <= LONGEST_INTERVAL
}

/// Every reachable placement, or `None` if this search cannot handle `start`.
pub(super) fn moves(
    generator: &TimedGenerator,
    simulator: &PieceSimulator<'_>,
    start: &RouteStart,
) -> Option<Vec<Placement>> {
    let (rules, interval) = (&generator.rules, generator.input_speed.ticks_between_taps() as usize);
    let state = start.state(simulator, None)?;
    let ([mut until_fall, between_falls], piece) = (state.fall_times()?, state.active().piece());
    let board = simulator.board();
    // The ticks at the start during which the player can neither shift nor rotate.
    let mut idle = start.ready[SHIFT].min(start.ready[TURN]);
    // The ticks that a shift and a rotation must still wait after that.
    let waits = start.ready.map(|ready| (ready - idle) as usize);
    if !board.fits(piece) || state.has_unread_press() || waits.iter().any(|&wait| wait >= interval)
    {
        return None;
    }

    let shapes = Orientation::ALL.map(|facing| rules.shape(piece.kind(), facing));
    let mut rows = [!0u32; 64 + 2 * MARGIN as usize];
    let walls = !(((1 << board.width()) - 1) << MARGIN);
    rows[MARGIN.into()..][..board.ceiling().into()].fill(walls);
    for x in 0..board.width() {
        ones(board.column(x)).for_each(|y| rows[y + usize::from(MARGIN)] |= 1 << (x + MARGIN));
    }
    let cells = shapes.map(|shape| {
        let cells = shape.cells();
        [0, 1, 2, 3]
            .map(|at| (cells[at].0 + shape.left(), usize::from(cells[at].1 + shape.bottom())))
    });
    // The positions where the piece fits. `row` is the rotation box's bottom row, plus `MARGIN`.
    let fits = |row: usize| {
        let in_orientation = |cells: &[(u8, usize); 4]| {
            !cells.iter().fold(0, |blocked, &(right, up)| {
                blocked | rows.get(row + up).map_or(!0, |row| row >> right)
            })
        };
        cells.iter().rfold(0, |all, cells| all << 16 | u64::from(in_orientation(cells) & 0x7fff))
    };
    let mut row = usize::from(piece.y() + MARGIN - piece.shape().bottom());
    let mut reached = Reached { places: [[0; LONGEST_INTERVAL]; LONGEST_INTERVAL], interval };
    reached.places[waits[SHIFT]][waits[TURN]] =
        1 << (16 * piece.orientation() as u8 + piece.x() + MARGIN - piece.shape().left());

    let turns = Turn::ALL.map(|turn| if rules.rotation.allows(turn) { !0 } else { 0 });
    let (mut open, mut moves) = (fits(row), Vec::with_capacity(40));
    loop {
        let idle_on_row = idle.min(until_fall);
        idle -= idle_on_row;
        for _ in idle_on_row..until_fall {
            // Once every open position on this row is reached with both a shift and a rotation
            // ready, further ticks add nothing.
            if reached.places[0][0] == open {
                break;
            }
            reached.tick(open, turns);
        }
        open = row.checked_sub(1).map_or(0, fits);
        let (locked, is_any_left) = reached.fall(open);
        for bit in ones(locked) {
            let shape = shapes[bit / 16];
            let (x, y) =
                (bit as u8 % 16 + shape.left() - MARGIN, row as u8 + shape.bottom() - MARGIN);
            let placement = generator.untimed.placement(shape.at(x, y));
            if !moves.contains(&placement) {
                moves.push(placement);
            }
        }
        if !is_any_left {
            return Some(moves);
        }
        (row, until_fall) = (row - 1, between_falls);
    }
}

/// The reached positions on the piece's row, indexed by
/// `[ticks until a shift is ready][ticks until a rotation is ready]`.
struct Reached {
    places: [[u64; LONGEST_INTERVAL]; LONGEST_INTERVAL],
    interval: usize,
}

impl Reached {
    /// Advances one tick, with every press that is ready. `open` is where the piece fits. `turns`
    /// is all ones for each rotation that the rules allow, in the order of `Turn::ALL`.
    #[inline]
    fn tick(&mut self, open: u64, turns: [u64; 3]) {
        let shift = |places: u64| (places << 1 | places >> 1) & open;
        let turn = |places: u64| {
            (places.rotate_left(16) & turns[0]
                | places.rotate_right(16) & turns[1]
                | places.rotate_left(32) & turns[2])
                & open
        };
        // `after_press` is the wait on the tick after a press. It is at least 1, because a press
        // and its release take a tick each. The `%` only spares the bounds checks.
        let (before, after_press) = (self.places, (self.interval - 1) % LONGEST_INTERVAL);
        // Each wait counts down by one, and stops at 0.
        let count_down = |waits: [u64; LONGEST_INTERVAL]| -> [u64; LONGEST_INTERVAL] {
            std::array::from_fn(|wait| match wait {
                0 => waits[0] | waits[1],
                _ => *waits.get(wait + 1).unwrap_or(&0),
            })
        };
        // No press.
        self.places[0] = count_down(std::array::from_fn(|wait| before[0][wait] | before[1][wait]));
        for wait in 1..after_press {
            self.places[wait] = count_down(before[wait + 1]);
        }
        // A shift.
        self.places[after_press] = count_down(before[0].map(shift));
        // A rotation.
        for (wait, places) in before[..=after_press].iter().enumerate() {
            self.places[wait.saturating_sub(1)][after_press] |= turn(places[0]);
        }
        // A shift and then a rotation, on the same tick.
        self.places[after_press][after_press] |= turn(shift(before[0][0]));
    }

    /// Moves the piece down a row, where it fits at the positions `open`. Returns the positions
    /// that could not fall and so lock, and whether any position did fall.
    #[inline]
    fn fall(&mut self, open: u64) -> (u64, bool) {
        let mut all = 0;
        for places in self.places[..self.interval].iter_mut().flatten() {
            all |= *places;
            *places &= open;
        }
        (all & !open, all & open != 0)
    }
}
