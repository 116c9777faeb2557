//! Tests of touch input. They send the same events that eframe sends in a browser.

use eframe::egui::{Event, Pos2, TouchPhase};
use tetris_core::Cell;

use crate::{Desk, button, touch};

impl Desk {
    /// Turns the desk into a phone whose screen has been touched.
    pub fn phone(self, width: f32, height: f32) -> Self {
        let mut phone = self.sized(width, height);
        phone.swipe(&[Pos2::new(width / 2.0, 1.0)]);
        phone
    }

    /// A finger that comes down at the first point and lifts at the last. The browser's pointer
    /// events and its touch events each press and release the button, in frames of their own.
    fn swipe(&mut self, path: &[Pos2]) -> &mut Self {
        let (first, last) = (path[0], path[path.len() - 1]);
        self.send_together([button(first, true)]);
        self.send_together([button(first, true), touch(0, TouchPhase::Start, first)]);
        for &point in &path[1..] {
            self.send_together([Event::PointerMoved(point), touch(0, TouchPhase::Move, point)]);
        }
        self.send_together([button(last, false)]);
        self.send_together([
            button(last, false),
            Event::PointerGone,
            touch(0, TouchPhase::End, last),
        ])
    }

    pub fn finger_tap(&mut self, label: &str) -> &mut Self {
        self.swipe(&[self.point(label, 0.5, 0.5)]).wait(2)
    }

    fn bottom_row(&mut self) -> String {
        (0..10).map(|x| self.seat(0).cell(x, 0).map_or('.', Cell::letter)).collect()
    }
}

#[test]
fn a_finger_paints_and_erases_by_a_tap_or_a_drag() {
    let mut phone = Desk::open(None).phone(390.0, 664.0);
    phone.finger_tap("Board editor").finger_tap("Paint S");
    let [first, third, sixth] = [0.05, 0.25, 0.55].map(|x| phone.point("Board", x, 0.98));
    assert_eq!(phone.swipe(&[first]).bottom_row(), "S.........");
    assert_eq!(phone.swipe(&[third, sixth]).bottom_row(), "S.SSSS....");
    assert_eq!(phone.swipe(&[third]).bottom_row(), "S..SSS....");
    assert_eq!(phone.finger_tap("Undo").finger_tap("Undo").bottom_row(), "S.........");
}

#[test]
fn taps_that_go_on_after_the_game_s_end_choose_nothing() {
    let mut phone = Desk::open(None).phone(390.0, 664.0);
    phone.finger_tap("Play");
    let buttons = ["hard drop", "turn left", "soft drop"].map(|label| phone.point(label, 0.5, 0.5));
    while phone.title().is_none() {
        phone.swipe(&buttons[..1]).wait(4);
    }
    // Two taps a second, for six seconds.
    for index in 0..12 {
        let title = phone.swipe(&[buttons[index % 3]]).wait(21).title();
        assert_eq!(title.as_deref(), Some("GAME OVER"));
    }
    let title = phone.wait(50).swipe(&buttons[..1]).title();
    assert_ne!(title.as_deref(), Some("GAME OVER"), "an item lies under the button");
}

#[test]
fn a_finger_undoes_and_redoes_in_practice() {
    let mut phone = Desk::practice("OO").phone(390.0, 664.0);
    let pieces =
        ["hard drop", "undo", "redo"].map(|label| phone.finger_tap(label).seat(0).pieces());
    assert_eq!(pieces, [1, 0, 1]);
}

#[test]
fn a_finger_pauses_and_restarts_the_bot_s_game() {
    let mut phone = Desk::open(None).phone(390.0, 664.0);
    phone.finger_tap("New game").finger_tap("Watch the bot").wait(100);
    let placed = phone.finger_tap("Pause").seat(0).pieces();
    assert!(placed > 0 && phone.shows("PAUSED"));
    assert_eq!(phone.wait(60).seat(0).pieces(), placed);
    assert!(!phone.finger_tap("Play").shows("PAUSED"));
    assert_eq!(phone.finger_tap("New game").seat(0).pieces(), 0);
}
