//! Pieces of your own: an eighth shape beside the seven, and a whole set in place of them.

use tetris_core::factory::Sequence;
use tetris_core::rotation::{Kicks, PieceSet, SRS, Spins};
use tetris_core::{Button, Engine, Game, Kind, Rules};

/// The pictures are checked and turned at compile time. A mistake fails the build, with an error
/// that names the piece and the problem.
static WITH_A_PLUS: PieceSet = PieceSet::builder()
    .tetrominoes(&SRS)
    .piece(Kind::P, ".#./###/.#.")
    .colour(Kind::P, [0xff, 0x88, 0xcc])
    .build();

/// Small pieces for a small board. A bag holds two corners, a bar, a domino and a dot.
static SMALL: PieceSet = PieceSet::builder()
    .piece(Kind::V, "#./##")
    .piece(Kind::I, ".../###/...")
    .pictures(Kind::D, &["../##", "#./#."])
    .piece(Kind::O, "#")
    .deal("VVIDO")
    .build();

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::guideline().with_pieces(&WITH_A_PLUS);
    let stack: tetris_core::Stack = "XXX...XXXX\nXXXX.XXXXX".parse()?;
    let mut game =
        Engine::builder(rules).stack(&stack).factory(Sequence::new([Kind::P])).build()?;
    game.tap(Button::HardDrop);
    println!("The plus clears {} lines.", game.view().lines());
    assert_eq!(game.view().lines(), 2);

    let mut rules = Rules::guideline().with_pieces(&SMALL);
    (rules.width, rules.height) = (5, 8);
    (rules.rotation.kicks, rules.spins) = (Kicks::Nearby, Spins::All);
    let mut game = Engine::new(rules, 7)?;
    for button in [Button::Left, Button::Right, Button::Clockwise, Button::Left, Button::Right] {
        (0..2).for_each(|_| game.tap(button));
        game.tap(Button::HardDrop);
    }
    print!("One bag of {}:\n{}", game.rules().kinds(), game.stack());
    Ok(())
}
