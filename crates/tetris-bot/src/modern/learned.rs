//! Values boards for versus with a network, which is slower than the weighted sum but judges better.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use tetris_core::rotation::Spins;
use tetris_core::{Kind, Rules, Streak};
use tetris_search::simd::{BoardLanes, LANES};

use super::evaluate::BoardValue;
use super::outlook::Outlook;
use super::weights::ROW;
use crate::network::{BOARD_SIZE, InputsOfLanes, Network, Outputs, Shapes10};

/// A board that the network values counts as this many nodes, because it takes about as long.
pub(super) const NODES_FOR_A_BOARD: u32 = 4;

/// The output that says what the board loses, on average, to the garbage that may rise unannounced
/// after one lock. It is negative unless garbage would help.
pub const RISK: usize = 7;
/// What an output of 1 is worth, in the units of [`ROW`].
pub const OUTPUT_WORTH: i32 = OUTPUT_SCALE * Network::OUTPUT_ONE;
const OUTPUT_SCALE: i32 = 2 * ROW / 1000;

/// Whether these rules are near enough to those that the network learned under. It builds for long
/// combos, so those must pay.
pub(super) fn knows(rules: &Rules) -> bool {
    (rules.width, rules.height) == BOARD_SIZE
        && rules.hold
        && rules.spins != Spins::None
        && rules.has_srs_shapes()
        && rules.attack.combos.rows(8) >= 3
}

/// What the network is told of each lane besides its board.
pub(crate) struct Circumstances {
    reserve: Option<Kind>,
    outlook: Outlook,
    combos: [u32; LANES],
    back_to_back: [u32; LANES],
    threats: [u32; LANES],
}

impl Circumstances {
    pub fn new(reserve: Option<Kind>, outlook: Outlook) -> Self {
        Self { reserve, outlook, combos: [0; _], back_to_back: [0; _], threats: [0; _] }
    }

    /// `threat` is the rows of garbage that are certain to come, but are not on the board.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, streak: Streak, threat: u32) {
        self.combos[lane] = streak.clears_in_a_row().into();
        (self.back_to_back[lane], self.threats[lane]) = (streak.back_to_back().into(), threat);
    }
}

/// A network at work on batches of boards.
pub(crate) struct Learned<'a> {
    network: &'a Network,
    level: Level,
    pub inputs: InputsOfLanes,
    pub outputs: [Outputs; LANES],
}

impl<'a> Learned<'a> {
    pub fn new(network: &'a Network, level: Level) -> Self {
        Self { network, level, inputs: InputsOfLanes::new(), outputs: [[0; _]; _] }
    }

    /// Evaluates each board into the matching element of `values`. The boards must have no full row.
    #[inline(never)]
    pub fn evaluate(
        &mut self,
        boards: &BoardLanes,
        circumstances: &Circumstances,
        values: &mut [BoardValue; LANES],
    ) {
        describe(self.level, boards, circumstances, &mut self.inputs, values);
        dispatch!(self.level, simd => {
            for lane in 0..boards.count {
                self.outputs[lane] = self.network.outputs(simd, &self.inputs, lane);
            }
        });
        let next = circumstances.outlook.next;
        let share = (OUTPUT_SCALE << 8) / next.iter().sum::<i32>();
        for (value, outputs) in values.iter_mut().zip(&self.outputs[..boards.count]) {
            let sum: i32 = next.iter().zip(outputs).map(|(count, output)| count * output).sum();
            value.shape = ((i64::from(sum) * i64::from(share)) >> 8) as i32;
            value.risk = outputs[RISK] * OUTPUT_SCALE;
        }
    }
}

/// Writes the inputs of each board, and its heights.
#[inline(never)]
pub(super) fn describe(
    level: Level,
    boards: &BoardLanes,
    circumstances: &Circumstances,
    inputs: &mut InputsOfLanes,
    values: &mut [BoardValue; LANES],
) {
    dispatch!(level, simd => describe_by_vectors(simd, boards, circumstances, inputs, values));
}

#[inline(always)]
fn describe_by_vectors<S: Simd>(
    simd: S,
    boards: &BoardLanes,
    circumstances: &Circumstances,
    inputs: &mut InputsOfLanes,
    values: &mut [BoardValue; LANES],
) {
    let Circumstances { reserve, outlook, combos, back_to_back, threats } = circumstances;
    let mut shapes = Shapes10::new(simd, BOARD_SIZE.0.into());
    for first in (0..boards.count).step_by(S::u32s::LEN) {
        let lanes = first..first + S::u32s::LEN;
        let ([height, centre_height], zero) =
            (shapes.load(simd, &boards.columns, first), shapes.zero);
        for (lane, value) in values[lanes.clone()].iter_mut().enumerate() {
            (value.height, value.centre_height) = (height[lane] as u8, centre_height[lane] as u8);
        }
        let threat = S::u32s::from_slice(simd, &threats[lanes.clone()]);
        let combo = S::u32s::from_slice(simd, &combos[lanes.clone()]);
        let back_to_back = S::u32s::from_slice(simd, &back_to_back[lanes]);
        let wait = |kind, wait: u8| if *reserve == Some(kind) { 0 } else { 1 + u32::from(wait) };
        let (wait_for_t, wait_for_i) =
            (wait(Kind::T, outlook.wait_for_t), wait(Kind::I, outlook.wait_for_i));

        let [slot, second_slot] = shapes.play_slots();
        let ready_rows = inputs.start(simd, first, &shapes, threat);
        inputs.add(simd, [(slot, 4), (zero + wait_for_t, 9)]);
        inputs.add(simd, [(slot, 4), (second_slot, 4)]);
        inputs.add(simd, [(ready_rows, 4), (zero + wait_for_i, 8)]);
        inputs.add(simd, [(combo, 9), (back_to_back, 1)]);
        inputs.add(simd, [(zero + reserve.map_or(7, |kind| kind as u32), 7)]);
        inputs.add(simd, [(threat, 12)]);
        inputs.add(simd, [(height + threat, 24)]);
        inputs.add(simd, [(centre_height + threat, 22)]);
    }
}
