//! Whole NES games, against the final states of a frame-exact simulator.

use tetris_core::factory::Nes;
use tetris_core::{Engine, Game, Kind, PieceFactory};

use crate::support::*;
use crate::vectors::*;

#[test]
fn games_end_as_they_do_in_the_simulator() {
    for case in list(&NES_GAMES["cases"]) {
        let (start, seed) = (number(&case["start"]), number(&case["seed"]));
        let mut game = Engine::new(at_level(NES, start), seed.into()).unwrap();
        for word in text(&case["script"]).split_whitespace() {
            match word.parse() {
                Ok(ticks) => game.wait(ticks),
                Err(_) => game.input(input(word), &mut |_| {}),
            }
        }
        let view = game.view();
        let figures = [view.ticks() as u32, view.lines(), view.level()];
        assert_eq!(figures, ["ticks", "lines", "level"].map(|key| number(&case[key])), "{seed}");
        assert_eq!(view.previews().next().unwrap().to_string(), text(&case["next"]), "{seed}");
        assert_eq!(cells(view.piece().unwrap()), Cells::from_iter(pairs(&case["cells"])), "{seed}");
        let rows = Vec::from_iter(list(&case["rows"]).iter().map(text)).join(" ");
        assert_eq!(game.board(), stack(NES, &rows).board(), "{seed}");
    }
}

fn first_pieces(mut factory: Nes) -> [Option<Kind>; 8] {
    [(); 8].map(|()| factory.next_piece())
}

#[test]
fn seeds_reach_4681_starting_registers() {
    let mut registers = Vec::from_iter((0..32_767).map(|seed| Nes::new(seed).register()));
    assert_eq!(registers[..100], registers[4681..4781]);
    registers.sort_unstable();
    registers.dedup();
    assert_eq!(registers.len(), 4681);
}

#[test]
fn a_game_started_at_the_register_of_a_seed_is_the_game_of_that_seed() {
    for seeded in (0..50).map(Nes::new) {
        assert_eq!(first_pieces(Nes::starting_at(seeded.register())), first_pieces(seeded));
    }
}
