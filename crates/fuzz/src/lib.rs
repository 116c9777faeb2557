//! What the fuzz targets share.

use std::fmt::Display;

use tetris_app::App;
use tetris_app::input::MenuControl;
use tetris_app::library::Memory;
use tetris_app::present::Surface;
use tetris_core::{Game, Rules, View};
use tetris_formats::{Recorder, Replay, Setup, Step, text};

/// Asserts that an error message is a single, non-empty line that is safe to print.
pub fn check_message(error: impl Display) {
    let message = error.to_string();
    assert!(!message.is_empty() && message.chars().all(text::is_printable), "{message:?}");
}

/// A view as a string, for comparing games. It includes some tiles and derived statistics, so that
/// their code runs too.
pub fn seen(view: &View<'_>) -> String {
    let columns = (0..view.width()).map(|x| view.tile(x, view.stack_height().saturating_sub(1)));
    let figures = (view.time(), view.grade(), view.pieces_per_second(), view.attack_per_minute());
    format!("{view:?} {:?} {figures:?}", Vec::from_iter(columns))
}

/// Plays and records a game, and checks that its replay file plays back the same. Returns the game
/// in its final state, or `None` if the set-up is invalid.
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

/// A week in ticks. A recording stops at this limit, but its game continues.
fn a_week(rules: &Rules) -> u64 {
    rules.tick_rate.ticks_in(std::time::Duration::from_secs(7 * 24 * 60 * 60))
}

/// Opens the game on this storage, with a check that whatever it reports is safe to print.
pub fn open_app(storage: Memory) -> App {
    let app = App::new(Surface::Window, Box::new(storage));
    app.faults().iter().for_each(check_message);
    assert!(app.menu().is_some());
    app
}

/// Chooses the first item of the menu on show whose label starts with `label`, if there is one.
pub fn choose(app: &mut App, label: &str) {
    let items = app.menu().map(|menu| menu.items).unwrap_or_default();
    if let Some(index) = items.iter().position(|item| item.label.starts_with(label)) {
        app.click(MenuControl::Choose(index));
    }
    _ = (app.scene(), app.menu());
    app.faults().iter().for_each(check_message);
}

/// Opens one of the screens that show what is stored, and then its first item. `which` picks it.
pub fn browse(storage: Memory, which: usize) {
    let screens = ["Resume", "Play", "Train", "Board editor", "Records", "Replays", "Settings"];
    let mut app = open_app(storage);
    choose(&mut app, screens[which % screens.len()]);
    choose(&mut app, "Your own board");
    choose(&mut app, "");
}
