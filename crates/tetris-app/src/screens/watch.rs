//! The bot plays the chosen game in real time, at a good player's tap rate and reaction time.
//! Nothing is stored.

use std::time::Duration;

use tetris_bot::{Aim, Budget, Modern, RealTimeBot};
use tetris_core::Game;
use tetris_formats::LiveGame;

use super::{Command, Context, Screen, ScreenInput};
use crate::input::{Action, Key, KeyPhase};
use crate::launch::{Choice, Failure};
use crate::play::clock::Clock;
use crate::play::reach::timed_generator;
use crate::present::figures::{ending, ticks_to_next_second};
use crate::present::{Feedback, Scene};

/// The search budget: a few milliseconds, as the bot searches between two frames.
const NODES: u64 = 30_000;
const TAPS_A_SECOND: u32 = 12;
const REACTION: Duration = Duration::from_millis(350);
/// How long the end of a game stays up before the next one starts.
const BETWEEN_GAMES: Duration = Duration::from_secs(4);
/// After a longer gap, as when the machine has slept, the game does not make up the time.
const LONGEST_GAP: Duration = Duration::from_secs(2);

const HELP: &[(&str, &str)] = &[("pause", "Space"), ("new game", "R"), ("back", "Esc")];

#[derive(Debug)]
pub(crate) struct Watch {
    choice: Choice,
    game: LiveGame,
    bot: RealTimeBot,
    clock: Clock,
    feedback: Feedback,
    /// The ticks until the bot next acts, if it ever does.
    wait: Option<u32>,
    is_paused: bool,
    next_game_at: Option<Duration>,
    now: Duration,
}

impl Watch {
    pub fn new(choice: Choice) -> Result<Self, Failure> {
        let rules = &choice.setup.rules;
        let bot = Modern::new(Budget::Nodes(NODES)).playing_for(Aim::of_mode(choice.mode, rules));
        let bot = RealTimeBot::new(bot, timed_generator(rules, TAPS_A_SECOND)?);
        Ok(Self {
            game: choice.setup.start()?,
            bot: bot.with_reaction(rules.tick_rate.ticks_in(REACTION) as u32),
            clock: Clock::stopped(rules.tick_rate),
            choice,
            feedback: Feedback::default(),
            wait: Some(1),
            is_paused: false,
            next_game_at: None,
            now: Duration::ZERO,
        })
    }

    fn start_another(&mut self) {
        if let Ok(next) = Self::new(self.choice.again()) {
            *self = Self { now: self.now, ..next };
            self.clock.start(self.now);
        }
    }
}

impl Screen for Watch {
    fn scene<'a>(&'a self, context: &'a Context) -> Option<Scene<'a>> {
        let note = match (self.game.is_over(), self.is_paused) {
            (_, true) => Some("PAUSED"),
            (true, _) => Some(ending(&self.game.view()).1),
            _ => None,
        };
        Some(Scene {
            title: format!("{} by the bot", self.choice.title()),
            note,
            is_paused: self.is_paused,
            seats: vec![context.settings.seat(self.game.view(), &self.feedback)],
            help: HELP.iter().map(|&(action, keys)| (action, keys.to_owned())).collect(),
            is_only_watched: true,
            ..Scene::default()
        })
    }

    fn input(&mut self, input: ScreenInput<'_>, _: usize, _: &Context) -> Option<Command> {
        let key = match input {
            ScreenInput::Key(event)
                if !matches!(event.phase, KeyPhase::Release | KeyPhase::Repeat) =>
            {
                event.key
            }
            ScreenInput::PadKey(key) => key,
            ScreenInput::Button(_, Action::Pause, event) if event.is_fresh() => Key::SPACE,
            ScreenInput::Button(_, Action::Restart, event) if event.is_fresh() => Key::Char('r'),
            _ => return None,
        };
        match key {
            Key::ESCAPE | Key::Char('q') => return Some(Command::Close),
            Key::SPACE if self.is_paused => {
                self.is_paused = false;
                self.clock.start(self.now);
            }
            Key::SPACE => {
                self.is_paused = true;
                self.clock.stop();
            }
            Key::Char('r') => self.start_another(),
            _ => return None,
        }
        Some(Command::Nothing)
    }

    fn catch_up(&mut self, now: Duration) -> Option<Command> {
        self.now = now;
        self.feedback.catch_up(now);
        if self.is_paused {
            return None;
        }
        self.clock.start(now);
        let max_ticks = self.game.view().rules().tick_rate.ticks_in(LONGEST_GAP) as u32;
        let emit = &mut |event| self.feedback.note(event, now);
        self.bot.play(&mut self.game, self.clock.take_ticks(now).min(max_ticks), emit);
        self.wait = self.bot.act(&mut self.game, emit);
        if self.wait.is_none() && *self.next_game_at.get_or_insert(now + BETWEEN_GAMES) <= now {
            self.start_another();
        }
        None
    }

    fn next_change(&self) -> Option<Duration> {
        let ticks = self.wait.map(|ticks| ticks.min(ticks_to_next_second(&self.game.view())));
        let playing = ticks.map(|ticks| self.clock.time_after(ticks).unwrap_or(self.now));
        let own = playing.or(self.next_game_at).filter(|_| !self.is_paused);
        own.into_iter().chain(self.feedback.next_change()).min()
    }
}
