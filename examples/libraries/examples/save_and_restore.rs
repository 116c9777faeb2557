//! Saves a game in progress to a file, restores it, and plays on.

use tetris_core::{Button, Game, Rules};
use tetris_formats::{Recorder, Replay, Setup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::temp_dir().join(format!("example-{}.replay", std::process::id()));
    let mut game = Recorder::start(Setup::new(Rules::guideline(), 7))?;
    game.tap(Button::HardDrop);
    std::fs::write(&path, game.replay().to_bytes())?;

    let mut restored = Replay::from_bytes(&std::fs::read(&path)?)?.resume()?;
    restored.tap(Button::HardDrop);
    println!("{}{} pieces", restored.inner().inner().stack(), restored.view().pieces());
    Ok(std::fs::remove_file(path)?)
}
