//! A small Tetris at 60 frames a second: smooth falls, connected pieces, a clear animation, and a bot
//! to play against. It needs no thread. Run it with `cargo run --release -p smooth`.

mod draw;
mod rival;
mod sparks;

use macroquad::prelude::*;
use tetris_core::duel::{Duel, Verdict};
use tetris_core::rules::{ClearDelay, EntryDelay};
use tetris_core::{
    Button, Detailed, Engine, Event, Game, Input, Mode, Randomizer, Rules, Status, View,
};

use crate::rival::Rival;
use crate::sparks::Sparks;

const TICKS_A_SECOND: u32 = 60;
/// After a longer frame, as when the window was hidden, the game goes on from where it was.
const LONGEST_FRAME_SECONDS: f32 = 0.25;
const KEYS: [(KeyCode, Button); 8] = [
    (KeyCode::Left, Button::Left),
    (KeyCode::Right, Button::Right),
    (KeyCode::Down, Button::SoftDrop),
    (KeyCode::Space, Button::HardDrop),
    (KeyCode::Up, Button::Clockwise),
    (KeyCode::X, Button::Clockwise),
    (KeyCode::Z, Button::Anticlockwise),
    (KeyCode::C, Button::Hold),
];
const HELP: &str =
    "Arrows move and turn   Space drops   Z turns back   C holds   B plays the bot   R plays alone";

/// `Detailed` keeps the links that the connected pieces are drawn from.
type Tetris = Engine<Randomizer, Detailed>;

fn rules() -> Rules {
    let mut rules = Rules::guideline().in_mode(Mode::Endless);
    // The delays give the animations time, and initial hold and rotation keep that time useful.
    (rules.delays.clear, rules.delays.entry) = (ClearDelay::Ticks(350), EntryDelay::Ticks(50));
    (rules.initial_hold, rules.rotation.initial) = (true, true);
    rules.at_tick_rate(TICKS_A_SECOND)
}

enum Match {
    Alone(Box<Tetris>),
    Versus(Box<Duel<Tetris>>, Box<Rival>),
}

impl Match {
    fn new(has_rival: bool) -> Self {
        let seed = miniquad::date::now().to_bits();
        let game =
            Engine::builder(rules()).capacity().seed(seed).build().expect("the rules are valid");
        match has_rival {
            true => Self::Versus(
                Box::new(Duel::new([game.clone(), game], seed)),
                Box::new(Rival::new(&rules())),
            ),
            false => Self::Alone(Box::new(game)),
        }
    }

    fn input(&mut self, input: Input, emit: &mut dyn FnMut(usize, Event)) {
        match self {
            Self::Alone(game) => game.input(input, &mut |event| emit(0, event)),
            Self::Versus(duel, _) if duel.verdict().is_some() => {}
            Self::Versus(duel, _) => duel.seat(0).input(input, &mut |event| emit(0, event)),
        }
    }

    fn tick(&mut self, emit: &mut dyn FnMut(usize, Event)) {
        match self {
            Self::Alone(game) => game.advance(1, &mut |event| emit(0, event)),
            Self::Versus(duel, _) if duel.verdict().is_some() => {}
            Self::Versus(duel, rival) => {
                rival.act(&mut duel.seat(1), &mut |event| emit(1, event));
                duel.advance(1, emit);
            }
        }
    }

    fn views(&self) -> Vec<View<'_>> {
        match self {
            Self::Alone(game) => vec![game.view()],
            Self::Versus(duel, _) => duel.games().iter().map(Game::view).collect(),
        }
    }

    fn headline(&self) -> Option<&'static str> {
        match self {
            Self::Alone(game) => (game.view().status() != Status::Playing).then_some("GAME OVER"),
            Self::Versus(duel, _) => duel.verdict().map(|verdict| match verdict {
                Verdict::Winner(0) => "YOU WIN",
                Verdict::Winner(_) => "THE BOT WINS",
                Verdict::Draw => "A DRAW",
            }),
        }
    }
}

fn window() -> Conf {
    Conf {
        window_title: "Smooth".into(),
        window_width: 1120,
        window_height: 640,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let (mut game, mut sparks, mut ticks_owed) = (Match::new(false), <[Sparks; 2]>::default(), 0.0);
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::B) || is_key_pressed(KeyCode::R) {
            (game, sparks) = (Match::new(is_key_pressed(KeyCode::B)), Default::default());
        }
        let mut events = Vec::new();
        let emit = &mut |seat, event| events.push((seat, event));
        for (key, button) in KEYS {
            if is_key_pressed(key) {
                game.input(Input::Press(button), emit);
            }
            if is_key_released(key) && !is_key_down(key) {
                game.input(Input::Release(button), emit);
            }
        }
        let seconds = get_frame_time().min(LONGEST_FRAME_SECONDS);
        ticks_owed += seconds * TICKS_A_SECOND as f32;
        while ticks_owed >= 1.0 {
            game.tick(emit);
            ticks_owed -= 1.0;
        }

        let views = game.views();
        events.into_iter().for_each(|(seat, event)| sparks[seat].note(event, &views[seat]));
        sparks.iter_mut().for_each(|sparks| sparks.age(seconds));
        draw::screen(&views, &sparks, game.headline(), HELP);
        next_frame().await;
    }
}
