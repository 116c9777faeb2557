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
    /// Whether the finger that is down was meant for a game that has ended, and so must click
    /// nothing.
    pub is_late: bool,
}

impl Touches {
    pub fn is_held(&self, action: Action) -> bool {
        self.held.iter().any(|&(_, held)| held == action)
    }

    pub fn has_a_button_down(&self) -> bool {
        !self.held.is_empty()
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
                self.is_late = app.touch_is_late(button.is_some(), now);
                if let Some(&(action, _)) = button.filter(|_| app.is_playing()) {
                    self.held.push((finger, action));
                    app.button(0, action, true, now);
                }
            }
            TouchPhase::End | TouchPhase::Cancel => {
                self.held
                    .extract_if(.., |held| held.0 == finger)
                    .for_each(|(_, action)| app.button(0, action, false, now));
            }
            TouchPhase::Move => {}
        }
    }
}
