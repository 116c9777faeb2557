//! On-screen buttons, with multi-touch.

use std::time::Duration;

use eframe::egui::{Pos2, Rect, TouchId, TouchPhase};
use tetris_app::App;
use tetris_app::input::Action;

#[derive(Debug, Default)]
pub struct Touches {
    /// Whether the screen has been touched. The buttons are hidden until then.
    pub is_in_use: bool,
    /// Each button's action and area, as last drawn. They are kept after a game ends, to recognise
    /// taps that were meant for it.
    pub buttons: Vec<(Action, Rect)>,
    held: Vec<(TouchId, Action)>,
    /// The fingers that came down too soon after the end of a game, and whether each has lifted.
    late: Vec<(TouchId, bool)>,
}

impl Touches {
    pub fn is_held(&self, action: Action) -> bool {
        self.held.iter().any(|&(_, held)| held == action)
    }

    /// Whether this frame's clicks may come from a finger that was meant for a finished game.
    pub fn has_late_finger(&self) -> bool {
        !self.late.is_empty()
    }

    pub fn finish_frame(&mut self) {
        self.late.retain(|&(_, has_lifted)| !has_lifted);
    }

    /// Handles a touch event. A finger keeps its first button until it lifts, so that drifting onto
    /// hard drop does not drop a piece.
    pub fn take(
        &mut self,
        app: &mut App,
        finger: TouchId,
        phase: TouchPhase,
        at: Pos2,
        now: Duration,
    ) {
        self.is_in_use = true;
        match phase {
            TouchPhase::Start => {
                let button = self.buttons.iter().find(|(_, area)| area.contains(at));
                self.late.retain(|late| late.0 != finger);
                if app.touch_is_late(button.is_some(), now) {
                    self.late.push((finger, false));
                } else if let Some(&(action, _)) = button.filter(|_| app.is_playing()) {
                    self.held.push((finger, action));
                    app.button(0, action, true, now);
                }
            }
            TouchPhase::End | TouchPhase::Cancel => {
                self.late.iter_mut().for_each(|late| late.1 |= late.0 == finger);
                self.held
                    .extract_if(.., |held| held.0 == finger)
                    .for_each(|(_, action)| app.button(0, action, false, now));
            }
            TouchPhase::Move => {}
        }
    }
}
