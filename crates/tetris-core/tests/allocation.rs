//! Playing and saving allocate nothing. This is a program of its own, as counting slows every allocation.

use std::hint::black_box;

use tetris_core::rules::Preset;
use tetris_core::{
    Button, Cell, Engine, Game, Garbage, Input, Mode, Randomizer, Rules, Stack, Standard, Status,
    Tiny,
};

#[test]
fn a_whole_game_under_any_preset_makes_no_allocation() {
    for preset in Preset::ALL {
        for mode in [Mode::Marathon, Mode::Dig] {
            let mut ending = (Status::Playing, 0);
            let counted =
                allocation_counter::measure(|| ending = play(preset.rules().in_mode(mode)));
            let (status, lines) = ending;
            assert_eq!(counted.count_total, 0, "{} {mode}", preset.name());
            assert!(status != Status::Playing && lines > 0, "{} {mode}: {ending:?}", preset.name());
        }
    }
}

#[test]
fn a_snapshot_moves_between_capacities_without_allocating() {
    static LED: Rules = Rules::led();
    let mut tiny = Engine::builder(&LED).capacity::<Tiny>().build().unwrap();
    tiny.press(Button::Left);
    tiny.wait(20_000);
    let counted = allocation_counter::measure(|| {
        let mut buffer = [0; 256];
        let saved = postcard::to_slice(&tiny, &mut buffer).unwrap();
        let standard: Engine<Randomizer, Standard> = postcard::from_bytes(saved).unwrap();
        assert_eq!(standard.board().to_capacity().as_ref(), Ok(tiny.board()));
    });
    assert_eq!((counted.count_total, tiny.view().pieces()), (0, 2));
}

/// Uses every kind of input and draws every frame. Returns the ending and the lines cleared.
fn play(rules: Rules) -> (Status, u32) {
    // Start with a full row, so that even this aimless player clears a line.
    let mut stack: Stack = Stack::new(rules.width, rules.height).unwrap();
    (0..rules.width).for_each(|x| stack.set(x, 0, Some(Cell::Garbage)));
    let mut game = Engine::builder(rules).seed(1).stack(&stack).build().unwrap();
    let emit = &mut |event| _ = black_box(event);
    for &button in Button::ALL.iter().cycle().take(1000) {
        game.input(Input::Press(button), emit);
        game.advance(200, emit);
        game.input(Input::Release(button), emit);
        game.input(Input::Tap(button), emit);
        game.input(Input::Garbage(Garbage::new(1, button as u8)), emit);
        game.wait_for_piece();
        let view = game.view();
        let Some(piece) = view.piece() else { break };
        for y in 0..view.height() {
            (0..view.width()).for_each(|x| _ = black_box(view.tile(x, y)));
        }
        game.input(Input::Place(game.board().dropped(piece).into()), emit);
    }
    (game.view().status(), game.view().lines())
}
