//! The reference model: a slow, simple Tetris that follows the manual. It keeps a grid of cells,
//! and plays one tick at a time.
//!
//! It takes its types and the values of the rules from the crate, but none of the logic.

mod buttons;
mod entry;
mod falling;
mod grid;
mod locking;
mod piece;
mod rewards;
mod shapes;
mod speed;
mod tick;

use std::collections::VecDeque;

use tetris_core::factory::Holes;
use tetris_core::rotation::Shapes;
use tetris_core::rules::{Ceiling, Ghost, Goal, LockOut, LockTrigger};
use tetris_core::{Handling, Input, Kind, Kinds, Outcome, Rules, Status, Turn};

use crate::generate::{Act, OwnPieces, OwnTables, Setup};
use crate::quirks::CORRECTIONS;
use crate::seen::{Seen, SeenPiece};
use crate::through_json::to_value;
use buttons::Pad;
use falling::Falling;
pub use grid::Grid;
use locking::Batch;
use piece::Piece;

#[derive(Clone, Debug)]
pub struct Model {
    /// The rules without their custom tables.
    rules: Rules,
    /// The shapes that the engine plays with, only to name the piece in an `Outcome`.
    engine_shapes: Shapes,
    /// The corrections that the rules lack.
    uncorrected: Vec<&'static str>,
    tables: OwnTables,
    own_pieces: Option<OwnPieces>,
    kinds: Kinds,
    handling: Handling,
    grid: Grid,
    status: Status,
    ticks: u64,
    spawned_at: u64,
    falling: Option<Falling>,
    queue: VecDeque<Kind>,
    held: Option<Kind>,
    hold_used: bool,
    /// Whether hold has been pressed since the last piece locked, and before the next has entered.
    was_hold_pressed_early: bool,
    pad: Pad,
    clear_ends_at: u64,
    enters_at: u64,
    garbage: VecDeque<Batch>,
    rows_to_dig: usize,
    /// For a cheese race: the hole generator, the rows still to come, and how many rows to keep on
    /// the board.
    cheese: Option<(Holes, u32, usize)>,
    score: u64,
    lines: u32,
    level: u32,
    pieces: u32,
    attack: u32,
    clears_in_a_row: u16,
    /// The number of consecutive back-to-back clears. It is -1 with no chain, and 0 after the
    /// chain's first tetris or spin clear.
    back_to_back: i32,
    rows_sent: u32,
    tgm_combo: u32,
    outcomes: Vec<Outcome>,
}

impl Model {
    pub fn new(setup: &Setup) -> Self {
        let mut rules = setup.tables.base.as_deref().unwrap_or(&setup.rules).clone();
        if let ([(_, first), ..], LockTrigger::Manual | LockTrigger::FailedFall) =
            (&setup.tables.lock_delays[..], rules.lock.trigger)
        {
            rules.lock.trigger = LockTrigger::Delay(*first);
        }
        let stored = to_value(&rules);
        let hidden_rows = if rules.ceiling == Ceiling::Solid { 0 } else { 20 };
        let mut grid = Grid::new(rules.width, (rules.height + hidden_rows).min(64));
        let stack = setup.stack();
        for (x, y) in (0..rules.width).flat_map(|x| (0..64).map(move |y| (x, y))) {
            grid.set((x.into(), y.into()), stack.cell(x, y));
        }
        let mut model = Self {
            uncorrected: CORRECTIONS
                .into_iter()
                .filter(|&name| stored["corrections"][name] == false)
                .collect(),
            engine_shapes: setup.rules.rotation.shapes,
            tables: setup.tables.clone(),
            own_pieces: setup.own_pieces.clone(),
            kinds: setup.own_pieces.as_ref().map_or(Kinds::TETROMINOES, OwnPieces::kinds),
            handling: setup.handling,
            grid,
            status: Status::Playing,
            ticks: 0,
            spawned_at: 0,
            falling: None,
            queue: setup.pieces.iter().copied().collect(),
            held: None,
            hold_used: false,
            was_hold_pressed_early: false,
            pad: Pad::default(),
            clear_ends_at: 0,
            enters_at: 0,
            garbage: VecDeque::new(),
            rows_to_dig: 0,
            cheese: None,
            score: 0,
            lines: 0,
            level: rules.levels.start,
            pieces: 0,
            attack: 0,
            clears_in_a_row: 0,
            back_to_back: -1,
            rows_sent: 0,
            tgm_combo: 1,
            outcomes: Vec::new(),
            rules,
        };
        model.pad = Pad::new(model.repeat().delay);
        model.add_starting_garbage(setup.seed);
        model.deal();
        model
    }

    fn add_starting_garbage(&mut self, seed: u64) {
        let (Goal::Dig(rows) | Goal::Cheese(rows)) = self.rules.goal else { return };
        let fatal_top_row = self.rules.top_out.lock_out == LockOut::TopRow;
        let to_lock = i32::from(self.rules.height) - 2 - i32::from(fatal_top_row);
        let must_turn =
            self.kinds.filter(|&kind| matches!(self.tetromino(kind), None | Some(Kind::T)));
        let to_turn = must_turn
            .map(|kind| self.turned_in_place(self.spawned(kind), Turn::Clockwise).bottom());
        let to_enter = self.kinds.map(|kind| self.spawned(kind).bottom());
        let others = self.kinds.filter(|&kind| self.tetromino(kind).is_none());
        let to_stack = others.map(|kind| to_lock + 2 - self.spawned(kind).cells().count() as i32);
        let room = to_enter.chain(to_turn).chain(to_stack).fold(to_lock, i32::min);
        if let Goal::Cheese(_) = self.rules.goal {
            let most = i32::from(self.rules.height / 2).min(10);
            let at_once = (room - self.grid.stack_height() as i32).clamp(1, most) as usize;
            self.cheese = Some((Holes::new(seed), rows, at_once));
            self.top_up_cheese();
            return;
        }
        self.rows_to_dig = (room - self.grid.stack_height() as i32).clamp(1, rows as i32) as usize;
        let mut holes = Holes::new(seed);
        for _ in 0..self.rows_to_dig {
            self.grid.raise(holes.next_hole(self.rules.width));
        }
    }

    fn top_up_cheese(&mut self) {
        while let Some((holes, to_come @ 1.., at_once)) = &mut self.cheese
            && self.rows_to_dig < *at_once
        {
            self.grid.raise(holes.next_hole(self.rules.width));
            (self.rows_to_dig, *to_come) = (self.rows_to_dig + 1, *to_come - 1);
        }
    }

    /// Applies an act, and returns the outcome of each piece that locked.
    pub fn act(&mut self, act: Act) -> Vec<Outcome> {
        match act {
            _ if self.status != Status::Playing => {}
            Act::Wait(ticks) => (0..ticks).for_each(|_| self.tick()),
            Act::Input(Input::Tap(button)) => self.tap(button),
            Act::Input(Input::Press(button)) => self.press(button),
            Act::Input(Input::Release(button)) => self.release(button),
            Act::Input(Input::Place(placement)) => self.place(placement),
            Act::Input(Input::Garbage(garbage)) => self.queue_garbage(garbage),
            Act::Input(Input::Slide(button)) => self.slide_key(button),
            Act::Input(_) => {}
        }
        std::mem::take(&mut self.outcomes)
    }

    fn has_correction(&self, name: &str) -> bool {
        assert!(CORRECTIONS.contains(&name));
        !self.uncorrected.contains(&name)
    }

    /// Looks up the delay for the current level in `table`. Returns `usual` if no entry applies.
    fn delay(&self, table: &[(u16, u16)], usual: u64) -> u64 {
        let reached = table.iter().filter(|&&(level, _)| u32::from(level) <= self.level);
        reached.max().map_or(usual, |&(_, ticks)| ticks.into())
    }

    fn tick(&mut self) {
        if self.status != Status::Playing {
            return;
        }
        self.ticks += 1;
        self.play_tick();
        if self.has_won() {
            (self.status, self.falling) = (Status::Won, None);
        }
    }

    pub fn seen(&self) -> Seen {
        let show = |piece: Piece| SeenPiece::new(piece.kind, piece.orientation, piece.cells());
        let piece = self.falling.as_ref().map(|falling| falling.piece);
        let shows_ghost = match self.rules.ghost {
            Ghost::BelowLevel(level) => self.level < level,
            ghost => ghost == Ghost::Always,
        };
        let ready = self.garbage.iter().filter(|batch| batch.ready_at <= self.ticks);
        Seen {
            status: self.status,
            ticks: self.ticks,
            piece: piece.map(show),
            ghost: piece.filter(|_| shows_ghost).map(|piece| show(self.dropped(piece))),
            rows: self.grid.rows[..self.grid.stack_height()].to_vec(),
            held: self.held,
            can_hold: self.can_hold(),
            next: self.previews().collect(),
            score: self.score,
            lines: self.lines,
            level: self.level,
            pieces: self.pieces,
            attack: self.attack,
            clears_in_a_row: self.clears_in_a_row,
            back_to_back: self.back_to_back >= 0,
            rows_to_dig: self.rows_to_dig,
            garbage_queued: self.garbage.iter().map(|batch| u32::from(batch.rows)).sum(),
            garbage_ready: ready.map(|batch| u32::from(batch.rows)).sum(),
        }
    }
}
