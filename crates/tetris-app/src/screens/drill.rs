//! A drill being played. Leaving it loses nothing, as each try is counted when it ends.

use std::time::Duration;

use tetris_core::{Button, Event, Game, Input};

use super::{Command, Context, Screen, ScreenInput};
use crate::drills::{Exercise, Try};
use crate::input::bindings::Player;
use crate::input::steering::Steering;
use crate::input::{Action, KeyPhase};
use crate::play::clock::Clock;
use crate::present::{Feedback, Scene};

/// A direction that is held while the drill replaces its game acts on the new piece after this
/// long. A key that is merely released late then does not count against the player.
const TIME_TO_LET_GO: Duration = Duration::from_millis(150);
const RATE_NOT_SAVED: &str = "Your success rate cannot be saved. Leave the drill to see why.";

#[derive(Debug)]
pub(crate) struct Drill {
    exercise: Box<dyn Exercise>,
    /// Drills have no gravity, but DAS and ARR still need a clock.
    clock: Clock,
    steering: Steering,
    /// The direction and soft drop buttons that the player is holding.
    held: Vec<HeldButton>,
    feedback: Feedback,
    now: Duration,
}

#[derive(Clone, Copy, Debug)]
struct HeldButton {
    button: Button,
    /// When to press the button again, if the game has been replaced since the last press.
    press_at: Option<Duration>,
}

impl Drill {
    pub fn new(exercise: impl Exercise + 'static) -> Self {
        let clock = Clock::stopped(exercise.game().rules().tick_rate);
        Self {
            exercise: Box::new(exercise),
            clock,
            steering: Steering::default(),
            held: Vec::new(),
            feedback: Feedback::default(),
            now: Duration::ZERO,
        }
    }

    fn send(&mut self, input: Input) -> Command {
        if let Input::Press(button) | Input::Release(button) = input {
            self.held.retain(|held| held.button != button);
        }
        if let Input::Press(button @ (Button::Left | Button::Right | Button::SoftDrop)) = input {
            self.held.push(HeldButton { button, press_at: None });
        }
        let mut events = Vec::new();
        self.exercise.note_input(input);
        self.exercise.game_mut().input(input, &mut |event| events.push(event));
        self.follow(events)
    }

    fn follow(&mut self, events: Vec<Event>) -> Command {
        let now = self.now;
        let follow = |event| {
            self.feedback.note(event, now);
            self.run(|exercise| exercise.note_event(event, now))
        };
        Command::All(events.into_iter().map(follow).collect())
    }

    /// Runs a step of the exercise, which may end a try, and may replace the game with a new or an
    /// earlier one in which no button is down.
    fn run(&mut self, step: impl FnOnce(&mut dyn Exercise) -> Option<Try>) -> Command {
        let progress = |exercise: &dyn Exercise| {
            let view = exercise.game().view();
            (view.pieces(), view.ticks())
        };
        let before = progress(&*self.exercise);
        let ended = step(&mut *self.exercise);
        if progress(&*self.exercise) < before {
            self.held.iter_mut().for_each(|held| held.press_at = Some(self.now + TIME_TO_LET_GO));
        }
        let Some(result) = ended else { return Command::Nothing };
        self.exercise.briefing().name.map_or(Command::Nothing, |name| Command::CountTry {
            drill: name.to_owned(),
            is_success: result == Try::Success,
        })
    }
}

impl Screen for Drill {
    fn scene<'a>(&'a self, context: &'a Context) -> Option<Scene<'a>> {
        let (briefing, keys, view) =
            (self.exercise.briefing(), &context.settings.keys, self.exercise.game().view());
        let score = briefing.name.map(|name| context.notebook.score(name));
        let is_unsaved = score.is_some() && context.notebook.has_failed_to_save();
        let steering =
            Action::all().filter(|action| action.steers() && action.applies(view.rules()));
        let actions = steering
            .map(|action| (action, action.label()))
            .chain(briefing.actions.iter().copied())
            .chain([(Action::Pause, "leave")]);
        let is_bound = |&(action, _): &(Action, _)| !keys.of(Player::Solo).keys(action).is_empty();
        let help = actions
            .filter(is_bound)
            .map(|(action, label)| (label, keys.of(Player::Solo).text(action)))
            .collect();

        let mut seat = context.settings.seat(view, &self.feedback);
        (seat.figures, seat.advice) = (briefing.figures, briefing.advice);
        if let Some(score) = score {
            let rate = score.percent().map_or("-".to_owned(), |percent| format!("{percent}%"));
            seat.figures.extend([("Success", rate), ("Tries", score.tries.to_string())]);
        }
        Some(Scene {
            title: briefing.title.to_owned(),
            seats: vec![seat],
            help,
            note: Some(briefing.note)
                .filter(|note| !note.is_empty())
                .or(is_unsaved.then_some(RATE_NOT_SAVED)),
            drill_buttons: briefing.actions,
            ..Scene::default()
        })
    }

    fn takes_buttons(&self) -> bool {
        true
    }

    fn input(&mut self, input: ScreenInput<'_>, _: usize, context: &Context) -> Option<Command> {
        let (action, event) = match input {
            ScreenInput::Key(event) => (context.action(event.key)?.1, event),
            ScreenInput::Button(_, action, event) => (action, event),
            _ => return None,
        };
        Some(match action {
            _ if action.steers() => self
                .steering
                .steer(event, action)
                .map_or(Command::Nothing, |input| self.send(input)),
            Action::Pause | Action::Restart | Action::Hint if !event.is_fresh() => Command::Nothing,
            _ if event.phase == KeyPhase::Release => Command::Nothing,
            Action::Pause => Command::Close,
            _ => {
                self.feedback = Feedback::default();
                self.run(|exercise| exercise.act(action))
            }
        })
    }

    fn catch_up(&mut self, now: Duration) -> Option<Command> {
        let mut events = Vec::new();
        self.now = now;
        self.clock.start(now);
        self.feedback.catch_up(now);
        self.exercise
            .game_mut()
            .advance(self.clock.take_ticks(now), &mut |event| events.push(event));
        let mut commands = vec![self.follow(events), self.run(|exercise| exercise.catch_up(now))];
        for HeldButton { button, press_at } in self.held.clone() {
            if press_at.is_some_and(|due| due <= now) {
                commands.push(self.send(Input::Press(button)));
            }
        }
        Some(Command::All(commands))
    }

    fn next_change(&self) -> Option<Duration> {
        let moving = self
            .exercise
            .game()
            .view()
            .ticks_until_change()
            .and_then(|ticks| self.clock.time_after(ticks));
        let thinking = self.exercise.next_change().map(|due| due.max(self.now));
        let presses = self.held.iter().map(|held| held.press_at);
        [moving, thinking, self.feedback.next_change()].into_iter().chain(presses).flatten().min()
    }

    /// Releases every button, as the real key releases may never arrive.
    fn pause(&mut self) {
        self.steering.release_all();
        self.held.clear();
        Button::ALL.iter().for_each(|&button| self.exercise.game_mut().release(button));
    }
}
