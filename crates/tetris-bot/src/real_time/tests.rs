use tetris_core::factory::Sequence;
use tetris_core::rules::Preset;
use tetris_core::{Button, Engine, Event, Game, Input, Kind, Mode, PieceFactory, Rules, View};
use tetris_search::{InputSpeed, TimedGenerator};

use super::RealTimeBot;
use crate::{Budget, Modern};

/// A game that notes each input with its tick.
struct Watched<F> {
    game: Engine<F>,
    inputs: Vec<(u64, Input)>,
}

impl<F: PieceFactory> Game for Watched<F> {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        self.inputs.push((self.game.view().ticks(), input));
        self.game.input(input, emit);
    }

    fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
        self.game.advance(ticks, emit);
    }

    fn view(&self) -> View<'_> {
        self.game.view()
    }
}

fn played_by_bot<F: PieceFactory>(game: Engine<F>, reaction: u32, ticks: u32) -> Watched<F> {
    let generator =
        TimedGenerator::new(game.rules(), InputSpeed::tapping(game.rules(), 10).unwrap()).unwrap();
    let mut watched = Watched { game, inputs: Vec::new() };
    RealTimeBot::new(Modern::new(Budget::Nodes(3000)), generator).with_reaction(reaction).play(
        &mut watched,
        ticks,
        &mut |_| {},
    );
    watched
}

fn at_level(rules: Rules, level: u32) -> Rules {
    let mut rules = rules.in_mode(Mode::Endless);
    rules.levels.start = level;
    rules
}

#[test]
fn it_plays_every_preset_by_presses_and_releases_within_its_tap_rate() {
    let fast =
        [at_level(Rules::nes(), 19), at_level(Rules::tgm(), 500), at_level(Rules::guideline(), 19)];
    let usual =
        Preset::ALL.iter().map(Preset::rules).chain([Rules::guideline().in_mode(Mode::Practice)]);
    for rules in usual.chain(fast) {
        let second = rules.tick_rate.ticks / rules.tick_rate.seconds;
        let seconds = match (rules.drops.hard, rules.drops.soft) {
            (true, _) => 15,
            (_, tetris_core::rules::SoftDrop::Off) => 250,
            _ => 70,
        };
        let Watched { game, inputs } =
            played_by_bot(Engine::new(rules.clone(), 1).unwrap(), second / 3, seconds * second);
        assert!(!game.is_over() && game.view().lines() >= 4, "{rules:?}\n{:?}", game.view());
        assert!(
            inputs.iter().all(|(_, input)| matches!(input, Input::Press(_) | Input::Release(_)))
        );
        for thumb in [
            &[Button::Left, Button::Right][..],
            &[Button::Clockwise, Button::Anticlockwise, Button::HalfTurn],
        ] {
            let presses = inputs
                .iter()
                .filter(|(_, input)| thumb.iter().any(|&button| *input == Input::Press(button)));
            let ticks: Vec<u64> = presses.map(|&(tick, _)| tick).collect();
            assert!(
                ticks.windows(2).all(|two| two[1] - two[0] >= u64::from(second / 10)),
                "{rules:?}"
            );
        }
    }
}

#[test]
fn a_preview_changes_nothing_before_the_reaction_time_and_something_after() {
    let inputs = |first, preview, ticks| {
        let mut rules = at_level(Rules::nes(), 15);
        rules.delays.first_fall = 0;
        let stack = <tetris_core::Stack>::parse("XX..X.....\nXXX.XX.XX.", 10, 20).unwrap();
        played_by_bot(
            Engine::builder(rules)
                .stack(&stack)
                .factory(Sequence::new([first, preview]))
                .build()
                .unwrap(),
            21,
            ticks,
        )
        .inputs
    };
    let heeds_preview = |ticks| {
        Kind::ALL.into_iter().any(|first| {
            Kind::ALL
                .into_iter()
                .any(|preview| inputs(first, preview, ticks) != inputs(first, Kind::I, ticks))
        })
    };
    assert!(!heeds_preview(21) && heeds_preview(35));
}
