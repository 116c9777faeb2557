//! The game's side of the protocol, which runs a third-party bot.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;
use tetris_core::rotation::Kicks;
use tetris_core::rules::RandomizerKind;
use tetris_core::{Kind, Orientation, Placement, Rules, Spin, Turn};

use super::message::{FromBot, Move, ROWS, Start, ToBot, WIDTH};
use super::process::Process;
use crate::{Bot, Forfeit, Position};

/// How many times to ask for a suggestion, because a bot that is asked too soon may have no move
/// yet.
const RETRIES: u32 = 20;

/// A bot in a process of its own.
///
/// The bot forfeits if it crashes, takes more than 5 seconds to send a greeting or a move, floods
/// its output or has no legal move. Its process is killed then, and also when this value is
/// dropped.
///
/// ```no_run
/// use std::{process::Command, time::Duration};
/// use tetris_bot::{Bot, Position, protocol::External};
/// use tetris_core::{Engine, Game, Rules};
///
/// let mut bot = External::start(Command::new("cold-clear-2"), Duration::from_millis(25))?;
/// let mut game = Engine::new(Rules::guideline(), 1)?;
/// game.place(bot.choose(&Position::of(&game.view()))?[0])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct External {
    process: Process,
    think: Duration,
    /// The last position sent to the bot, and when. `None` before the greeting.
    told: Option<(Position, Instant)>,
    /// The bot's last move. The `play` message for it is held back until the next position, so that
    /// the bot cannot think ahead of its turn.
    suggested: Option<Placement>,
}

impl External {
    /// Starts the program, which gets `think` of thinking time for each move.
    pub fn start(command: Command, think: Duration) -> io::Result<Self> {
        Ok(Self { process: Process::start(command)?, think, told: None, suggested: None })
    }

    /// Whether a bot that knows only the protocol's game can play these rules: 10 by 20, with hold,
    /// and with the shapes, turns and kicks of SRS or SRS+.
    pub fn can_play(rules: &Rules) -> bool {
        let turns_like = |kicks: Kicks| {
            let states =
                Kind::ALL.into_iter().flat_map(|kind| Orientation::ALL.map(|from| (kind, from)));
            let mut turns = states
                .flat_map(|state| [Turn::Clockwise, Turn::Anticlockwise].map(|turn| (state, turn)));
            turns.all(|((kind, from), turn)| {
                rules.rotation.allows(turn)
                    && rules.kick_list(kind, from, turn)
                        == Some(&kicks.offsets(kind, from, turn)[1..])
            })
        };
        (rules.width, rules.height, rules.hold) == (10, 20, true)
            && rules.has_srs_shapes()
            && [Kicks::Srs, Kicks::SrsPlus].into_iter().any(turns_like)
    }

    /// A function that kills the process. Use it to interrupt another thread that is waiting for
    /// the bot.
    pub fn kill_switch(&self) -> impl Fn() + Send + use<> {
        let child = self.process.child.clone();
        move || child.end()
    }

    fn greet(&self, position: &Position) -> Result<(), Forfeit> {
        self.process.await_message("info", Instant::now(), |message| {
            matches!(message, FromBot::Info { .. }).then_some(())
        })?;
        self.process.send(&ToBot::Rules {
            randomizer: json!(tells_of_bag(&position.rules).then_some("seven_bag")),
        });
        self.process.await_message("ready", Instant::now(), |message| {
            matches!(message, FromBot::Ready).then_some(())
        })
    }

    fn tell(&mut self, position: &Position) -> Result<(), Forfeit> {
        position.rules.require_tetrominoes("the bot protocol").map_err(Forfeit::new)?;
        let suggested = self.suggested.take();
        match &self.told {
            None => self.greet(position)?,
            Some((told, _)) if told == position && suggested.is_none() => return Ok(()),
            Some(_) => {}
        }
        let expected = self
            .told
            .as_ref()
            .zip(suggested)
            .map(|((told, _), played)| (told.after_unchecked(played).0, played));
        match expected.filter(|(next, _)| follows(next, position)) {
            Some((next, played)) => {
                self.process.send(&ToBot::Play { played: Move::of(played) });
                position.queue[next.queue.len()..]
                    .iter()
                    .for_each(|&piece| self.process.send(&ToBot::NewPiece { piece }));
            }
            // Restart the bot from the new position. The protocol has no other way to report a
            // change such as rising garbage.
            None => {
                self.told.iter().for_each(|_| self.process.send(&ToBot::Stop));
                self.process.send(&ToBot::Start(start_of(position)));
            }
        }
        self.told = Some((position.clone(), Instant::now()));
        Ok(())
    }

    fn ask(&mut self, position: &Position) -> Result<Vec<Placement>, Forfeit> {
        self.tell(position)?;
        let thought = self.told.as_ref().map_or(Duration::ZERO, |(_, at)| at.elapsed());
        std::thread::sleep(self.think.saturating_sub(thought));
        let first_asked = Instant::now();
        for _ in 0..RETRIES {
            self.process.send(&ToBot::Suggest);
            let moves =
                self.process.await_message("suggestion", first_asked, |message| match message {
                    FromBot::Suggestion { moves } => Some(moves),
                    _ => None,
                })?;
            let Some(first) = moves.first() else {
                std::thread::sleep(Duration::from_millis(5));
                continue;
            };
            // Games differ on what counts as a spin, so accept the cells with any spin.
            let legal = |placement: Placement| {
                [placement.spin, Spin::Full, Spin::Mini, Spin::None]
                    .into_iter()
                    .find_map(|spin| position.find_legal(placement.with_spin(spin)))
            };
            let mut suggested = moves.iter().take(200).filter_map(|each| each.placement());
            let chosen = suggested.find_map(|suggested| Some((suggested, legal(suggested)?)));
            // `play` must echo the orientation that the bot suggested, not the generator's.
            self.suggested = chosen.map(|(suggested, legal)| suggested.with_spin(legal.spin));
            return chosen
                .map(|(_, legal)| vec![legal])
                .ok_or_else(|| Forfeit::new(format!("it made an illegal move: {}", json!(first))));
        }
        Ok(Vec::new())
    }

    fn end_if_failed<T>(&self, result: Result<T, Forfeit>) -> Result<T, Forfeit> {
        result.inspect_err(|_| self.process.child.end())
    }
}

impl Bot for External {
    fn prepare(&mut self, position: &Position) -> Result<(), Forfeit> {
        let result = self.tell(position);
        self.end_if_failed(result)
    }

    fn runs_elsewhere(&self) -> bool {
        true
    }

    /// The protocol has no message for it.
    fn can_see_queued_garbage(&self) -> bool {
        false
    }

    fn choose(&mut self, position: &Position) -> Result<Vec<Placement>, Forfeit> {
        let result = self.ask(position);
        self.end_if_failed(result)
    }
}

fn follows(expected: &Position, actual: &Position) -> bool {
    (expected.board(), expected.held) == (actual.board(), actual.held)
        && actual.queue.starts_with(&expected.queue)
}

/// Whether to tell the bot about the 7-bag. With fewer than five previews, a position does not
/// always show what is left in the bag.
fn tells_of_bag(rules: &Rules) -> bool {
    rules.randomizer == RandomizerKind::SevenBag && rules.deals_the_seven() && rules.previews >= 5
}

fn start_of(position: &Position) -> Start {
    let row =
        |y| (0..WIDTH).map(|x| position.board().is_filled(x, y).then(|| "G".to_owned())).collect();
    let bag = position.bag.as_deref().unwrap_or(&Kind::ALL);
    Start {
        hold: position.held,
        queue: position.queue.clone(),
        combo: position.clears_in_a_row().into(),
        back_to_back: position.back_to_back(),
        board: (0..ROWS).map(row).collect(),
        randomizer: json!(
            tells_of_bag(&position.rules).then(|| json!({"type": "seven_bag", "bag_state": bag}))
        ),
    }
}
