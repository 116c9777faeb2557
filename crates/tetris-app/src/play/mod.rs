//! A game being played in real time.

mod rival;
mod table;
mod thinker;

use std::time::Duration;

use tetris_bot::{Forfeit, Verdict};
use tetris_core::{Button, Event, Game, Input, Mode, View};
use tetris_formats::{Recorder, Replay};

use self::rival::Rival;
use self::table::Table;
use crate::clock::Clock;
use crate::coach::{self, Advice};
use crate::figures::{ending, ticks_to_next_second};
use crate::keyboard::Keyboard;
use crate::library::Place;
use crate::{Action, Choice, Failure, Feedback, KeyEvent, Motion, Opponent, Scene, Seat, Settings};

const BEAT: Duration = Duration::from_millis(400);
const BEATS: u32 = 3;

#[derive(Debug)]
pub(crate) struct Play {
    pub choice: Choice,
    /// For each seat, the file that holds its game as it once stood.
    pub kept_at: [Option<Place>; 2],
    /// Why it does not count for the records, if it does not.
    apart: Option<&'static str>,
    table: Table,
    rival: Option<Rival>,
    forfeit: Option<Forfeit>,
    clock: Clock,
    /// When the clock will start, during the countdown.
    starts_at: Option<Duration>,
    keyboards: [Keyboard; 2],
    feedback: [Feedback; 2],
    /// With the number of the piece that it is for.
    hint: Option<(u32, Advice)>,
    now: Duration,
}

impl Play {
    pub fn start(choice: Choice, now: Duration) -> Result<Self, Failure> {
        let is_timed = matches!(choice.mode, Mode::Sprint | Mode::Ultra | Mode::Dig)
            || choice.opponent.is_some();
        let game = Recorder::start(choice.setup.clone())?;
        let other = choice.opponent.as_ref().map(|_| game.clone());
        let mut play = Self::resumed(game, other, choice, now)?;
        if !is_timed {
            play.resume(now);
        }
        Ok(play)
    }

    /// Goes on with a game or a duel, after a countdown.
    pub fn resumed(
        game: Recorder,
        other: Option<Recorder>,
        choice: Choice,
        now: Duration,
    ) -> Result<Self, Failure> {
        let ticks = game.view().ticks();
        let rival =
            choice.opponent.as_ref().map(|opponent| Rival::new(opponent, &choice.setup.rules));
        let mut table = Table::new(game, other, choice.setup.seed.wrapping_add(ticks));
        for seat in (0..table.games().len()).filter(|_| ticks > 0) {
            Button::ALL
                .iter()
                .for_each(|&button| table.input(seat, Input::Release(button), &mut |_| {}));
        }
        Ok(Self {
            rival: rival.transpose()?.flatten(),
            apart: choice.opponent.as_ref().map(|_| "versus"),
            clock: Clock::stopped(choice.setup.rules.tick_rate),
            choice,
            kept_at: [None, None],
            table,
            forfeit: None,
            starts_at: Some(now + BEAT * BEATS),
            keyboards: Default::default(),
            feedback: Default::default(),
            hint: None,
            now,
        })
    }

    pub fn taken_over(game: Recorder, choice: Choice, now: Duration) -> Option<Self> {
        let play = Self::resumed(game, None, choice, now).ok().filter(|play| !play.is_over())?;
        Some(Self { apart: Some("taken over"), ..play })
    }

    pub fn view(&self) -> View<'_> {
        self.table.games()[0].view()
    }

    pub fn is_over(&self) -> bool {
        self.forfeit.is_some() || self.table.games().iter().any(Game::is_over)
    }

    pub fn has_two_players(&self) -> bool {
        self.choice.opponent == Some(Opponent::Friend)
    }

    /// A headline for how it ended, and the cause.
    pub fn ending(&self) -> (&'static str, String) {
        let headline = match (self.table.verdict(), &self.forfeit) {
            (_, Some(forfeit)) => return ("YOU WIN", format!("the bot forfeits: {forfeit}")),
            (None, _) => return (ending(&self.view()).0, ending(&self.view()).1.to_owned()),
            (Some(Verdict::Draw), _) => "A DRAW",
            (Some(Verdict::Winner(seat)), _) if self.has_two_players() => {
                ["LEFT WINS", "RIGHT WINS"][seat]
            }
            (Some(Verdict::Winner(seat)), _) => ["YOU WIN", "YOU LOSE"][seat],
        };
        let attack = self.table.games().iter().map(|game| game.view().attack().to_string());
        (headline, format!("attack {}", attack.collect::<Vec<_>>().join(" to ")))
    }

    pub fn replay(&self, seat: usize) -> Option<Replay> {
        let replay = self.choice.labelled(self.table.games().get(seat)?.replay());
        // A game taken over from a duel must not claim, and so replace, the other seat's file.
        let has_partner = replay.label("partner").is_some();
        let replay = if has_partner { replay.with_label("partner", "") } else { replay };
        Some(self.apart.into_iter().fold(replay, |replay, why| replay.with_label("apart", why)))
    }

    pub fn scene(&self, settings: &Settings) -> Scene<'_> {
        let beats_left = |start: Duration| (start - self.now).div_duration_f32(BEAT).ceil() as u32;
        let seats = self.table.games().iter().zip(&self.feedback);
        let mut seats: Vec<_> =
            seats.map(|(game, feedback)| Seat::new(game.view(), feedback, settings)).collect();
        seats[0].advice = self
            .hint
            .as_ref()
            .filter(|(piece, _)| *piece == self.view().pieces())
            .map(|(_, advice)| advice);
        let rules = self.view().rules();
        Scene {
            title: self.choice.title(),
            seats,
            help: if self.has_two_players() {
                settings.help_for_two(rules)
            } else {
                settings.bindings[0].help(rules)
            },
            countdown: self.starts_at.map(beats_left),
            ..Scene::default()
        }
    }

    /// Releases every button too, as their releases may never arrive.
    pub fn pause(&mut self, now: Duration) {
        self.catch_up(now);
        for seat in [0, 1] {
            self.keyboards[seat]
                .release_all()
                .into_iter()
                .for_each(|release| self.send(seat, release));
        }
        self.clock.stop();
        self.starts_at = None;
    }

    pub fn resume(&mut self, now: Duration) {
        self.starts_at = None;
        self.clock.start(now);
    }

    pub fn catch_up(&mut self, now: Duration) {
        self.now = self.now.max(now);
        if let Some(start) = self.starts_at.filter(|&start| start <= now) {
            self.resume(start);
        }
        self.feedback.iter_mut().for_each(|feedback| feedback.catch_up(now));
        self.table.advance(self.clock.take_ticks(now), &mut |seat, event| {
            if let Event::Locked(_) = event {
                self.keyboards[seat].note_automatic_lock(now);
            }
            self.feedback[seat].note(event, now);
        });
        let is_running = self.clock.is_running() && !self.is_over();
        if let (Table::Duel(duel), Some(rival), true) =
            (&mut self.table, &mut self.rival, is_running)
        {
            self.forfeit =
                rival.play(&mut duel.seat(1), &mut |event| self.feedback[1].note(event, now)).err();
        }
        if self.is_over() {
            self.rival = None;
        }
    }

    /// Steers, undoes, redoes or hints.
    pub fn act(&mut self, seat: usize, action: Action, event: KeyEvent) {
        self.catch_up(event.at);
        let input = match action {
            _ if !self.clock.is_running() => None,
            Action::Button(button) => self.keyboards[seat].input(event, button),
            _ if event.motion == Motion::Release || !action.applies(self.view().rules()) => None,
            Action::Undo => Some(Input::Undo),
            Action::Redo => Some(Input::Redo),
            Action::Hint => {
                self.hint = coach::hint(&self.view()).map(|advice| (self.view().pieces(), advice));
                None
            }
            Action::Pause | Action::Restart => None,
        };
        input.into_iter().for_each(|input| self.send(seat, input));
    }

    pub fn send(&mut self, seat: usize, input: Input) {
        self.table.input(seat, input, &mut |event| {
            self.hint.take_if(|_| event == Event::Rewound);
            self.feedback[seat].note(event, self.now);
        });
    }

    /// When the picture will next change.
    pub fn next_change(&self) -> Option<Duration> {
        let changes = self.table.games().iter().filter_map(|game| game.view().ticks_until_change());
        let ticks = changes.fold(ticks_to_next_second(&self.view()), u32::min);
        let next_beat =
            |start: Duration| (0..BEATS).map(|beat| start - BEAT * beat).rfind(|&at| at > self.now);
        let rival = self.rival.as_ref().filter(|_| self.clock.is_running());
        let changes = [
            self.clock.time_after(ticks),
            self.starts_at.and_then(next_beat),
            rival.map(|rival| self.now + rival.wait(self.view().time())),
        ];
        changes.into_iter().chain(self.feedback.iter().map(Feedback::next_change)).flatten().min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GameOptions;

    /// The bot's seat after a duel with a player who only watches.
    fn watch(rules: &str, level: usize, seconds: u64) -> Replay {
        let options = GameOptions {
            rules: Some(rules.into()),
            versus: Some(Opponent::Level(level)),
            seed: Some(1),
            ..GameOptions::default()
        };
        let mut play = Play::start(options.choose(Mode::Endless).unwrap(), Duration::ZERO).unwrap();
        while !play.is_over() && play.now < Duration::from_secs(seconds) {
            // This clock waits for the bot's thread, however slow the machine is.
            let is_thinking = play.rival.as_ref().is_some_and(Rival::is_thinking);
            play.catch_up(if is_thinking { play.now } else { play.next_change().unwrap() });
        }
        play.replay(1).unwrap()
    }

    #[test]
    fn the_bot_clears_rows_by_ordinary_inputs_under_any_rules() {
        for rules in ["guideline", "srs-plus", "nes", "tgm", "plain", "led"] {
            let game = watch(rules, 3, 40).verify().unwrap();
            assert!(
                game.view().pieces() > 12 && game.view().stack_height() < 14,
                "{rules}: {:?}",
                game.view()
            );
            assert!(rules != "guideline" || game.view().attack() > 10, "{:?}", game.view());
        }
    }
}
