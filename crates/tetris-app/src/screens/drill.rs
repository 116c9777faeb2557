//! A drill being played. Leaving it loses nothing, as each try is counted when it ends.

use std::time::Duration;

use tetris_core::{Button, Event, Game, Input};

use super::{Command, Context, ScreenInput, Show};
use crate::drills::{Exercise, Try};
use crate::input::bindings::Player;
use crate::input::steering::Steering;
use crate::input::{Action, Motion};
use crate::play::clock::Clock;
use crate::present::{Feedback, Scene};

#[derive(Clone, Debug)]
pub(crate) struct Drill {
    exercise: Box<dyn Exercise>,
    /// Drills have no gravity, but DAS and ARR still need a clock.
    clock: Clock,
    steering: Steering,
    feedback: Feedback,
    now: Duration,
}

impl Drill {
    pub fn new(exercise: impl Exercise + 'static) -> Self {
        let clock = Clock::stopped(exercise.game().rules().tick_rate);
        Self {
            exercise: Box::new(exercise),
            clock,
            steering: Steering::default(),
            feedback: Feedback::default(),
            now: Duration::ZERO,
        }
    }

    fn send(&mut self, input: Input) -> Vec<Try> {
        let mut events = Vec::new();
        self.exercise.note_input(input);
        self.exercise.game_mut().input(input, &mut |event| events.push(event));
        self.follow(events)
    }

    fn follow(&mut self, events: Vec<Event>) -> Vec<Try> {
        events.iter().for_each(|&event| self.feedback.note(event, self.now));
        events.into_iter().filter_map(|event| self.exercise.note_event(event, self.now)).collect()
    }

    /// Releases every button, because a drill may restore a snapshot in which buttons were held.
    fn release_buttons(&mut self) {
        self.steering.release_all();
        Button::ALL.iter().for_each(|&button| self.exercise.game_mut().release(button));
    }
}

fn counting(tries: impl IntoIterator<Item = Try>) -> Command {
    Command::All(
        tries
            .into_iter()
            .map(|(drill, is_success)| Command::CountTry { drill, is_success })
            .collect(),
    )
}

impl Show for Drill {
    type Row = Command;

    fn scene<'a>(&'a self, context: &Context<'a>) -> Option<Scene<'a>> {
        let (briefing, keys, view) =
            (self.exercise.briefing(), &context.settings.keys, self.exercise.game().view());
        let score = briefing.name.map(|name| context.notebook.score(name));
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
            note: Some(briefing.note).filter(|note| !note.is_empty()),
            drill_buttons: briefing.actions,
            ..Scene::default()
        })
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }

    fn takes_buttons(&self) -> bool {
        true
    }

    fn input(
        &mut self,
        input: ScreenInput<'_>,
        _: usize,
        context: &Context<'_>,
    ) -> Option<Command> {
        let (action, event) = match input {
            ScreenInput::Key(event) => (context.action(event.key)?.1, event),
            ScreenInput::Button(_, action, event) => (action, event),
            _ => return None,
        };
        Some(match action {
            _ if action.steers() => counting(
                self.steering.steer(event, action).into_iter().flat_map(|input| self.send(input)),
            ),
            Action::Pause | Action::Restart | Action::Hint if !event.is_fresh() => Command::Nothing,
            _ if event.motion == Motion::Release => Command::Nothing,
            Action::Pause => Command::Close,
            _ => {
                let ended = self.exercise.act(action);
                self.feedback = Feedback::default();
                self.release_buttons();
                counting(ended)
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
        Some(counting(self.follow(events).into_iter().chain(self.exercise.catch_up(now))))
    }

    fn next_change(&self) -> Option<Duration> {
        let moving = self
            .exercise
            .game()
            .view()
            .ticks_until_change()
            .and_then(|ticks| self.clock.time_after(ticks));
        let thinking = self.exercise.next_change().map(|due| due.max(self.now));
        [moving, thinking, self.feedback.next_change()].into_iter().flatten().min()
    }

    fn pause(&mut self) {
        self.release_buttons();
    }
}
