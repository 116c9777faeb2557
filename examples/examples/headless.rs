//! A whole game without a screen.

use tetris_core::{Button, Engine, Game, Rules};

fn main() {
    let mut game = Engine::new(Rules::guideline(), 42).expect("presets are valid");
    while !game.is_over() {
        game.tap(Button::Left);
        game.wait(250);
        game.tap(Button::HardDrop);
    }
    println!("{}{} points", game.stack(), game.view().score());
}
