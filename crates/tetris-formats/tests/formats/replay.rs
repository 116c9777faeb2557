//! Recording, reading, seeking and resuming.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tetris_core::rules::Preset;
use tetris_core::{
    Button, Event, Game, Garbage, Input, Kind, Mode, Orientation, PieceFactory, Placement, Rules,
    Spin, Stack, View,
};
use tetris_formats::{Playback, Recorder, Replay, ReplayError, Setup, Step};

/// A factory whose pieces depend on time, and which sometimes has no piece to deal.
struct Moody(u32);

impl PieceFactory for Moody {
    fn next_piece(&mut self) -> Option<Kind> {
        self.0 = self.0.wrapping_add(3);
        (!self.0.is_multiple_of(13)).then(|| Kind::ALL[self.0 as usize % 7])
    }

    fn elapse(&mut self, ticks: u32) {
        self.0 = self.0.wrapping_add(ticks);
    }
}

fn any_setup() -> impl Strategy<Value = (Setup, bool)> {
    let queue = prop::option::weighted(0.2, vec(select(&Kind::ALL[..]), 0..30));
    (0..Preset::ALL.len(), select(Mode::ALL), any::<u64>(), 0..200u16, queue, any::<[bool; 3]>())
        .prop_map(|(preset, mode, seed, das_ms, queue, [wide, stacked, custom])| {
            let mut setup = Setup::new(Preset::ALL[preset].rules().in_mode(mode), seed);
            (setup.handling.das_ms, setup.queue) = (das_ms, queue);
            setup.rules.width += 20 * u8::from(wide);
            let row = format!("T.{}", "X".repeat(usize::from(setup.rules.width) - 2));
            setup.stack =
                stacked.then(|| Stack::parse(&row, setup.rules.width, setup.rules.height).unwrap());
            (setup, custom && seed % 2 == 0)
        })
}

fn any_steps() -> impl Strategy<Value = Vec<Step>> {
    let button = || select(Button::ALL);
    let place =
        (0..7usize, 0..4usize, 0..10u8, 0..3u8, select(&[Spin::None, Spin::None, Spin::Full][..]));
    let input = prop_oneof![
        6 => button().prop_map(Input::Tap),
        2 => button().prop_map(Input::Press),
        4 => button().prop_map(Input::Release),
        2 => place.prop_map(|(kind, turns, x, y, spin)| {
            Input::Place(Placement::new(Kind::ALL[kind], Orientation::ALL[turns], x, y).with_spin(spin))
        }),
        1 => select(vec![Input::Undo, Input::Redo, Input::Garbage(Garbage::new(1, 3))]),
        1 => any::<u16>().prop_map(Input::Own),
    ];
    vec(
        prop_oneof![
            40 => input.prop_map(Step::Input),
            10 => (0..900u32).prop_map(Step::Wait),
            1 => any::<u64>().prop_map(Step::Reseed),
        ],
        0..300,
    )
}

fn start((setup, custom): &(Setup, bool)) -> Recorder {
    Recorder::start(if *custom { setup.clone().with_factory(Moody(1)) } else { setup.clone() })
        .unwrap()
}

fn play(mut game: Recorder, steps: &[Step]) -> Recorder {
    steps.iter().for_each(|step| step.apply(&mut game, &mut |_| {}));
    game
}

fn seen(view: View<'_>) -> String {
    format!("{view:?}")
}

fn reread(game: &Recorder) -> Replay {
    Replay::from_bytes(&game.replay().to_bytes()).unwrap()
}

fn with_fresh_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn short_game() -> Recorder {
    let steps = [Step::Wait(100), Step::Input(Input::Tap(Button::HardDrop))].repeat(11);
    let mut rules = Rules::guideline();
    rules.height = 60;
    play(Recorder::start(Setup::new(rules, 1)).unwrap(), &steps)
}

proptest! {
    #![proptest_config(thorough::random_cases(256))]

    #[test]
    fn a_file_plays_back_the_game_that_was_recorded(setup in any_setup(), steps in any_steps(), player in "(?s).{0,9}") {
        let game = play(start(&setup), &steps);
        let bytes = game.replay().with_label("player", &player).to_bytes();
        let replay = Replay::from_bytes(&bytes).unwrap();
        prop_assert_eq!(seen(replay.verify().unwrap().view()), seen(game.view()));
        prop_assert_eq!((replay.label("player"), replay.ticks()), (Some(&*player), game.replay().ticks()));
        prop_assert_eq!(replay.to_bytes(), bytes);
    }

    #[test]
    fn a_restored_game_goes_on_as_if_never_saved((setup, _) in any_setup(), first in any_steps(), second in any_steps()) {
        let game = play(Recorder::start(setup).unwrap(), &first);
        let restored = play(reread(&game).resume().unwrap(), &second);
        let expected = seen(play(game, &second).view());
        prop_assert_eq!(&seen(restored.view()), &expected);
        prop_assert_eq!(seen(reread(&restored).verify().unwrap().view()), expected);
    }

    #[test]
    fn seeks_agree_with_straight_play_and_any_moment_can_be_taken_over(
        setup in any_setup(),
        steps in any_steps(),
        seeks in vec((0..30_000u64, any::<bool>()), 1..6),
    ) {
        // Repeat the steps so that the replay is long enough for `Playback` to take snapshots.
        let replay = reread(&play(start(&setup), &steps.repeat(12)));
        let mut seeker = Playback::new(replay.clone()).unwrap();
        for (place, by_lock) in seeks {
            let mut straight = Playback::new(replay.clone()).unwrap();
            if by_lock {
                seeker.seek_lock(place % 40);
                (0..place % 40).for_each(|_| _ = straight.next_lock());
            } else {
                seeker.seek(place * 9);
                (0..9).for_each(|_| straight.advance(place, &mut |_| {}));
            }
            prop_assert_eq!(seen(seeker.view()), seen(straight.view()));
            prop_assert_eq!((seeker.tick(), seeker.locks()), (straight.tick(), straight.locks()));
        }
        let taken = play(seeker.take_over(), &steps);
        prop_assert_eq!(seen(reread(&taken).verify().unwrap().view()), seen(taken.view()));
    }

    #[test]
    fn any_damage_is_noticed_and_none_panics(setup in any_setup(), steps in any_steps(), changes in vec((any::<Index>(), any::<u8>()), 1..4), cut: Index) {
        let whole = play(start(&setup), &steps).replay().to_bytes();
        prop_assert_eq!(Replay::from_bytes(&whole[..cut.index(whole.len())]), Err(ReplayError::Truncated));
        let mut bytes = whole.clone();
        for (place, byte) in changes {
            let old = place.get_mut(&mut bytes);
            *old = if old.is_ascii_digit() { b'0' + byte % 10 } else { byte };
        }
        prop_assert_eq!(Replay::from_bytes(&bytes).is_ok(), bytes == whole);
        if let Err(error) = Replay::from_bytes(&with_fresh_checksum(bytes)).and_then(Playback::new) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}

#[test]
fn a_divergence_is_placed_between_two_checksums() {
    let mut bytes = short_game().replay().to_bytes();
    // Turn the last input into a soft drop. Only a checksum entry (5 bytes) and the file's checksum
    // (4 bytes) come after it.
    let last_input = bytes.len() - 4 - 5 - 2;
    bytes[last_input] -= 1;
    assert_eq!(Replay::from_bytes(&bytes), Err(ReplayError::Altered));
    let error = Replay::from_damaged_bytes(&bytes).unwrap().verify().unwrap_err();
    assert_eq!(error.to_string(), "the replay diverges at tick 1100; it last agreed at tick 1000");
}

#[test]
fn other_files_and_newer_ones_are_refused_by_name() {
    assert_eq!(Replay::from_bytes(b"XX..XXXXXX"), Err(ReplayError::NotAReplay));
    let mut bytes = short_game().replay().to_bytes();
    assert_eq!(bytes[8..12], [3, 0, 1, 0]);
    bytes[8] = 4;
    assert!(
        Replay::from_bytes(&bytes)
            .unwrap_err()
            .to_string()
            .contains("newer release (format version 4)")
    );
}

#[test]
fn a_game_past_a_week_goes_on_and_its_first_week_still_opens() {
    let mut game =
        Recorder::start(Setup::new(Rules::guideline().in_mode(Mode::Practice), 1)).unwrap();
    game.wait(u32::MAX);
    game.tap(Button::HardDrop);
    assert_eq!((game.view().ticks(), game.view().pieces()), (u32::MAX.into(), 1));
    assert_eq!(reread(&game).verify().unwrap().view().ticks(), 7 * 24 * 3_600_000);
}

#[test]
fn a_saved_game_goes_on_with_its_factory() {
    let mut game = Recorder::start(Setup::new(Rules::plain(), 0).with_factory(Moody(1))).unwrap();
    game.wait(12_000);
    let mut restored = reread(&game).with_factory(Moody(1)).resume().unwrap();
    restored.wait(12_000);
    assert_eq!((restored.view().pieces(), restored.is_over()), (2, false));
    assert_eq!(seen(reread(&restored).verify().unwrap().view()), seen(restored.view()));
}

/// Answers each input of its own with an event of its own, which is `self.1` higher.
struct Echo(tetris_formats::LiveGame, u32);

impl Game for Echo {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        match input {
            Input::Own(number) => emit(Event::Own(u32::from(number) + self.1)),
            _ => self.0.input(input, emit),
        }
    }

    fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
        self.0.advance(ticks, emit);
    }

    fn view(&self) -> View<'_> {
        self.0.view()
    }
}

#[test]
fn a_variant_s_own_inputs_are_kept_even_after_the_end_and_its_own_events_are_checked() {
    let setup = Setup::new(Rules::guideline(), 1);
    let echo = |higher| Echo(setup.start().unwrap(), higher);
    let mut game = Recorder::new(echo(0), setup.clone());
    game.input(Input::Own(0xff01), &mut |_| {});
    game.wait(u32::MAX);
    let mut resumed =
        Replay::from_bytes(&game.replay().to_bytes()).unwrap().resume_with(echo(0)).unwrap();
    resumed.input(Input::Own(2), &mut |_| {});
    let replay = resumed.replay();
    let inputs = Vec::from_iter(replay.steps().filter(|step| matches!(step, Step::Input(_))));
    assert_eq!(inputs, [0xff01, 2].map(|number| Step::Input(Input::Own(number))));
    assert!(replay.verify_with(echo(0)).is_ok());
    assert!(matches!(replay.verify_with(echo(1)), Err(ReplayError::Diverged { .. })));
}
