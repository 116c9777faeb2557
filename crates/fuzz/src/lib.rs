//! What the fuzz targets share.

use std::fmt::Display;

use tetris_core::{Game, Rules, View};
use tetris_formats::{Recorder, Replay, Setup, Step, text};

/// A refusal is one line that is safe to print.
pub fn check_message(error: impl Display) {
    let message = error.to_string();
    assert!(!message.is_empty() && message.chars().all(text::is_printable), "{message:?}");
}

/// All that a view shows, drawing included.
pub fn seen(view: &View<'_>) -> String {
    let columns = (0..view.width()).map(|x| view.tile(x, view.stack_height().saturating_sub(1)));
    let figures = (view.time(), view.grade(), view.pieces_per_second(), view.attack_per_minute());
    format!("{view:?} {:?} {figures:?}", Vec::from_iter(columns))
}

/// Plays and records a game, and checks that its file plays the same. Returns it as it was left.
pub fn play_and_verify(setup: Setup, steps: impl Iterator<Item = Step>) -> Option<Recorder> {
    let mut game = Recorder::start(setup).map_err(check_message).ok()?;
    steps.for_each(|step| step.apply(&mut game, &mut |_| {}));
    let replay = Replay::from_bytes(&game.replay().to_bytes()).expect("a recording is readable");
    let replayed = replay.verify().expect("a recording verifies");
    if replay.ticks() < a_week(game.view().rules()) {
        assert_eq!(seen(&replayed.view()), seen(&game.view()));
    }
    Some(game)
}

/// A recording stops there, and its game goes on.
fn a_week(rules: &Rules) -> u64 {
    rules.tick_rate.ticks_in(std::time::Duration::from_secs(7 * 24 * 60 * 60))
}
