//! Watching a replay in real time.

mod poor_moves;

use std::time::Duration;

use tetris_core::Game;
use tetris_core::rules::TickRate;
use tetris_formats::{Playback, Replay, ReplayError};

use self::poor_moves::{PoorMoves, Progress};
use super::{Command, Context, Destination, Screen, ScreenInput};
use crate::input::{Key, KeyEvent, KeyPhase, ReplayControl};
use crate::launch::Opponent;
use crate::launch::choice::{Choice, label};
use crate::library::duel::StoredDuel;
use crate::library::stored_game::StoredGame;
use crate::play::{Leaving, Opening};
use crate::present::figures::ticks_to_next_second;
use crate::present::live::Focus;
use crate::present::{Advice, Feedback, LiveFigures, Scene, Timeline, TimelineState, Track};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const JUMP: Duration = Duration::from_secs(5);
/// The shortest time between redraws. At high speed, the game changes faster than any display can
/// show.
const FRAME: Duration = Duration::from_millis(10);
const MOVES_JUDGED_A_FRAME: usize = 2;

const HELP: &[(&str, &str)] = &[
    ("pause", "Space"),
    ("seek", "Left Right"),
    ("step", ", ."),
    ("speed", "Up Down"),
    ("jump", "0-9 End"),
    ("poor move", "N"),
    ("take over", "T"),
    ("back", "Esc"),
];

#[derive(Debug)]
pub(crate) struct Viewer {
    game: StoredGame,
    can_import: bool,
    duel: Option<StoredDuel>,
    /// The first seat's history.
    track: Track,
    /// Each seat's playback. In a duel, the second seat follows the first seat's clock.
    seats: Vec<(Playback, Feedback)>,
    /// An index into `SPEEDS`.
    speed: usize,
    /// The time and the tick at which playback last started. `None` while paused.
    since: Option<(Duration, u64)>,
    coaching: Coaching,
    now: Duration,
}

#[derive(Debug)]
enum Coaching {
    Off,
    /// Searching for the next poor move, a few moves per frame so that keys stay responsive.
    Looking(PoorMoves),
    /// Found a poor move. The replay is paused just before it.
    Found {
        seat: usize,
        advice: Advice,
        later_moves: PoorMoves,
    },
    NoMore,
}

impl Viewer {
    /// Set `can_import` for a file from outside the library.
    pub fn new(game: StoredGame, can_import: bool, now: Duration) -> Result<Self, ReplayError> {
        let seat = |(_, replay): &(String, Replay)| {
            Ok((Playback::new(replay.clone())?, Feedback::default()))
        };
        Ok(Self {
            seats: game.0.iter().map(seat).collect::<Result<_, ReplayError>>()?,
            duel: StoredDuel::of(&game.0[0].1),
            track: Track::of(&game.0[0].1),
            game,
            can_import,
            speed: 2,
            since: Some((now, 0)),
            coaching: Coaching::Off,
            now,
        })
    }

    fn playback(&self) -> &Playback {
        &self.seats[0].0
    }

    fn rate(&self) -> TickRate {
        self.playback().replay().setup().rules.tick_rate
    }

    /// The seats whose moves are stepped through and judged: the first, and a friend's.
    fn people(&self) -> impl Iterator<Item = &Playback> {
        let opponent = self.duel.as_ref().and_then(StoredDuel::built_in_opponent);
        let people = if opponent == Some(Opponent::Friend) { 2 } else { 1 };
        self.seats.iter().take(people).map(|(playback, _)| playback)
    }

    fn control(&mut self, control: ReplayControl) -> Command {
        let (tick, jump) = (self.playback().tick(), self.rate().ticks_in(JUMP));
        match control {
            ReplayControl::PlayOrPause if self.since.is_some() => self.pause(),
            ReplayControl::PlayOrPause => {
                self.since = Some((self.now, tick));
                self.go(|playback| {
                    if playback.is_at_end() {
                        playback.seek_lock(0)
                    }
                });
            }
            ReplayControl::JumpBack => self.go(|playback| playback.seek(tick.saturating_sub(jump))),
            ReplayControl::JumpOn => self.go(|playback| playback.seek(tick + jump)),
            ReplayControl::PieceBack => self.step_back(),
            ReplayControl::PieceOn => self.step_on(),
            ReplayControl::Slower => self.set_speed(self.speed.saturating_sub(1)),
            ReplayControl::Faster => self.set_speed(self.speed + 1),
            ReplayControl::Seek(..=0.0) => self.go(|playback| playback.seek_lock(0)),
            ReplayControl::Seek(fraction) => {
                self.go(|playback| {
                    playback.seek(
                        (playback.replay().ticks() as f64 * f64::from(fraction)).round() as u64
                    )
                });
            }
            ReplayControl::NextPoorMove => {
                self.pause();
                self.coaching = match std::mem::replace(&mut self.coaching, Coaching::Off) {
                    Coaching::Found { later_moves: moves, .. } | Coaching::Looking(moves) => {
                        Coaching::Looking(moves)
                    }
                    Coaching::NoMore => Coaching::NoMore,
                    Coaching::Off => Coaching::Looking(PoorMoves::new(self.people())),
                };
            }
            ReplayControl::TakeOver => return self.take_over(),
            ReplayControl::Import if self.can_import => return Command::Import(self.game.clone()),
            ReplayControl::Import => {}
            ReplayControl::Download => return Command::Export(self.game.clone()),
        }
        Command::DismissNotices
    }

    fn take_over(&self) -> Command {
        let game = self.playback().take_over();
        if game.is_over() {
            return Command::Warn(
                "The game has ended here. Step back, and then take over.".to_owned(),
            );
        }
        let opening = Opening::TakenOver(Box::new((game, Choice::of(self.playback().replay()))));
        let note = self.duel.as_ref().map(|StoredDuel { names: [_, opponent], .. }| {
            let opponent = if self.people().count() == 2 { "the right player" } else { opponent };
            Command::NoteInGame(format!("You play on alone, without {opponent}."))
        });
        let begin = Command::Go(Destination::Game(opening, Leaving::ToResumeLater));
        Command::All([begin].into_iter().chain(note).collect())
    }

    fn judge_a_move(&mut self) {
        let Coaching::Looking(moves) = &mut self.coaching else { return };
        match moves.judge_a_move() {
            Progress::Looking => {}
            Progress::Found { seat, lock, advice } => {
                let later_moves = moves.clone();
                self.go_in_seat(seat, |playback| playback.seek_before_lock(lock));
                self.coaching = Coaching::Found { seat, advice, later_moves };
            }
            Progress::NoMore => self.coaching = Coaching::NoMore,
        }
    }

    /// For each person, the lock that is `offset` after their latest, as its tick, seat and number.
    fn locks_at(&self, offset: i64) -> impl Iterator<Item = (u64, usize, u64)> {
        self.people().enumerate().map(move |(seat, playback)| {
            let (mut playback, lock) =
                (playback.clone(), playback.locks().saturating_add_signed(offset));
            playback.seek_lock(lock);
            (playback.tick(), seat, lock)
        })
    }

    fn step_on(&mut self) {
        let next = self.locks_at(1).min();
        self.pause_at_lock(next);
    }

    fn step_back(&mut self) {
        // Seeking one seat includes the other's locks on that tick, so two people must go back by
        // at least a tick.
        let latest = self.locks_at(0).map(|(tick, ..)| tick).max().unwrap_or(0);
        let earlier = match self.people().count() {
            1 => self.locks_at(-1).next(),
            _ => self.locks_at(-1).chain(self.locks_at(0)).filter(|lock| lock.0 < latest).max(),
        };
        self.pause_at_lock(earlier);
    }

    /// Pauses at a lock from `locks_at`, or else at the start.
    fn pause_at_lock(&mut self, lock: Option<(u64, usize, u64)>) {
        let (_, seat, lock) = lock.unwrap_or_default();
        self.pause();
        self.go_in_seat(seat, |playback| playback.seek_lock(lock));
    }

    fn set_speed(&mut self, speed: usize) {
        self.speed = speed.min(SPEEDS.len() - 1);
        self.go(|_| {});
    }

    fn go(&mut self, seek: impl FnOnce(&mut Playback)) {
        self.go_in_seat(0, seek);
    }

    /// Seeks in one seat, brings the other to the same tick, and clears the effects and advice from
    /// the old position.
    fn go_in_seat(&mut self, seat: usize, seek: impl FnOnce(&mut Playback)) {
        seek(&mut self.seats[seat].0);
        let tick = self.seats[seat].0.tick();
        if let Some((other, _)) = self.seats.get_mut(1 - seat) {
            other.seek(tick);
        }
        self.seats.iter_mut().for_each(|(_, feedback)| *feedback = Feedback::default());
        self.since = self.since.map(|_| (self.now, self.playback().tick()));
        self.coaching = Coaching::Off;
    }
}

impl Screen for Viewer {
    fn scene<'a>(&'a self, context: &'a Context) -> Option<Scene<'a>> {
        let (playback, replay) = (self.playback(), self.playback().replay());
        let state = match (self.since, &self.coaching) {
            (Some(_), _) => TimelineState::Playing(SPEEDS[self.speed]),
            (_, Coaching::Looking(_)) => TimelineState::LookingForPoorMove,
            (_, Coaching::NoMore) => TimelineState::NoMorePoorMoves,
            _ if playback.is_at_end() => TimelineState::AtEnd,
            _ => TimelineState::Paused,
        };
        let [at, length] =
            [playback.tick(), replay.ticks()].map(|ticks| self.rate().duration_of(ticks));
        let mut seats: Vec<_> = self
            .seats
            .iter()
            .map(|(playback, feedback)| context.settings.seat(playback.view(), feedback))
            .collect();
        seats
            .iter_mut()
            .zip(self.duel.iter().flat_map(|duel| &duel.names))
            .for_each(|(seat, name)| seat.name = Some(name));
        if let Coaching::Found { seat, advice, .. } = &self.coaching {
            seats[*seat].advice = Some(advice);
        }
        let choice = Choice::of(replay);
        for seat in seats.iter_mut().filter(|_| context.settings.live_figures) {
            let focus = Focus::of(&seat.view, choice.is_race(), self.duel.is_some());
            seat.live = LiveFigures::of(&seat.view, focus, &self.track, None);
        }
        let title = match (&self.duel, label(replay, "player")) {
            (Some(duel), _) => format!("{}: {}", choice.rules_name, duel.names.join(" vs ")),
            (None, Some(player)) => format!("{} by {player}", choice.title()),
            (None, None) => choice.title(),
        };
        let help = HELP.iter().chain(self.can_import.then_some(&("import", "I")));
        Some(Scene {
            title,
            seats,
            help: help.map(|&(action, keys)| (action, keys.to_owned())).collect(),
            timeline: Some(Timeline { at, length, state, can_import: self.can_import }),
            ..Scene::default()
        })
    }

    fn input(&mut self, input: ScreenInput<'_>, _: usize, _: &Context) -> Option<Command> {
        let key = match input {
            ScreenInput::Replay(control) => return Some(self.control(control)),
            ScreenInput::Key(KeyEvent { phase: KeyPhase::Release, .. }) => return None,
            ScreenInput::Key(KeyEvent {
                phase: KeyPhase::Repeat,
                key: Key::ESCAPE | Key::SPACE,
                ..
            }) => return None,
            ScreenInput::Key(KeyEvent { key, .. }) | ScreenInput::PadKey(key) => key,
            _ => return None,
        };
        match key {
            Key::ESCAPE | Key::Char('q') => Some(Command::Close),
            _ => ReplayControl::for_key(key).map(|control| self.control(control)),
        }
    }

    fn catch_up(&mut self, now: Duration) -> Option<Command> {
        self.now = self.now.max(now);
        self.seats.iter_mut().for_each(|(_, feedback)| feedback.catch_up(now));
        (0..MOVES_JUDGED_A_FRAME).for_each(|_| self.judge_a_move());
        let (then, tick) = self.since?;
        let target =
            tick + self.rate().ticks_in(self.now.saturating_sub(then).mul_f64(SPEEDS[self.speed]));
        for (playback, feedback) in &mut self.seats {
            playback.advance(target.saturating_sub(playback.tick()), &mut |event| {
                feedback.note(event, now)
            });
        }
        if self.playback().is_at_end() {
            self.pause();
        }
        None
    }

    fn next_change(&self) -> Option<Duration> {
        if let Coaching::Looking(_) = self.coaching {
            return Some(self.now);
        }
        let ticks =
            self.seats.iter().filter_map(|(playback, _)| playback.ticks_until_change()).min();
        let playing = self.since.zip(ticks).map(|((then, tick), ticks)| {
            let due = self.playback().tick()
                + u64::from(ticks.min(ticks_to_next_second(&self.playback().view())));
            (then + self.rate().duration_of(due - tick).div_f64(SPEEDS[self.speed]))
                .max(self.now + FRAME)
        });
        playing
            .into_iter()
            .chain(self.seats.iter().filter_map(|(_, feedback)| feedback.next_change()))
            .min()
    }

    fn pause(&mut self) {
        self.since = None;
    }
}
