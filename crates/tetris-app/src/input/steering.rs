//! Converts key events to game inputs, filtering out key repeats, switch bounce and late hard
//! drops.

use std::time::Duration;

use tetris_core::{Button, Event, Input};

use super::bindings::Action;
use super::held_drop::SAME_READ;
use super::key::{Key, KeyEvent, KeyPhase};

/// Hard drops closer together than this come from a bouncing switch.
const BOUNCE_GAP: Duration = Duration::from_millis(30);
/// A hard drop this soon after a piece locks by itself, or after the next piece spawns, was meant
/// for the piece that locked, and is ignored.
const LATE_DROP: Duration = Duration::from_millis(100);

/// The state of one player's piece controls.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    /// A button is down while any of its keys is.
    held: Vec<(Key, Button)>,
    /// When hard drop was last pressed, and whether it was allowed. Any other button clears this.
    last_drop: Option<(Duration, bool)>,
    /// When a piece last locked by itself, or when the piece after it spawned.
    last_automatic_lock: Option<Duration>,
}

impl Steering {
    /// The game input for a piece control, or `None` if the event should be ignored.
    pub fn steer(&mut self, event: KeyEvent, action: Action) -> Option<Input> {
        match action {
            Action::Button(button) => self.input(event, button),
            Action::Slide(button) if event.is_fresh() && self.lets_through(event, button) => {
                Some(Input::Slide(button))
            }
            _ => None,
        }
    }

    fn input(&mut self, event: KeyEvent, button: Button) -> Option<Input> {
        let entry = (event.key, button);
        match event.phase {
            KeyPhase::Release => {
                let index = self.held.iter().position(|&held| held == entry)?;
                self.held.swap_remove(index);
                (!self.is_down(button)).then_some(Input::Release(button))
            }
            // Only directions and soft drop act on a repeat, so that a key held through a pause or
            // a restart still takes effect.
            KeyPhase::Repeat
                if !matches!(button, Button::Left | Button::Right | Button::SoftDrop) =>
            {
                None
            }
            _ if self.held.contains(&entry) || !self.lets_through(event, button) => None,
            KeyPhase::Tap => Some(Input::Tap(button)),
            KeyPhase::Press | KeyPhase::Repeat => {
                // A second key for a button that is already down counts as a new rotation or drop.
                let input =
                    if self.is_down(button) { Input::Tap(button) } else { Input::Press(button) };
                self.held.push(entry);
                Some(input)
            }
        }
    }

    /// Forgets every held key, and gives the releases that the game needs.
    pub fn release_all(&mut self) -> Vec<Input> {
        self.held.drain(..).map(|(_, button)| Input::Release(button)).collect()
    }

    /// Records an event that was caused by a timer rather than by a key.
    pub fn note_automatic(&mut self, event: Event, now: Duration) {
        match event {
            Event::Locked(_) => self.last_automatic_lock = Some(now),
            Event::Spawned(_) => self.last_automatic_lock = self.last_automatic_lock.map(|_| now),
            _ => {}
        }
    }

    fn is_down(&self, button: Button) -> bool {
        self.held.iter().any(|&(_, held)| held == button)
    }

    fn lets_through(&mut self, event: KeyEvent, button: Button) -> bool {
        if button != Button::HardDrop {
            self.last_drop = None;
            return true;
        }
        let since = |earlier| event.at.saturating_sub(earlier);
        let allowed = match self.last_drop {
            Some((at, allowed)) if since(at) < SAME_READ => allowed,
            Some((at, _)) if since(at) < BOUNCE_GAP => false,
            _ => self.last_automatic_lock.is_none_or(|at| since(at) >= LATE_DROP),
        };
        self.last_drop = Some((event.at, allowed));
        self.last_automatic_lock.take_if(|_| allowed);
        allowed
    }
}

#[cfg(test)]
mod tests {
    use tetris_core::{Kind, Outcome, Rules};

    use super::*;

    fn event(key: Key, phase: KeyPhase, millis: u64) -> KeyEvent {
        KeyEvent { key, phase, at: Duration::from_millis(millis) }
    }

    fn drops(steering: &mut Steering, times: impl IntoIterator<Item = u64>) -> usize {
        let tap = |at| event(Key::Char(' '), KeyPhase::Tap, at);
        times.into_iter().filter_map(|at| steering.input(tap(at), Button::HardDrop)).count()
    }

    #[test]
    fn a_bounce_drops_one_piece() {
        assert_eq!(drops(&mut Steering::default(), [0, 10]), 1);
        assert_eq!(drops(&mut Steering::default(), [0, 20, 20, 20]), 1);
    }

    #[test]
    fn quick_presses_and_keys_of_one_read_all_drop() {
        assert_eq!(drops(&mut Steering::default(), [0, 120, 240]), 3);
        assert_eq!(drops(&mut Steering::default(), [5; 10]), 10);
    }

    #[test]
    fn a_drop_just_after_an_automatic_lock_or_the_entry_that_follows_is_ignored() {
        let (mut steering, piece) = (Steering::default(), Rules::guideline().spawn_piece(Kind::O));
        let entry = Event::Spawned(Kind::T);
        steering.note_automatic(Event::Locked(Outcome::new(piece)), Duration::from_millis(1000));
        assert_eq!(drops(&mut steering, [1030]), 0);
        steering.note_automatic(entry, Duration::from_millis(1200));
        assert_eq!(drops(&mut steering, [1230]), 0);
        assert_eq!(drops(&mut steering, [1400]), 1);
        // The piece after a hard drop is not guarded.
        steering.note_automatic(entry, Duration::from_millis(1600));
        assert_eq!(drops(&mut steering, [1610]), 1);
    }

    #[test]
    fn a_button_is_released_with_the_last_of_its_keys() {
        let mut steering = Steering::default();
        let mut send = |key, phase| steering.input(event(key, phase, 0), Button::Clockwise);
        assert_eq!(send(Key::UP, KeyPhase::Press), Some(Input::Press(Button::Clockwise)));
        assert_eq!(send(Key::UP, KeyPhase::Repeat), None);
        assert_eq!(send(Key::Char('x'), KeyPhase::Press), Some(Input::Tap(Button::Clockwise)));
        assert_eq!(send(Key::UP, KeyPhase::Release), None);
        assert_eq!(
            send(Key::Char('x'), KeyPhase::Release),
            Some(Input::Release(Button::Clockwise))
        );
    }
}
