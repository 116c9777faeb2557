//! A game or a duel being played in real time.

use std::cell::OnceCell;
use std::time::Duration;

use tetris_bot::Forfeit;
use tetris_core::duel::Verdict;
use tetris_core::{Button, Event, Game, Input, View};
use tetris_formats::{Recorder, Replay};

use super::clock::Clock;
use super::countdown::Countdown;
use super::hint::Hint;
use super::rival::Rival;
use super::seats::Seats;
use crate::input::steering::Steering;
use crate::input::{Action, KeyEvent, KeyPhase};
use crate::launch::{Choice, Failure, Opponent};
use crate::library::duel::seat_names;
use crate::present::figures::{ending, ticks_to_next_second};
use crate::present::live::Focus;
use crate::present::{Feedback, LiveFigures, Scene, Track};
use crate::settings::Settings;

const NOTE_SHOWN_FOR: Duration = Duration::from_secs(6);

/// A running game or duel. Only a [`Keeper`](super::Keeper) can create or drop one.
#[derive(Debug)]
pub(crate) struct Session {
    pub choice: Box<Choice>,
    seats: Seats,
    opposition: Opposition,
    clock: Clock,
    countdown: Option<Countdown>,
    steering: [Steering; 2],
    feedback: [Feedback; 2],
    hint: Hint,
    /// In a race, the history of the player's best game in this category. Unset until the library
    /// has been searched.
    pub best: OnceCell<Option<Track>>,
    /// A message to show, and the time at which it disappears.
    note: Option<(String, Duration)>,
    activity: Activity,
    now: Duration,
}

/// What a duel adds to a game. It is empty in a game for one.
#[derive(Debug)]
struct Opposition {
    names: Option<[String; 2]>,
    /// The bot in the second seat, until the duel ends.
    rival: Option<Box<Rival>>,
    forfeit: Option<Forfeit>,
}

/// What the players have done, which decides when the game is saved and whether it is kept.
#[derive(Debug)]
struct Activity {
    /// The number of events that need saving, which is every event except a piece falling or landing.
    changes: u64,
    has_placed_a_piece: bool,
}

impl Session {
    /// Wraps a new or resumed game, or the two games of a duel. Play starts after a countdown.
    pub(super) fn new(
        game: Recorder,
        other: Option<Recorder>,
        choice: Choice,
        player: &str,
        now: Duration,
    ) -> Result<Self, Failure> {
        let ticks = game.view().ticks();
        let rival =
            choice.opponent.as_ref().map(|opponent| Rival::new(opponent, &choice.setup.rules));
        let mut seats = Seats::new(game, other, choice.setup.seed.wrapping_add(ticks));
        for seat in (0..seats.games().len()).filter(|_| ticks > 0) {
            Button::ALL
                .iter()
                .for_each(|&button| seats.input(seat, Input::Release(button), &mut |_| {}));
        }
        let player = Some(tetris_formats::text::printable(player)).filter(|name| !name.is_empty());
        Ok(Self {
            opposition: Opposition {
                names: choice
                    .opponent
                    .as_ref()
                    .map(|opponent| seat_names(player.as_deref(), &opponent.name())),
                rival: rival.transpose()?.flatten().map(Box::new),
                forfeit: None,
            },
            clock: Clock::stopped(choice.setup.rules.tick_rate),
            choice: Box::new(choice),
            activity: Activity {
                changes: 0,
                has_placed_a_piece: seats.games().iter().any(|game| game.view().pieces() > 0),
            },
            seats,
            countdown: Some(Countdown::starting_at(now)),
            steering: Default::default(),
            feedback: Default::default(),
            hint: Hint::Off,
            best: OnceCell::new(),
            note: None,
            now,
        })
    }

    /// The first seat's.
    pub fn view(&self) -> View<'_> {
        self.seats.games()[0].view()
    }

    /// Each seat's game, with the name of its player in a duel.
    pub fn players(&self) -> impl Iterator<Item = (Option<&str>, View<'_>)> {
        let name = |seat: usize| self.opposition.names.as_ref().map(|names| names[seat].as_str());
        self.seats.games().iter().enumerate().map(move |(seat, game)| (name(seat), game.view()))
    }

    /// Each seat's history.
    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.seats.games().iter().map(|game| &game.track)
    }

    pub fn is_over(&self) -> bool {
        self.opposition.forfeit.is_some() || self.seats.games().iter().any(Game::is_over)
    }

    /// Whether the game's clock is running.
    pub fn is_running(&self) -> bool {
        self.clock.is_running()
    }

    pub fn focus(&self) -> Focus {
        Focus::of(&self.view(), self.choice.is_race(), self.opposition.names.is_some())
    }

    pub fn has_two_players(&self) -> bool {
        self.choice.opponent == Some(Opponent::Friend)
    }

    /// Whether either player has placed a piece, even one that was later undone.
    pub(super) fn has_placed_a_piece(&self) -> bool {
        self.activity.has_placed_a_piece
    }

    pub(super) fn changes(&self) -> u64 {
        self.activity.changes
    }

    /// Each seat's replay so far.
    pub(super) fn replays(&self) -> impl Iterator<Item = Replay> {
        self.seats.games().iter().map(|game| self.choice.labelled(game.game.replay()))
    }

    /// Why the bot gave up, if it did.
    pub fn forfeit(&self) -> Option<String> {
        self.opposition.forfeit.as_ref().map(|forfeit| format!("the bot forfeits: {forfeit}"))
    }

    /// A headline for how the game ended, and the cause.
    pub fn ending(&self) -> (&'static str, String) {
        let headline = match (self.seats.verdict(), self.forfeit()) {
            (_, Some(forfeit)) => return ("YOU WIN", forfeit),
            (None, _) => return (ending(&self.view()).0, ending(&self.view()).1.to_owned()),
            (Some(Verdict::Draw), _) => "A DRAW",
            (Some(Verdict::Winner(seat)), _) if self.has_two_players() => {
                ["LEFT WINS", "RIGHT WINS"][seat]
            }
            (Some(Verdict::Winner(seat)), _) => ["YOU WIN", "YOU LOSE"][seat],
        };
        let attack = self.seats.games().iter().map(|game| game.view().attack().to_string());
        (headline, format!("attack {}", attack.collect::<Vec<_>>().join(" to ")))
    }

    /// Shows a message for a few seconds, even while the game runs.
    pub fn show_note(&mut self, note: String) {
        self.note = Some((note, self.now + NOTE_SHOWN_FOR));
    }

    pub fn scene(&self, settings: &Settings) -> Scene<'_> {
        let seats = self.seats.games().iter().zip(&self.feedback);
        let mut seats: Vec<_> =
            seats.map(|(game, feedback)| settings.seat(game.view(), feedback)).collect();
        seats
            .iter_mut()
            .zip(self.opposition.names.iter().flatten())
            .for_each(|(seat, name)| seat.name = Some(name));
        seats[0].advice = self.hint.advice();
        let best = self.best.get().and_then(Option::as_ref);
        for (seat, track) in seats.iter_mut().zip(self.tracks()).filter(|_| settings.live_figures) {
            seat.live = LiveFigures::of(&seat.view, self.focus(), track, best);
        }
        Scene {
            title: self.choice.title(),
            seats,
            help: settings.keys.help(Some(self.view().rules()), self.has_two_players()),
            countdown: self.countdown.map(|countdown| countdown.beats_left(self.now)),
            note: self.note.as_ref().map(|(note, _)| note.as_str()),
            ..Scene::default()
        }
    }

    /// Stops the clock and releases every button, as the real key releases may never arrive.
    pub(super) fn pause(&mut self) {
        for seat in [0, 1] {
            self.steering[seat]
                .release_all()
                .into_iter()
                .for_each(|release| self.send(seat, release));
        }
        self.clock.stop();
        (self.countdown, self.note) = (None, None);
    }

    pub fn resume(&mut self, now: Duration) {
        self.countdown = None;
        self.clock.start(now);
    }

    pub(super) fn catch_up(&mut self, now: Duration) {
        self.now = self.now.max(now);
        if let Some(countdown) = self.countdown.filter(|countdown| countdown.ends_at <= now) {
            self.resume(countdown.ends_at);
        }
        self.note.take_if(|(_, until)| *until <= now);
        self.feedback.iter_mut().for_each(|feedback| feedback.catch_up(now));
        let (mut events, mut ticks) = (Vec::new(), self.clock.take_ticks(now));
        // The bot gets a turn on every tick, so that it keeps its pace however late this call is.
        loop {
            let passing = if self.opposition.rival.is_some() { ticks.min(1) } else { ticks };
            ticks -= passing;
            self.seats.advance(passing, &mut |seat, event| {
                self.steering[seat].note_automatic(event, now);
                events.push((seat, event));
            });
            let is_running = self.clock.is_running() && !self.is_over();
            if let (Seats::Duel(duel), Some(rival), true) =
                (&mut self.seats, &mut self.opposition.rival, is_running)
            {
                let emit = &mut |event| events.push((1, event));
                self.opposition.forfeit = rival.play(&mut duel.seat(1), ticks, emit);
            }
            if ticks == 0 || self.is_over() {
                break;
            }
        }
        self.note_events(&events);
        self.hint.think(&self.seats.games()[0].view());
        if self.is_over() {
            self.opposition.rival = None;
        }
    }

    /// Applies a player's action: a piece control, undo, redo or hint.
    pub fn act(&mut self, seat: usize, action: Action, event: KeyEvent) {
        let input = match action {
            _ if !self.clock.is_running() => None,
            _ if action.steers() => self.steering[seat].steer(event, action),
            _ if event.phase == KeyPhase::Release || !action.applies(self.view().rules()) => None,
            Action::Undo => Some(Input::Undo),
            Action::Redo => Some(Input::Redo),
            Action::Hint => {
                self.hint = Hint::asked_for(&self.view());
                None
            }
            _ => None,
        };
        input.into_iter().for_each(|input| self.send(seat, input));
    }

    pub fn send(&mut self, seat: usize, input: Input) {
        let mut events = Vec::new();
        self.seats.input(seat, input, &mut |event| events.push((seat, event)));
        self.note_events(&events);
    }

    fn note_events(&mut self, events: &[(usize, Event)]) {
        for &(seat, event) in events {
            self.feedback[seat].note(event, self.now);
            self.activity.changes += u64::from(!matches!(event, Event::Fell(_) | Event::Landed));
            self.activity.has_placed_a_piece |= matches!(event, Event::Locked(_));
            self.hint.note(event, &self.seats.games()[0].view());
        }
    }

    /// The time of the next visible change. While the clock is stopped, the game itself causes
    /// none, but effects still expire.
    pub(super) fn next_change(&self) -> Option<Duration> {
        let changes = self.seats.games().iter().filter_map(|game| game.view().ticks_until_change());
        let ticks = changes.fold(ticks_to_next_second(&self.view()), u32::min);
        let rival = self.opposition.rival.as_ref().filter(|_| self.clock.is_running());
        let changes = [
            self.clock.time_after(ticks),
            self.countdown.and_then(|countdown| countdown.next_beat(self.now)),
            self.hint.is_searching().then_some(self.now),
            rival.and_then(|rival| Some(self.now + rival.wait(&self.seats.games()[1].view())?)),
        ];
        changes.into_iter().chain(self.feedback.iter().map(Feedback::next_change)).flatten().min()
    }
}

#[cfg(test)]
mod tests {
    use tetris_core::Mode;

    use super::*;
    use crate::launch::GameOptions;

    fn duel_with_bot(rules: &str, start_level: Option<u32>, level: usize) -> Session {
        let versus = Some(Opponent::Level(level));
        let options = GameOptions {
            rules: Some(rules.into()),
            versus,
            level: start_level,
            seed: Some(1),
            ..GameOptions::default()
        };
        let choice = options.choose(Mode::Endless).unwrap();
        let game = Recorder::start(choice.setup.clone()).unwrap();
        let other = Recorder::start(Opponent::Level(level).setup(&choice.setup)).unwrap();
        Session::new(game, Some(other), choice, "", Duration::ZERO).unwrap()
    }

    /// The bot's seat after a duel with a player who only watches.
    fn watch(rules: &str, start_level: Option<u32>, level: usize, seconds: u64) -> Replay {
        let mut duel = duel_with_bot(rules, start_level, level);
        while !duel.is_over() && duel.now < Duration::from_secs(seconds) {
            // This clock waits for the bot's thread, however slow the machine is.
            let is_thinking = duel.opposition.rival.as_deref().is_some_and(Rival::is_thinking);
            duel.catch_up(if is_thinking { duel.now } else { duel.next_change().unwrap() });
        }
        duel.replays().nth(1).unwrap()
    }

    #[test]
    fn the_bot_keeps_its_pace_at_any_frame_rate() {
        let pieces_with_frames_of = |millis: u64| {
            let mut duel = duel_with_bot("guideline", None, 3);
            while duel.now < Duration::from_secs(12) {
                let is_thinking = duel.opposition.rival.as_deref().is_some_and(Rival::is_thinking);
                duel.catch_up(
                    duel.now + Duration::from_millis(if is_thinking { 0 } else { millis }),
                );
            }
            duel.seats.games()[1].view().pieces()
        };
        let smooth = pieces_with_frames_of(10);
        assert!((16..=20).contains(&smooth), "{smooth}");
        assert_eq!([100, 300].map(pieces_with_frames_of), [smooth; 2]);
    }

    #[test]
    fn each_level_plays_at_about_its_pace() {
        for (index, level) in crate::launch::opponent::LEVELS.iter().enumerate() {
            // The top level thinks for a long time, and places a dozen pieces in four seconds.
            let seconds = if level.name == "full" && !thorough::is_on() { 4 } else { 20 };
            let game = watch("guideline", None, index, seconds).verify().unwrap();
            let pace = game.view().time() / game.view().pieces();
            assert!(pace >= level.pace && pace < level.pace * 4 / 3, "{}: {pace:?}", level.name);
        }
    }

    #[test]
    fn under_high_gravity_the_bot_steers_by_timed_presses() {
        for (rules, level) in [("nes", 18), ("tgm", 500), ("guideline", 19)] {
            let replay = watch(rules, Some(level), 3, 40);
            let is_tap = |step| matches!(step, tetris_formats::Step::Input(Input::Tap(_)));
            let game = replay.verify().unwrap();
            let view = game.view();
            assert!(
                !replay.steps().any(is_tap) && view.pieces() >= 4 && view.stack_height() < 10,
                "{rules}: {view:?}"
            );
        }
    }

    #[test]
    fn the_bot_clears_rows_by_ordinary_inputs_under_any_rules() {
        for rules in ["guideline", "srs-plus", "nes", "tgm", "plain", "led"] {
            let game = watch(rules, None, 3, 60).verify().unwrap();
            let view = game.view();
            assert!(
                view.pieces() > 12 && view.lines() > 0 && view.stack_height() < 14,
                "{rules}: {view:?}"
            );
            assert!(rules != "guideline" || view.attack() > 10, "{view:?}");
        }
    }
}
