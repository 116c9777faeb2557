//! Makes replay files of long games, with the timing of a fast player.

use tetris_core::rules::{Fall, Gravity};
use tetris_core::{Button, Game, Mode, Rules};
use tetris_formats::{Recorder, Setup};

pub const PIECES_IN_AN_HOUR: usize = 13_000;

/// Records a game at nearly three pieces a second. Each press and release has its own tick.
pub fn recorded(pieces: usize, mode: Mode) -> Vec<u8> {
    let mut rules = Rules::guideline();
    rules.gravity = Gravity::Constant(Fall { rows: 1, ticks: 1000 });
    let mut game = Recorder::start(Setup::new(rules.in_mode(mode), 1)).unwrap();
    for key in tetris_benches::game(1, pieces)
        .into_iter()
        .flat_map(|piece| tetris_benches::keys_for(&Rules::guideline(), piece))
    {
        game.wait(40);
        game.press(key);
        game.wait(if key == Button::HardDrop { 50 } else { 30 });
        game.release(key);
    }
    assert!(mode == Mode::Sprint || game.view().pieces() as usize == pieces, "the bot lost");
    game.replay().to_bytes()
}
