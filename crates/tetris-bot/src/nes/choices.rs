//! The placements of one piece, each with its value for every preview.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x8};
use tetris_core::{Board, Kind, Piece, Standard};
use tetris_search::simd::{BoardLanes, LANES};

use super::reach::for_each_lock;
use super::stage::Stage;
use crate::network::{BOARD_SIZE, Inputs, InputsOfLanes, Network, Outputs, Shapes10};

/// What an output of 1 is worth, in points.
pub const OUTPUT_WORTH: i32 = OUTPUT_SCALE * Network::OUTPUT_ONE;
const OUTPUT_SCALE: i32 = 24;

/// A board between two pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// Bit `y` is row `y`.
    pub columns: [u32; 10],
    /// How far the game has come.
    pub stage: Stage,
}

/// One placement.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// What it leaves.
    pub after: State,
    /// A bit for each steering that keeps it in reach once the preview is seen. If there is none, the
    /// piece locks before then.
    pub(super) steerings: u64,
    /// For each preview, the points above par from this placement to the end of the game.
    pub values: Outputs,
    /// The part of those that the placement itself earns.
    pub(super) points: i32,
}

/// Where to move a piece during the reaction time, while its preview is still unseen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// Keep the choices with this bit in reach.
    Towards(u32),
    /// Play the choice with this index.
    Lock(usize),
}

/// How likely each preview is, in any unit.
pub type Odds = [i32; 7];

/// The odds of the NES, which seldom repeats a piece.
pub fn odds_after(kind: Kind) -> Odds {
    Kind::ALL.map(|next| if next == kind { 2 } else { 9 })
}

/// The mean of the values for each preview.
pub(super) fn average(values: &Outputs, odds: Odds) -> i32 {
    (weighted_sum(values, odds) / i64::from(odds.iter().sum::<i32>())) as i32
}

#[inline]
fn weighted_sum(values: &Outputs, odds: Odds) -> i64 {
    values.iter().zip(odds).map(|(&value, odds)| i64::from(value) * i64::from(odds)).sum()
}

impl Choice {
    /// A choice whose `values` are still to be estimated.
    #[inline(always)]
    pub(super) fn new(before: &State, piece: Piece, steerings: u64) -> Self {
        let mut columns = before.columns;
        for (column, cells) in columns[piece.x().into()..].iter_mut().zip(piece.shape().columns()) {
            // Cells above the top vanish.
            *column |= u32::from(cells).unbounded_shl(piece.y().into()) & ((1 << BOARD_SIZE.1) - 1);
        }
        let mut full = columns.iter().fold(!0, |full, column| full & column);
        let (stage, points) = match full.count_ones().min(4) {
            0 => (before.stage, 0),
            lines => before.stage.after_clear(lines),
        };
        while full != 0 {
            let below = (1 << full.ilog2()) - 1;
            columns = columns.map(|column| column & below | column >> 1 & !below);
            full &= below;
        }
        Self { after: State { columns, stage }, steerings, values: [0; _], points }
    }

    /// Whether this choice can still be played after `steering`. `index` is its own.
    fn follows(&self, index: usize, steering: Steering) -> bool {
        match steering {
            Steering::Towards(bit) => self.steerings >> bit & 1 != 0,
            Steering::Lock(chosen) => chosen == index,
        }
    }
}

/// A network at work on the choices of one piece after another.
pub struct Chooser {
    level: Level,
    boards: BoardLanes,
    inputs: InputsOfLanes,
}

impl Default for Chooser {
    fn default() -> Self {
        let empty = Board::<Standard>::new(BOARD_SIZE.0, BOARD_SIZE.1).expect("the usual size");
        Self {
            level: Level::new(),
            boards: BoardLanes::of(&[empty], BOARD_SIZE.0, 0),
            inputs: InputsOfLanes::new(),
        }
    }
}

impl Chooser {
    /// The placements of a piece that is about to spawn, for a player with the 12 taps a second and
    /// the 21 frames to react that the network was trained for.
    pub fn choices(&mut self, network: &Network, state: &State, kind: Kind) -> Vec<Choice> {
        let (mut choices, speed) =
            (Vec::with_capacity(40), (state.stage.ticks_a_row(), state.stage.raised));
        let mut add = |piece, steerings| choices.push(Choice::new(state, piece, steerings));
        dispatch!(self.level, _simd => for_each_lock(&state.columns, kind, speed, &mut add));
        self.estimate(network, &mut choices);
        choices
    }

    /// Sets the choices' values to the network's estimates.
    pub(super) fn estimate(&mut self, network: &Network, choices: &mut [Choice]) {
        for batch in choices.chunks_mut(LANES) {
            self.describe(batch.iter().map(|choice| &choice.after));
            dispatch!(self.level, simd => {
                for (lane, choice) in batch.iter_mut().enumerate() {
                    let outputs = i32x8::simd_from(simd, network.outputs(simd, &self.inputs, lane));
                    choice.values = (outputs * OUTPUT_SCALE + choice.points).to_array();
                }
            });
        }
    }

    /// The network's inputs for a state.
    pub fn inputs(&mut self, state: &State) -> Inputs {
        self.describe([state].into_iter());
        self.inputs.of_lane(0)
    }

    fn describe<'a>(&mut self, states: impl Iterator<Item = &'a State>) {
        let mut stages = [[0; LANES]; 3];
        for (lane, State { columns, stage }) in states.enumerate() {
            for (words, &column) in self.boards.columns.iter_mut().zip(columns) {
                words[lane] = column;
            }
            (stages[0][lane], stages[1][lane], stages[2][lane]) =
                (stage.lines, stage.speed() as u32, stage.raised);
            self.boards.count = lane + 1;
        }
        self.write_inputs(&stages);
    }

    #[inline(never)]
    fn write_inputs(&mut self, stages: &[[u32; LANES]; 3]) {
        dispatch!(self.level, simd => self.write_inputs_with(simd, stages));
    }

    #[inline(always)]
    fn write_inputs_with<S: Simd>(&mut self, simd: S, [lines, speeds, raised]: &[[u32; LANES]; 3]) {
        let (mut shapes, inputs) = (Shapes10::new(simd, BOARD_SIZE.0.into()), &mut self.inputs);
        for first in (0..self.boards.count).step_by(S::u32s::LEN) {
            let lanes = first..first + S::u32s::LEN;
            let lines = S::u32s::from_slice(simd, &lines[lanes.clone()]);
            let speed = S::u32s::from_slice(simd, &speeds[lanes.clone()]);
            let raised = S::u32s::from_slice(simd, &raised[lanes]);
            let [_, centre_height] = shapes.load(simd, &self.boards.columns, first);
            let shadows = &shapes.shadows;
            // A piece must pass over these columns to reach the left wall, and these for the right.
            let left = (shadows[2] | shadows[3]).count_ones();
            let right = (shadows[8] | shadows[9]).count_ones();
            inputs.start(simd, first, &shapes, raised);
            inputs.add(simd, [(lines >> 4, 14)]);
            inputs.add(simd, [((lines + 2) >> 2, 58)]);
            // In the last lines, each one changes what is worth risking.
            inputs.add(simd, [(lines.saturating_sub(shapes.zero + 200), 30)]);
            for height in [left, centre_height, right] {
                inputs.add(simd, [(speed, 2), (height + raised, 18)]);
            }
        }
    }

    /// The steering with the best value on average over the previews, and that value. `None` if there
    /// is no choice.
    pub fn best_steering(&self, choices: &[Choice], odds: Odds) -> Option<(Steering, i32)> {
        let (mut best_after, mut used) = ([[i32::MIN; Network::OUTPUTS]; 64], 0);
        dispatch!(self.level, simd => {
            for choice in choices {
                let (values, mut steerings) = (i32x8::simd_from(simd, choice.values), choice.steerings);
                used |= steerings;
                while steerings != 0 {
                    let best = &mut best_after[steerings.trailing_zeros() as usize % 64];
                    *best = values.max(i32x8::simd_from(simd, *best)).to_array();
                    steerings &= steerings - 1;
                }
            }
        });
        let steered = (0..64)
            .filter(|bit| used >> bit & 1 != 0)
            .map(|bit| (Steering::Towards(bit), weighted_sum(&best_after[bit as usize], odds)));
        let locked = choices.iter().enumerate().filter(|(_, choice)| choice.steerings == 0);
        let locked = locked
            .map(|(index, choice)| (Steering::Lock(index), weighted_sum(&choice.values, odds)));
        let (steering, sum) = steered.chain(locked).min_by_key(|&(_, sum)| -sum)?;
        Some((steering, (sum / i64::from(odds.iter().sum::<i32>())) as i32))
    }
}

/// The index of the best choice after `steering`, once `preview` is seen.
pub fn best_choice(choices: &[Choice], steering: Steering, preview: Kind) -> Option<usize> {
    let in_reach =
        choices.iter().enumerate().filter(|(index, choice)| choice.follows(*index, steering));
    in_reach.min_by_key(|(_, choice)| -choice.values[preview as usize]).map(|(index, _)| index)
}

impl std::fmt::Debug for Chooser {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Chooser").finish_non_exhaustive()
    }
}
