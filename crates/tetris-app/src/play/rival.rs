//! The bot as a duel opponent. It presses the same buttons as a person, at a limited speed.

use std::mem;
use std::time::Duration;

use tetris_bot::{Aim, Forfeit, Planner, Position, RealTimeBot};
use tetris_core::rules::Goal;
use tetris_core::{Event, Game, Placement, Rules, View};
use tetris_search::{RouteStart, TimedGenerator};

use super::reach::{QUICKEST_TAPS, timed_generator};
use super::thinker::Thinker;
use crate::launch::Failure;
use crate::launch::opponent::{LEVELS, Opponent};

const POLL: Duration = Duration::from_millis(10);
const EXTERNAL_PACE: Duration = Duration::from_millis(500);
/// When the game is at least this far behind the clock, as after a long frame, it waits briefly for
/// the bot's thread. Otherwise the bot could place only one piece in each frame.
const LONG_FRAME: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(super) struct Rival {
    bot: RealTimeBot<Paced>,
    /// The ticks until the bot's next input or timer, as of its last turn.
    ticks_until_input: Option<u32>,
}

/// A planner that thinks in the background, and takes a set time over each piece.
#[derive(Debug)]
struct Paced {
    thinker: Thinker,
    pace: Duration,
    poor_move_percent: u32,
    /// The number of the piece that the thinker was last asked to place.
    piece: Option<u32>,
    /// The thinker's placements, best first. `None` until it has answered.
    answer: Option<Result<Vec<Placement>, Forfeit>>,
    /// The game time up to which the thinker has had its slices.
    thought_until: Duration,
    /// How far the game is behind the clock.
    behind: Duration,
    /// Whether the game has already waited for the answer for this piece.
    has_waited: bool,
    /// The game times at which the bot starts to move this piece, and at which it drops it.
    moves_at: Duration,
    drops_at: Duration,
}

impl Rival {
    /// `None` if the opponent is a second person at this device.
    pub fn new(opponent: &Opponent, rules: &Rules) -> Result<Option<Self>, Failure> {
        let (thinker, pace, poor_move_percent) = match opponent {
            Opponent::Friend => return Ok(None),
            Opponent::Level(index) => {
                let level = &LEVELS[*index];
                // A dig is won by whoever finishes it first.
                let aim = match rules.goal {
                    Goal::Dig(_) | Goal::Cheese(_) => Aim::Dig,
                    _ => Aim::Attack,
                };
                (Thinker::built_in(level.nodes, aim), level.pace, level.poor_move_percent)
            }
            Opponent::External(command) => {
                let bot = command.start(EXTERNAL_PACE / 2)?;
                let end = bot.kill_switch();
                (Thinker::on_a_thread(bot, end), EXTERNAL_PACE, 0)
            }
        };
        let planner = Paced {
            thinker,
            pace,
            poor_move_percent,
            piece: None,
            answer: None,
            thought_until: Duration::ZERO,
            behind: Duration::ZERO,
            has_waited: false,
            moves_at: Duration::ZERO,
            drops_at: Duration::ZERO,
        };
        let bot = RealTimeBot::new(planner, timed_generator(rules, QUICKEST_TAPS)?);
        Ok(Some(Self { bot, ticks_until_input: Some(1) }))
    }

    #[cfg(test)]
    pub fn is_thinking(&self) -> bool {
        self.bot.planner().piece.is_some() && self.bot.planner().answer.is_none()
    }

    /// How long until `play` should next be called. `view` is the bot's own game.
    pub fn wait(&self, view: &View<'_>) -> Option<Duration> {
        let Paced { answer, moves_at, .. } = self.bot.planner();
        let planning = match answer {
            None => Some(POLL),
            Some(_) => (view.time() < *moves_at).then(|| (*moves_at - view.time()).max(POLL)),
        };
        let input =
            self.ticks_until_input.map(|ticks| view.rules().tick_rate.duration_of(ticks.into()));
        planning.into_iter().chain(input).min()
    }

    /// Takes the bot's turn on the present tick, and returns why it gave up, if it did. The game is
    /// `ticks_behind` behind the clock.
    pub fn play(
        &mut self,
        seat: &mut impl Game,
        ticks_behind: u32,
        emit: &mut dyn FnMut(Event),
    ) -> Option<Forfeit> {
        self.bot.planner_mut().behind =
            seat.view().rules().tick_rate.duration_of(ticks_behind.into());
        self.ticks_until_input = self.bot.act(seat, emit);
        self.bot.planner().answer.as_ref()?.as_ref().err().cloned()
    }
}

impl Planner for Paced {
    fn plan(
        &mut self,
        view: &View<'_>,
        _: Position,
        generator: &TimedGenerator,
        _: &RouteStart,
    ) -> Option<Vec<Placement>> {
        let (piece, time) = (view.piece().map(|_| view.pieces())?, view.time());
        if self.piece.replace(piece) != Some(piece) {
            self.thinker.ask(piece, Position::with_gravity(view, generator));
            // A piece that falls fast must be moved at once, or it could not reach its place.
            let pause = if view.piece_state().is_some_and(|piece| generator.gravity_matters(&piece))
            {
                Duration::ZERO
            } else {
                self.pace / 3
            };
            (self.moves_at, self.drops_at) = (time + pause, time.max(self.drops_at) + self.pace);
            (self.answer, self.has_waited, self.thought_until) = (None, false, time);
        }
        if self.answer.is_none() {
            // A frame plays many ticks, and only on its last is the game level with the clock.
            if self.behind.is_zero() {
                self.thinker.think_for(time - mem::replace(&mut self.thought_until, time));
            }
            let waits = time >= self.moves_at && self.behind >= LONG_FRAME && !self.has_waited;
            self.has_waited |= waits;
            self.answer =
                self.thinker.answer(piece, if waits { self.behind / 4 } else { Duration::ZERO });
            if let Some(Ok(moves)) = &mut self.answer
                && rand::random_range(0..100) < self.poor_move_percent
            {
                let skipped = rand::random_range(3..15).min(moves.len());
                moves.rotate_left(skipped);
            }
        }
        self.answer.as_ref().filter(|_| time >= self.moves_at)?.clone().ok()
    }

    fn ticks_before_drop(&self, view: &View<'_>) -> u32 {
        view.rules().tick_rate.ticks_in(self.drops_at.saturating_sub(view.time())) as u32
    }
}
