use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Rgb565};
use proptest::prelude::*;
use tetris_core::factory::Sequence;
use tetris_core::rules::Preset;
use tetris_core::{Button, Engine, Game, Kind, Rules, Stack};
use tetris_embedded::{Palette, Renderer, Screen};

use crate::support::Display;

fn afresh(game: &impl Game, width: u32, height: u32) -> Vec<Option<Rgb565>> {
    let mut renderer = Renderer::new(Display::new(width, height));
    renderer.show(&game.view()).unwrap();
    renderer.display_mut().pixels.clone()
}

#[test]
fn an_invalidated_renderer_draws_over_whatever_else_was_drawn() {
    let game = Engine::new(Rules::guideline(), 5).unwrap();
    let mut renderer = Renderer::new(Display::new(128, 96));
    renderer.show(&game.view()).unwrap();
    renderer.display_mut().pixels.fill(None);
    renderer.invalidate();
    renderer.show(&game.view()).unwrap();
    assert_eq!(renderer.display_mut().pixels, afresh(&game, 128, 96));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn drawing_the_changes_equals_drawing_afresh_even_after_a_fault(
        preset in 0..Preset::ALL.len(),
        (width, height) in (0..170u32, 0..170u32),
        taps in prop::collection::vec(prop::sample::select(Button::ALL), 0..50),
        fails_at in 0..40_000usize,
    ) {
        let mut game = Engine::new(Preset::ALL[preset].rules(), 5).unwrap();
        let display = Display { fails_at, ..Display::new(width, height) };
        let mut renderer = Renderer::new(display).with_memory::<150>();
        for tap in taps.into_iter().chain([Button::Left]) {
            game.tap(tap);
            game.wait(900);
            renderer.show(&game.view()).or_else(|_| renderer.show(&game.view())).unwrap();
        }
        prop_assert!(renderer.display_mut().pixels == afresh(&game, width, height));
    }
}

#[test]
fn a_still_game_draws_nothing_and_a_shift_draws_a_few_cells() {
    let mut game = Engine::new(Rules::guideline(), 1).unwrap();
    let mut renderer = Renderer::new(Display::<Rgb565>::new(128, 64));
    let mut drawn = |game: &Engine| {
        renderer.show(&game.view()).unwrap();
        std::mem::take(&mut renderer.display_mut().drawn)
    };
    assert!(drawn(&game) > 128 * 64);
    assert_eq!(drawn(&game), 0);
    game.tap(Button::Left);
    assert!((36..=160).contains(&drawn(&game)));
}

#[test]
fn shape_tells_the_piece_the_ghost_and_the_stack_apart_in_monochrome() {
    let mut rules = Rules::guideline();
    (rules.width, rules.height) = (4, 5);
    let stack: Stack = Stack::parse("J..X", 4, 5).unwrap();
    let pieces = Sequence::new([Kind::O]);
    let mut game = Engine::builder(rules).stack(&stack).factory(pieces).build().unwrap();
    game.tap(Button::SoftDrop);
    let mut renderer = Renderer::new(Display::<BinaryColor>::new(12, 15));
    renderer.show(&game.view()).unwrap();
    let letter = |pixel: &Option<BinaryColor>| if pixel.unwrap().is_on() { '#' } else { '.' };
    let rows: Vec<String> = renderer
        .display_mut()
        .pixels
        .chunks(12)
        .map(|row| row.iter().map(letter).collect())
        .collect();
    assert_eq!(rows[..6], ["...######..."; 6]);
    #[rustfmt::skip]
    assert_eq!(rows[9..], [
        "............",
        "....#..#....",
        "............",
        "##.......##.",
        "##..#..#.##.",
        "............",
    ]);
}

#[test]
fn no_piece_is_the_colour_of_the_background() {
    assert!(!Palette::default().pieces.contains(&BinaryColor::Off));
    assert!(!Palette::default().pieces.contains(&Gray2::new(0)));
}
