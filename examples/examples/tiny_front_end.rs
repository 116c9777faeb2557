//! A front end that knows only `&mut dyn Game`. Type keys and Enter: `a` and `d` shift, `w` turns,
//! `s` drops. Each line also lets half a second pass.

use std::error::Error;
use std::io;
use std::time::Duration;

use tetris_core::{Button, Engine, Event, Game, Input, Rules, Tile, View};

fn draw(view: &View<'_>) {
    for y in (0..view.height()).rev() {
        let square = |x| match view.tile(x, y) {
            Tile::Empty => " .",
            Tile::Ghost(_) => "::",
            _ => "[]",
        };
        println!("|{}|", (0..view.width()).map(square).collect::<String>());
    }
    println!("{}, {} points. Type a, d, w or s, then Enter.", view.status(), view.score());
}

fn play(game: &mut dyn Game) -> io::Result<()> {
    let mut announce = |event| {
        if let Event::Locked(outcome) = event {
            println!("{} locked and cleared {} rows", outcome.piece.kind(), outcome.lines);
        }
    };
    let half_a_second = game.view().rules().tick_rate.ticks_in(Duration::from_millis(500));
    draw(&game.view());
    for line in io::stdin().lines() {
        for key in line?.chars() {
            let button = match key {
                'a' => Button::Left,
                'd' => Button::Right,
                'w' => Button::Clockwise,
                's' => Button::HardDrop,
                _ => continue,
            };
            game.input(Input::Tap(button), &mut announce);
        }
        game.advance(half_a_second as u32, &mut announce);
        draw(&game.view());
        if game.is_over() {
            break;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(play(&mut Engine::new(Rules::guideline(), rand::random())?)?)
}
