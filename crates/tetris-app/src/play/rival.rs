//! The bot as a duel opponent. It presses the same buttons as a person, at a limited speed.

use std::time::Duration;

use tetris_bot::{Aim, Budget, Forfeit, Key, Modern, MoveGenerator, Position, RouteFollower};
use tetris_core::rules::Goal;
use tetris_core::{Button, Event, Game, Input, Placement, Rules, View};

use super::reach::{QUICKEST_TAPS, timed_generator};
use super::thinker::Thinker;
use crate::launch::Failure;
use crate::launch::opponent::{LEVELS, Opponent};

const POLL: Duration = Duration::from_millis(10);
const EXTERNAL_PACE: Duration = Duration::from_millis(500);
/// When the game is at least this far behind the clock, as after a long frame, it waits briefly for
/// the bot's thread. Otherwise the bot could place only one piece in each frame.
const LONG_FRAME: Duration = Duration::from_millis(100);
/// A few milliseconds of search. In a browser, the bot runs on the main thread.
const MAX_NODES_IN_A_BROWSER: u64 = 30_000;

#[derive(Debug)]
pub(super) struct Rival {
    thinker: Thinker,
    generator: MoveGenerator,
    /// Presses buttons on exact ticks, for when gravity is too fast to send one key at a time.
    follower: RouteFollower,
    /// Whether hold was still available when `follower` last planned for this piece, so that a hold
    /// triggers a new plan. `None` before the first plan.
    aimed_with_hold: Option<bool>,
    pace: Duration,
    slips: u32,
    /// The number of the piece that the bot was last asked to place.
    piece: Option<u32>,
    /// The bot's placements, best first. `None` until it has answered.
    moves: Option<Vec<Placement>>,
    /// Whether the game has already waited for the bot's answer for this piece.
    has_waited: bool,
    /// The game time at which the bot presses its next key.
    due: Duration,
}

impl Rival {
    /// `None` for a friend.
    pub fn new(opponent: &Opponent, rules: &Rules) -> Result<Option<Self>, Failure> {
        let (thinker, pace, slips) = match opponent {
            Opponent::Friend => return Ok(None),
            Opponent::Level(index) => {
                let level = &LEVELS[*index];
                // A dig is won by whoever finishes it first.
                let aim = match rules.goal {
                    Goal::Dig(_) | Goal::Cheese(_) => Aim::Dig,
                    _ => Aim::Attack,
                };
                let most =
                    if cfg!(target_family = "wasm") { MAX_NODES_IN_A_BROWSER } else { u64::MAX };
                (
                    Thinker::new(
                        Modern::new(Budget::Nodes(level.nodes.min(most))).playing_for(aim),
                    ),
                    level.pace,
                    level.slips,
                )
            }
            Opponent::External(command) => {
                let bot = command.start(EXTERNAL_PACE / 2)?;
                let end = Box::new(bot.kill_switch());
                let mut thinker = Thinker::new(bot);
                thinker.on_drop = Some(end);
                (thinker, EXTERNAL_PACE, 0)
            }
        };
        let generator = MoveGenerator::new(rules)?;
        Ok(Some(Self {
            thinker,
            generator,
            follower: RouteFollower::new(timed_generator(rules, QUICKEST_TAPS)?),
            aimed_with_hold: None,
            pace,
            slips,
            piece: None,
            moves: None,
            has_waited: false,
            due: Duration::ZERO,
        }))
    }

    #[cfg(test)]
    pub fn is_thinking(&self) -> bool {
        self.piece.is_some() && self.moves.is_none()
    }

    /// How long until `play` should next be called. `view` is the bot's own game.
    pub fn wait(&self, view: &View<'_>) -> Duration {
        let paced = self.due.saturating_sub(view.time()).max(POLL);
        match self.follower.ticks_until_input(view.ticks()) {
            Some(ticks) => paced.min(view.rules().tick_rate.duration_of(ticks.into())),
            None if self.moves.is_none() && self.gravity_matters(view) => POLL,
            None => paced,
        }
    }

    fn gravity_matters(&self, view: &View<'_>) -> bool {
        self.follower.generator().gravity_matters(view.level())
    }

    /// Takes the bot's turn on the present tick. The game is `ticks_behind` behind the clock.
    pub fn play(
        &mut self,
        seat: &mut impl Game,
        ticks_behind: u32,
        emit: &mut dyn FnMut(Event),
    ) -> Result<(), Forfeit> {
        self.follower.press_what_is_due(seat, emit);
        let (piece, time) = (seat.view().pieces(), seat.view().time());
        if seat.view().piece().is_none() {
            return Ok(());
        }
        if self.piece.replace(piece) != Some(piece) {
            self.thinker
                .ask(piece, Position::with_gravity(&seat.view(), self.follower.generator()));
            (self.aimed_with_hold, self.has_waited) = (None, false);
            (self.moves, self.due) = (None, time.max(self.due) + self.pace * 2 / 3);
        }
        let behind = seat.view().rules().tick_rate.duration_of(ticks_behind.into());
        let is_needed = time >= self.due || self.gravity_matters(&seat.view());
        let waits = self.moves.is_none() && is_needed && behind >= LONG_FRAME && !self.has_waited;
        self.has_waited |= waits;
        let patience = if waits { behind / 4 } else { Duration::ZERO };
        if let Some(answer) = self.thinker.answer(piece, patience) {
            let mut moves = answer?;
            if rand::random_range(0..100) < self.slips {
                let skipped = rand::random_range(3..15).min(moves.len());
                moves.rotate_left(skipped);
            }
            self.moves = Some(moves);
        }
        if let Some(moves) = self.moves.as_ref().filter(|_| self.gravity_matters(&seat.view())) {
            // A hold swaps in another piece, which needs a new plan.
            while let view = seat.view()
                && view.pieces() == piece
                && self.aimed_with_hold.replace(view.can_hold()) != Some(view.can_hold())
            {
                let until_due = view
                    .rules()
                    .tick_rate
                    .ticks_in((self.due + self.pace / 3).saturating_sub(time));
                self.follower.aim_at(&view, moves, until_due as u32);
                self.follower.press_what_is_due(seat, emit);
            }
        } else if time >= self.due && self.moves.is_some() {
            self.due = time + self.pace / 8;
            self.steer(seat, emit);
        }
        Ok(())
    }

    /// Presses the next key. The path is recomputed each time, as gravity moves the piece between
    /// keys.
    fn steer(&mut self, seat: &mut impl Game, emit: &mut dyn FnMut(Event)) {
        let (position, moves) =
            (Position::of(&seat.view()), self.moves.as_deref().unwrap_or_default());
        let Some(piece) = seat.view().piece() else { return };
        if position.can_hold() && moves.first().is_some_and(|best| best.kind != piece.kind()) {
            return seat.input(Input::Tap(Button::Hold), emit);
        }
        let mut own = moves.iter().filter(|placement| placement.kind == piece.kind()).take(12);
        let keys =
            own.find_map(|&placement| self.generator.keys_from(position.board(), piece, placement));
        let keys = keys.unwrap_or(vec![Key::Tap(Button::HardDrop)]);
        // Send a soft drop and every later key together, so that gravity or lock delay cannot spoil
        // a spin.
        let at_once =
            if keys.len() <= 2 || keys[0] == Key::Tap(Button::SoftDrop) { keys.len() } else { 1 };
        keys.into_iter()
            .take(at_once)
            .take_while(|&key| key != Key::Wait)
            .for_each(|key| key.apply(seat, emit));
    }
}
