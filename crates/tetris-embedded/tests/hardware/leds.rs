use proptest::prelude::*;
use tetris_core::factory::Sequence;
use tetris_core::{Button, Engine, Game, Kind, Rules, Stack, Tile};
use tetris_embedded::{Frame, LedGrid, Panel, Pins, Screen, ShiftRegisters, Spi, WiringError};

use crate::support::{Bench, CLOCK, DATA, LATCH};

fn game() -> impl Game {
    let stack: Stack = Stack::parse("X.......\nXX.XXXXX", 8, 16).unwrap();
    let pieces = Sequence::new([Kind::L]);
    let mut game = Engine::builder(Rules::led()).stack(&stack).factory(pieces).build().unwrap();
    game.wait(5 * 500);
    game
}

fn expected() -> String {
    let gap = "........\n".repeat(10);
    format!("........\n....#...\n....#...\n....##..\n{gap}#.......\n##.#####\n")
}

fn scanned(bench: &Bench, chain: impl ShiftRegisters, outputs: &[u8], game: &impl Game) -> String {
    let lines = outputs.as_chunks::<8>().0.as_chunks::<2>().0;
    let panels: Vec<_> =
        lines.iter().map(|&[anodes, cathodes]| Panel::new(anodes, cathodes)).collect();
    let mut grid = LedGrid::new(chain, &panels).unwrap();
    assert!(grid.show(&game.view()).is_ok() && (0..21).all(|_| grid.refresh().is_ok()));
    bench.picture(lines)
}

fn pins(bench: &Bench) -> impl ShiftRegisters<Error: PartialEq + std::fmt::Debug> + use<> {
    Pins::new(bench.pin(DATA), bench.pin(CLOCK), bench.pin(LATCH))
}

proptest! {
    #[test]
    fn any_wiring_shows_the_game_over_pins_and_over_spi(outputs in Just((0..32).collect::<Vec<u8>>()).prop_shuffle()) {
        let bench = Bench::default();
        prop_assert_eq!(scanned(&bench, pins(&bench), &outputs, &game()), expected());
        let bench = Bench::default();
        prop_assert_eq!(scanned(&bench, Spi::new(bench.clone()), &outputs, &game()), expected());
    }

    #[test]
    fn a_frame_is_the_view_s_tiles(seed: u64, width in 4..20u8, height in 4..40u8, taps in prop::collection::vec(0..5usize, 0..60)) {
        let mut rules = Rules::guideline();
        (rules.width, rules.height) = (width, height);
        let mut game = Engine::new(rules, seed).unwrap();
        taps.iter().for_each(|&tap| game.tap(Button::ALL[tap]));
        let cells = (0..height.min(32)).rev().flat_map(|y| (0..width.min(16)).map(move |x| (x, y)));
        let lit = |(x, y)| matches!(game.view().tile(x, y), Tile::Locked(_) | Tile::Falling(_)) != game.is_over();
        prop_assert!(Frame::of(&game.view()).pixels().eq(cells.map(lit)));
    }
}

#[test]
fn the_picture_inverts_when_the_game_ends() {
    let (bench, mut game) = (Bench::default(), game());
    game.wait(60_000);
    let picture = scanned(&bench, pins(&bench), &(0..32).collect::<Vec<_>>(), &game);
    assert_eq!(picture, "########\n".repeat(12) + "####.###\n####.###\n.###..##\n..#.....\n");
}

#[test]
fn a_zigzag_mirrors_every_second_row() {
    assert_eq!(Frame::of(&game().view()).zigzag().rows()[..4], [0, 0b1000, 0b1_0000, 0b1100]);
}

#[test]
fn blanking_leaves_every_cathode_high_and_every_anode_low() {
    let bench = Bench::default();
    LedGrid::new(pins(&bench), &Panel::TWO_IN_ORDER).unwrap().blank().unwrap();
    assert_eq!(bench.0.borrow().latched, [0xff00_ff00]);
}

#[test]
fn impossible_wiring_is_refused() {
    let error = |panels: &[Panel]| LedGrid::new(pins(&Bench::default()), panels).err();
    let (low, high) = ([0, 1, 2, 3, 4, 5, 6, 7], [8, 9, 10, 11, 12, 13, 14, 15]);
    assert_eq!(error(&[Panel::new(low, high)]), None);
    assert_eq!(error(&[]), Some(WiringError::PanelCount));
    assert_eq!(error(&[Panel::new(low, low)]), Some(WiringError::SharedOutput(0)));
    assert_eq!(error(&[Panel::new([3; 8], high)]), Some(WiringError::SharedOutput(3)));
    assert_eq!(error(&Panel::TWO_IN_ORDER[1..]), Some(WiringError::NoSuchOutput(24)));
}
