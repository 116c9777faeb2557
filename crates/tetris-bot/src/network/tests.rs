use fearless_simd::dispatch;
use proptest::collection::vec;
use proptest::prelude::*;
use tetris_core::{Board, Standard};
use tetris_search::simd::{BoardLanes, levels};

use super::*;
use crate::weights::{NES, VERSUS};

/// The inputs that describe a board alone, and the versus network's outputs for only those.
fn judged(board: &Board<Standard>) -> (Inputs, Outputs) {
    #[inline(always)]
    fn with<S: Simd>(simd: S, boards: &BoardLanes) -> (Inputs, Outputs) {
        let (mut shapes, mut inputs) = (Shapes10::new(simd, 10), InputsOfLanes::new());
        shapes.load(simd, &boards.columns, 0);
        inputs.start(simd, 0, &shapes, shapes.zero);
        (inputs.of_lane(1), VERSUS.outputs(simd, &inputs, 1))
    }
    let boards = BoardLanes::of(&[board.clone(), board.clone()], 10, 0);
    let all = Vec::from_iter(
        levels().into_iter().map(|level| dispatch!(level, simd => with(simd, &boards))),
    );
    assert!(
        all.iter().all(|(inputs, outputs)| (inputs.on(), *outputs) == (all[0].0.on(), all[0].1))
    );
    all[0].clone()
}

/// The outputs by the layout that [`Network`] documents, one multiplication at a time.
fn plain_outputs(network: &Network, inputs: &Inputs) -> Outputs {
    let weights = Vec::from_iter(network.rows.iter().flat_map(|row| row.0).map(i32::from));
    let layer = |units: &[i32], at: usize, biases_at: usize, width: usize| {
        let weight =
            |from: usize, to: usize| weights[at + from / 2 * 2 * width + 2 * to + from % 2];
        let sum =
            |to| (0..units.len()).map(|from| units[from].max(0) * weight(from, to)).sum::<i32>();
        Vec::from_iter((0..width).map(|to| sum(to) + weights[biases_at + to] * Network::ONE))
    };
    let row = |input: &u16| &weights[Network::INPUTS_AT + Network::FIRST * usize::from(*input)..];
    let first = Vec::from_iter(
        (0..Network::FIRST).map(|unit| inputs.on().iter().map(|input| row(input)[unit]).sum()),
    );
    let second = layer(&first, 0, Network::BIASES_AT, Network::SECOND);
    let second = Vec::from_iter(second.iter().map(|sum| sum.div_euclid(Network::ONE)));
    let outputs =
        layer(&second, Network::SECOND_AT, Network::BIASES_AT + Network::SECOND, Network::OUTPUTS);
    std::array::from_fn(|at| {
        outputs[at].div_euclid(Network::ONE * Network::ONE / Network::OUTPUT_ONE)
    })
}

proptest! {
    #[test]
    fn inputs_and_outputs_are_those_of_a_plain_count_on_every_instruction_set(rows in vec(any::<[u16; 2]>(), 0..24)) {
        let mut board = Board::<Standard>::new(10, 20).unwrap();
        for (y, [a, b]) in (0..).zip(rows) {
            (0..10).for_each(|x| board.set(x, y, if y < 6 { a | b } else { a & b } >> x & 1 != 0));
        }
        board.clear_full_rows();
        let (inputs, outputs) = judged(&board);
        prop_assert_eq!(outputs, plain_outputs(&VERSUS, &inputs));

        // On an empty board, a measure is known, so the difference gives this board's.
        let empty = judged(&Board::new(10, 20).unwrap()).0;
        let above_empty = |group: usize| i32::from(inputs.on()[group]) - i32::from(empty.on()[group]);
        let height = |x: i32| if (0..10).contains(&x) { i32::from(board.column_height(x as u8)) } else { 99 };
        let is_hole = |x: i32, y: i32| y >= 0 && y < height(x) && !board.is_filled(x as u8, y as u8);
        for x in 0..10 {
            let hole = (0..32).rfind(|&y| is_hole(x, y)).map_or(0, |y| {
                let depth = (0..3).take_while(|down| is_hole(x, y - down)).count() as i32;
                let is_open = |columns| [-1, 1].iter().any(|side| (1..=columns).all(|step| height(x + side * step) <= y));
                ((height(x) - y - 1).min(4) - 1) * 9 + (depth - 1) * 3 + i32::from(is_open(1)) + i32::from(is_open(2)) + 1
            });
            prop_assert_eq!([0, 1].map(|at| above_empty(2 * x as usize + at)), [height(x).min(20), hole], "{}", board);
        }
        let step = |x| (height(x + 1) - height(x)).clamp(-4, 4);
        for x in 0..8 {
            prop_assert_eq!(above_empty(20 + x as usize), 9 * step(x) + step(x + 1));
        }
        for row in 0..5 {
            let y = (0..10).map(height).min().unwrap() + row;
            let gaps = (10 - board.row(y as u8).count_ones() as i32).min(8);
            let found = above_empty(inputs.on().len() - 5 + row as usize);
            prop_assert_eq!(found, 2 * (gaps - 8) + i32::from((0..10).any(|x| is_hole(x, y))));
        }
    }
}

#[test]
fn the_shipped_networks_fit_their_inputs_and_take_under_500_kb() {
    use crate::tuning::{nes, versus};

    let state = nes::State { columns: [0; 10], stage: nes::Stage::after_lines(0) };
    let nes_inputs = nes::Chooser::default().inputs(&state).count();
    let versus_inputs =
        versus::Practice::new(tetris_core::Rules::guideline()).unwrap().input_count();
    let files =
        [include_bytes!("../weights/nes.bin").as_slice(), include_bytes!("../weights/versus.bin")];
    assert_eq!([NES.to_bytes(), VERSUS.to_bytes()], files);
    assert_eq!(
        [nes_inputs, versus_inputs].map(|inputs| Network::zero(inputs).to_bytes().len()),
        files.map(<[u8]>::len)
    );
    // The tables take under 10 KB as text.
    assert!(files.concat().len() < 490_000);
}
