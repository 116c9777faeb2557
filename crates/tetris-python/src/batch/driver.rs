//! Plays the steps that depend on earlier ones: held buttons, limited taps and rising garbage.

use serde::{Deserialize, Serialize};
use tetris_core::factory::Holes;
use tetris_core::{Button, Event, Game, Garbage, Input};

use super::task::Task;
use super::timed::NextTaps;

/// The order in which buttons that go down in the same step are pressed. The drops come last, so
/// that one step can turn, shift and drop a piece.
const PRESSING_ORDER: [Button; 8] = [
    Button::Hold,
    Button::Clockwise,
    Button::Anticlockwise,
    Button::HalfTurn,
    Button::Left,
    Button::Right,
    Button::SoftDrop,
    Button::HardDrop,
];

/// The state that lasts from step to step and is not in the engine. Live games and replays both use it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Driver {
    /// Bit `i` is set while `Button::ALL[i]` is down.
    buttons: u16,
    pub next_taps: NextTaps,
    holes: Holes,
    rows_sent: u32,
}

impl Driver {
    /// The driver of a game that has just begun, if the task needs one.
    #[inline]
    pub fn begin(task: &Task, game: &mut dyn Game, seed: u64) -> Option<Box<Self>> {
        task.has_driver.then(|| {
            let (next_taps, holes) = (NextTaps::default(), Holes::new(seed));
            let mut driver = Box::new(Self { buttons: 0, next_taps, holes, rows_sent: 0 });
            driver.send_garbage(task, game);
            driver
        })
    }

    /// Plays one step, up to the next decision. `Input::Own` is the set of buttons to hold.
    #[inline(never)]
    pub fn play(&mut self, task: &Task, mut game: &mut dyn Game, input: Option<Input>) {
        match (input, &task.timing) {
            (Some(Input::Own(buttons)), _) => self.hold_down(game, buttons),
            (Some(Input::Place(goal)), Some(timing)) => {
                timing.play(game, &mut self.next_taps, goal)
            }
            (Some(input), _) => game.input(input, &mut Event::ignore),
            (None, _) => {}
        }
        self.send_garbage(task, game);
        task.play(&mut game, None);
        self.send_garbage(task, game);
    }

    /// Draws the holes of the rows that are still to come from `seed`.
    pub fn reseed(&mut self, seed: u64) {
        self.holes = Holes::new(seed_of_new_holes(seed));
    }

    fn hold_down(&mut self, game: &mut dyn Game, buttons: u16) {
        let each =
            |set: u16| PRESSING_ORDER.into_iter().filter(move |&it| set >> it as u8 & 1 == 1);
        each(self.buttons & !buttons).for_each(|button| game.release(button));
        each(buttons & !self.buttons).for_each(|button| game.press(button));
        self.buttons = buttons;
    }

    /// Queues each row one piece early, because garbage rises when a piece locks.
    fn send_garbage(&mut self, task: &Task, game: &mut dyn Game) {
        let Some(every) = task.settings.garbage_every else { return };
        while self.rows_sent < game.view().pieces().saturating_add(1) / every {
            let row = Garbage::new(1, self.holes.next_for_packet(&task.rules));
            game.input(Input::Garbage(row), &mut Event::ignore);
            self.rows_sent += 1;
        }
    }
}

/// The seed for garbage holes after a reseed. It differs from `seed`, so that reseeding a game with its
/// own seed cannot reveal the holes that it would really get.
pub(super) fn seed_of_new_holes(seed: u64) -> u64 {
    !seed
}
