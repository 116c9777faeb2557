//! Lets time pass in a `Game` that is played by placements.

use tetris_bot::placing;
use tetris_core::Game;
use tetris_formats::Recorder;

/// The time that one placement takes, split around the placement itself.
pub struct Pace {
    pub ticks_before: u32,
    pub ticks_after: u32,
}

impl Pace {
    /// A placement takes 400 ms, as in the environments. Unlike them, a `Game` has gravity, so the
    /// time is cut short if the piece would lock by itself first.
    pub fn of(recorder: &Recorder) -> Self {
        let mut trial = recorder.inner().inner().clone();
        let (wanted, pieces) = (placing::ticks_per_piece(trial.rules()), trial.view().pieces());
        let mut passed = 0;
        while passed < wanted {
            let ticks = trial.view().ticks_until_change().unwrap_or(u32::MAX);
            let ticks = ticks.clamp(1, wanted - passed);
            trial.wait(ticks);
            passed += ticks;
            if trial.view().pieces() > pieces {
                return Self { ticks_before: passed - 1, ticks_after: 0 };
            } else if trial.is_over() {
                // A timed game is about to end. The piece is placed on the tick before it does.
                return Self { ticks_before: passed - 1, ticks_after: 1 };
            }
        }
        Self { ticks_before: wanted, ticks_after: 0 }
    }
}
