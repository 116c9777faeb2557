//! Checks the factories against the sampling rules of `docs/timing.md` and the NES vectors.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;
use tetris_core::Orientation::North;
use tetris_core::factory::{History, Holes, Nes, SevenBag, Uniform};
use tetris_core::rules::RandomizerKind;
use tetris_core::{Engine, Game, PieceFactory, Randomizer};

use crate::support::*;
use crate::vectors::*;

const SEEDS: [u64; 5] = [0, 1, 42, 0x0123_4567_89AB_CDEF, u64::MAX];
const KINDS: [char; 7] = ['I', 'J', 'L', 'O', 'S', 'T', 'Z'];
/// Enough draws to read hundreds of words, and therefore many ChaCha blocks.
const DRAWS: usize = 7000;

struct Stream {
    words: ChaCha8Rng,
    /// The unread bits of a word, with the next one last.
    bits: Vec<bool>,
}

impl Stream {
    fn new(seed: u64, purpose: u8) -> Self {
        let key = [&seed.to_le_bytes()[..], &[purpose], &[0; 23]].concat();
        Self { words: ChaCha8Rng::from_seed(key.try_into().unwrap()), bits: Vec::new() }
    }

    fn below(&mut self, bound: usize) -> usize {
        let needed = bound.next_power_of_two().ilog2() as usize;
        if self.bits.len() < needed {
            let word = self.words.next_u64();
            self.bits = (0..63).rev().map(|bit| word >> bit & 1 != 0).collect();
        }
        let draw = (0..needed).map(|bit| usize::from(self.bits.pop().unwrap()) << bit).sum();
        if draw < bound { draw } else { self.below(bound) }
    }
}

#[test]
fn uniform_is_a_draw_below_seven() {
    for seed in SEEDS {
        let mut stream = Stream::new(seed, 0);
        let expected = String::from_iter((0..DRAWS).map(|_| KINDS[stream.below(7)]));
        assert_eq!(deal(Uniform::new(seed), DRAWS), expected, "seed {seed}");
    }
}

#[test]
fn the_bag_draws_among_the_kinds_that_are_left() {
    for seed in SEEDS {
        let (mut stream, mut expected) = (Stream::new(seed, 0), String::new());
        while expected.len() < DRAWS {
            let mut bag = KINDS.to_vec();
            expected.extend((1..=7).rev().map(|left| bag.remove(stream.below(left))));
        }
        assert_eq!(deal(SevenBag::new(seed), DRAWS), expected, "seed {seed}");
    }
}

#[test]
fn the_history_rolls_four_times_for_a_piece_that_is_not_among_the_last_four() {
    let data = &TGM_DATA["randomizer"];
    let letters =
        |name: &str| Vec::from_iter(list(&data[name]).iter().flat_map(|kind| text(kind).chars()));
    for seed in SEEDS.into_iter().chain(2..30) {
        let (mut stream, mut dealt) = (Stream::new(seed, 0), letters("history"));
        dealt.push(letters("first_piece")[stream.below(4)]);
        while dealt.len() < DRAWS + 4 {
            let mut kind = KINDS[stream.below(7)];
            for _ in 1..number(&data["rolls"]) {
                if dealt[dealt.len() - 4..].contains(&kind) {
                    kind = KINDS[stream.below(7)];
                }
            }
            dealt.push(kind);
        }
        assert_eq!(deal(History::new(seed), DRAWS), String::from_iter(&dealt[4..]), "seed {seed}");
    }
}

#[test]
fn holes_are_drawn_from_their_own_stream_among_the_other_columns() {
    for seed in SEEDS {
        for width in [4, 5, 9, 10, 17, 64] {
            let (mut stream, mut holes) = (Stream::new(seed, 1), Holes::new(seed));
            let mut last = None;
            for _ in 0..DRAWS / 7 {
                let choices = Vec::from_iter((0..width).filter(|&x| Some(x) != last));
                last = Some(choices[stream.below(choices.len())]);
                assert_eq!(Some(holes.next_hole(width)), last, "seed {seed}, width {width}");
            }
        }
    }
}

fn hex(value: &Value) -> u16 {
    u16::from_str_radix(&text(value)[2..], 16).unwrap()
}

fn step(register: u16) -> u16 {
    register >> 1 | ((register >> 1 ^ register >> 9) & 1) << 15
}

#[test]
fn the_nes_register_takes_its_listed_first_steps() {
    let mut console = Nes::new(0);
    assert_eq!(console.register(), hex(&NES_DATA["lfsr"]["power_on"]));
    for expected in list(&NES_DATA["lfsr"]["first_steps"]) {
        console.elapse(1);
        assert_eq!(console.register(), hex(expected));
    }
}

#[test]
fn the_nes_register_first_returns_after_its_period() {
    let (start, period) = (hex(&NES_DATA["lfsr"]["power_on"]), number(&NES_DATA["lfsr"]["period"]));
    let mut register = start;
    for steps in 1..=period {
        let mut console = Nes::from_register(register);
        console.elapse(1);
        register = step(register);
        assert_eq!((console.register(), register == start), (register, steps == period));
    }
}

#[test]
fn many_nes_frames_at_once_equal_single_steps() {
    for frames in (0..30).chain([1000, 32_766, 32_767, 32_768, 100_000]) {
        let mut console = Nes::from_register(0xBEEF);
        console.elapse(frames);
        assert_eq!(console.register(), (0..frames).fold(0xBEEF, |register, _| step(register)));
    }
}

#[test]
fn the_nes_picker_deals_every_listed_sequence() {
    for vector in list(&NES_DATA["sequences"]["vectors"]) {
        let mut console = Nes::from_register(hex(&vector["seed"]));
        let mut pieces = String::new();
        for _ in 0..32 {
            pieces += &deal(&mut console, 1);
            console.elapse(number(&vector["steps_after_each_pick"]));
        }
        assert_eq!(pieces, text(&vector["pieces"]), "{vector}");
        assert_eq!(console.register(), hex(&vector["final_lfsr"]), "{vector}");
    }
}

#[test]
fn the_nes_picker_follows_its_procedure_past_the_wrap_of_its_counter() {
    let (order, ids) = (list(&NES_DATA["picker"]["order"]), numbers(&NES_DATA["picker"]["ids"]));
    let (mut register, mut previous) = (0x1234, 0);
    let mut console = Nes::from_register(register);
    for counter in 1..1000 {
        let mut index = (usize::from(register >> 8) + counter) % 8;
        if index == 7 || ids[index] == previous {
            register = step(register);
            index = (usize::from(register >> 8) % 8 + previous as usize) % 7;
        }
        previous = ids[index];
        assert_eq!(deal(&mut console, 1), text(&order[index]), "pick {counter}");
        console.elapse(1);
        register = step(register);
    }
}

#[test]
fn a_seed_chooses_a_place_on_the_cycle_of_the_nes_register() {
    for seed in SEEDS {
        let steps = seed % 32_767 * 20_251 % 32_767;
        assert_eq!(
            Nes::new(seed).register(),
            (0..steps).fold(0x8988, |register, _| step(register))
        );
    }
}

#[test]
fn a_nes_game_picks_twice_at_the_start_and_then_as_each_piece_enters() {
    for idle in 0..40 {
        let mut console = Nes::from_register(0x8988);
        let mut engine = Engine::new(NES.clone(), 0).unwrap();
        let first = console.next_piece().unwrap();
        console.elapse(1);
        assert_eq!(engine.view().piece().unwrap().kind(), first);
        assert_eq!(engine.view().previews().next(), console.next_piece());

        engine.wait(idle);
        engine.place(NES.shape(first, North).at(0, 0).into()).unwrap();
        engine.wait_for_piece();
        console.elapse(idle + 10);
        assert_eq!(engine.view().previews().next(), console.next_piece(), "after {idle} frames");
    }
}

#[test]
fn every_seed_repeats_and_zero_is_a_seed_like_any_other() {
    for (name, rules) in presets() {
        for seed in SEEDS {
            assert_eq!(first_pieces(&rules, seed), first_pieces(&rules, seed), "{name} {seed}");
        }
        assert_ne!(first_pieces(&rules, 0), first_pieces(&rules, 1), "{name}");
    }
}

#[test]
fn a_game_deals_from_its_factory_whatever_the_number_of_previews() {
    let bag = deal(SevenBag::new(7), 14);
    for (rules, expected) in
        [(GUIDELINE, &bag), (SRS_PLUS, &bag), (TGM, &deal(History::new(7), 14))]
    {
        for previews in 0..=8 {
            let rules = changed(rules, |rules| rules.previews = previews);
            assert_eq!(&first_pieces(&rules, 7), expected, "{previews} previews");
        }
    }
}

#[test]
fn the_first_pieces_of_seeds_0_and_1_never_change() {
    let pinned = [
        (RandomizerKind::Uniform, 0, "ZIIIZOTSSILIIJOTTTTIZTITJLLI"),
        (RandomizerKind::Uniform, 1, "JOTLLISZSSSLLJTZIZZSLILTZTTO"),
        (RandomizerKind::SevenBag, 0, "ZIJLOTSZOJLTISSOJILTZJSITZLO"),
        (RandomizerKind::SevenBag, 1, "JSOTZLIJIOSZLTLJZSTOIITOJLZS"),
        (RandomizerKind::History, 0, "LJISZOJTILZTIJLSZITLOOSTZOIS"),
        (RandomizerKind::History, 1, "TOTSZJITTSLJZITOJZLITSLJSZIO"),
        (RandomizerKind::Nes, 0, "ZIILISJSLIILISSTJZOSLISTJZOS"),
        (RandomizerKind::Nes, 1, "JZOSLIJSLIIZOTJZOSLILTISLIOZ"),
    ];
    for (dealing, seed, pieces) in pinned {
        assert_eq!(deal(Randomizer::new(dealing, seed), 28), pieces, "{dealing:?} {seed}");
    }
}

#[test]
fn the_first_holes_of_seeds_0_and_1_never_change() {
    for (seed, columns) in
        [(0, "5757826085093917613293438925"), (1, "4895494938439157596416131212")]
    {
        let mut holes = Holes::new(seed);
        assert_eq!(String::from_iter((0..28).map(|_| holes.next_hole(10).to_string())), columns);
    }
}

#[test]
fn a_hole_with_no_choice_of_column_is_the_first() {
    let mut holes = Holes::new(1);
    assert_eq!([1, 1, 0, 1].map(|width| holes.next_hole(width)), [0; 4]);
}
