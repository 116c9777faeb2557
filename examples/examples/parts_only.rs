//! A tiny Tetris built without `Engine`, from just a table of shapes, a stack and a piece factory.
//!
//! Type keys and press Enter: `a` and `d` shift, `w` turns, and `s` drops.

use std::io;

use tetris_core::factory::SevenBag;
use tetris_core::rotation::SRS;
use tetris_core::{Orientation, Piece, PieceFactory, Stack, Turn};

const WIDTH: u8 = 8;
const HEIGHT: u8 = 12;

/// Spawns the next piece at the top. Returns `None` if the stack is in the way.
fn next_piece(bag: &mut SevenBag, stack: &Stack) -> Option<Piece> {
    let piece = SRS.shape(bag.next_piece()?, Orientation::North).at(WIDTH / 2 - 2, HEIGHT - 2);
    stack.board().fits(piece).then_some(piece)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut stack, mut bag, mut lines) = (Stack::new(WIDTH, HEIGHT)?, SevenBag::new(1), 0);
    let mut keys = io::stdin().lines();
    let mut in_play = next_piece(&mut bag, &stack);
    while let Some(piece) = in_play {
        let mut picture = stack.clone();
        picture.lock(piece);
        println!("{picture}{lines} lines, {} holes. Keys: a d w s", stack.board().holes());

        let Some(typed) = keys.next() else { return Ok(()) };
        for key in typed?.chars() {
            let Some(piece) = in_play else { break };
            let turned = SRS.turn(piece, Turn::Clockwise);
            let tries = match key {
                'a' => vec![piece.moved(-1, 0)],
                'd' => vec![piece.moved(1, 0)],
                // Our own kicks: try the turn in place, then one column right, then one left.
                'w' => vec![turned, turned.moved(1, 0), turned.moved(-1, 0)],
                's' => {
                    stack.lock(stack.board().dropped(piece));
                    lines += stack.clear_full_rows().count_ones();
                    in_play = next_piece(&mut bag, &stack);
                    continue;
                }
                _ => Vec::new(),
            };
            in_play = tries.into_iter().find(|&moved| stack.board().fits(moved)).or(in_play);
        }
    }
    println!("Game over, with {lines} lines");
    Ok(())
}
