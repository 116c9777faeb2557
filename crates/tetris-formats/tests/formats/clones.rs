//! Clones of a game whose custom factory depends on time, as the NES's does.

use tetris_core::factory::Nes;
use tetris_core::{Game, Input, Mode, Rules};
use tetris_formats::{Recorder, Setup};

fn setup() -> Setup {
    Setup::new(Rules::guideline(), 0)
}

/// Places six pieces, waiting `wait` ticks before each, and returns the final previews.
fn play(game: &mut impl Game, wait: u32) -> String {
    for _ in 0..6 {
        game.wait(wait);
        game.tap(tetris_core::Button::HardDrop);
    }
    game.view().previews().map(|kind| kind.letter()).collect()
}

#[test]
fn time_in_a_clone_does_not_reach_the_factory() {
    let start = || setup().with_factory(Nes::new(1)).start().unwrap();
    let mut game = start();
    game.clone().wait(123);
    assert_eq!(play(&mut game, 30), play(&mut start(), 30));
}

#[test]
fn undo_and_wrappers_keep_one_sequence_so_that_their_replays_verify() {
    let practice = Setup::new(Rules::guideline().in_mode(Mode::Practice), 0);
    let mut game = Recorder::start(practice.with_factory(Nes::new(1))).unwrap();
    let first_time = play(&mut game, 7);
    (0..6).for_each(|_| game.input(Input::Undo, &mut |_| {}));
    assert_eq!(play(&mut game, 30), first_time);
    assert!(game.replay().verify().is_ok());

    let setup = setup().with_factory(Nes::new(1));
    let mut clone = Recorder::new(setup.engine().unwrap(), setup).clone();
    play(&mut clone, 7);
    assert!(clone.replay().verify().is_ok());
}
