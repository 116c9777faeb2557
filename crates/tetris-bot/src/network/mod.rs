//! A small neural network that values a board of 10 by 20. Its arithmetic is all in integers, so it
//! gives the same values on any machine.

mod inputs;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};

pub use self::inputs::Inputs;
pub(crate) use self::inputs::{InputsOfLanes, Shapes10};

/// The boards that the networks know.
pub(crate) const BOARD_SIZE: (u8, u8) = (10, 20);

/// See [`Network::to_bytes`].
const STORED_OFFSET: i16 = 128;

/// The weights come in rows, as long as the first layer is wide.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; Network::FIRST]);

/// A network with two hidden layers, both rectified. Each input is on or off, and few are on, so the
/// first layer only adds up the rows of weights of those that are.
///
/// The weights are stored in this order, where "by pairs" means that the weights from units 0 and 1
/// to each next unit in turn come first, then those from units 2 and 3, and so on:
///
/// | Weights | Order |
/// |---|---|
/// | First layer to second | By pairs |
/// | Second layer to outputs | By pairs |
/// | Biases | The second layer's, the outputs', and zeros to fill a row |
/// | Inputs to first layer | A row for each input |
#[derive(Clone)]
pub struct Network {
    rows: Vec<Row>,
}

/// A network's outputs, where [`Network::OUTPUT_ONE`] stands for 1.
pub type Outputs = [i32; Network::OUTPUTS];

impl Network {
    /// The units of the first hidden layer.
    pub const FIRST: usize = 64;
    /// The units of the second.
    pub const SECOND: usize = 32;
    /// The outputs. The first seven are the board's value if the next piece is each of `Kind::ALL`.
    pub const OUTPUTS: usize = 8;
    /// A weight or a hidden unit of 1.
    pub const ONE: i32 = 1 << Self::FRACTION_BITS;
    /// An output of 1.
    pub const OUTPUT_ONE: i32 = 4 * Self::ONE;
    /// Where the weights from the second layer start.
    pub const SECOND_AT: usize = Self::FIRST * Self::SECOND;
    /// Where the biases start.
    pub const BIASES_AT: usize = Self::SECOND_AT + Self::SECOND * Self::OUTPUTS;
    /// Where the weights from the inputs start.
    pub const INPUTS_AT: usize = Self::BIASES_AT + Self::FIRST;

    const FRACTION_BITS: u32 = 10;

    /// A network for this many inputs, with every weight 0.
    pub fn zero(inputs: usize) -> Self {
        Self { rows: vec![Row([0; _]); Self::INPUTS_AT / Self::FIRST + inputs] }
    }

    /// How many inputs it has.
    pub fn input_count(&self) -> usize {
        self.rows.len().saturating_sub(Self::INPUTS_AT / Self::FIRST)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (low, high) = bytes.split_at(bytes.len() / 2);
        let weight = |(&low, &high)| i16::from_le_bytes([low, high]).wrapping_sub(STORED_OFFSET);
        let weights = Vec::from_iter(low.iter().zip(high).map(weight));
        Self { rows: weights.as_chunks().0.iter().copied().map(Row).collect() }
    }

    /// The low byte of each weight plus 128, and then each high byte. Most high bytes are then 0,
    /// which makes the web game's compressed download smaller.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().flat_map(|row| row.0);
        let stored = weights.map(|weight| weight.wrapping_add(STORED_OFFSET).to_le_bytes());
        stored.clone().map(|[low, _]| low).chain(stored.map(|[_, high]| high)).collect()
    }

    /// The weights, a row at a time.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [i16; Self::FIRST]> {
        self.rows.iter_mut().map(|row| &mut row.0)
    }

    /// The outputs for one lane of `inputs`.
    #[inline(always)]
    pub(crate) fn outputs<S: Simd>(&self, simd: S, inputs: &InputsOfLanes, lane: usize) -> Outputs {
        let (later, from_inputs) = self.rows.split_at(Self::INPUTS_AT / Self::FIRST);
        let (from_first, later) = later.split_at(Self::SECOND_AT / Self::FIRST);
        let (from_second, biases) = later.split_at(later.len() - 1);
        let zero = i16x16::splat(simd, 0);

        let mut first = [zero; 4];
        for group in inputs.groups() {
            let row = &from_inputs[group[lane % group.len()] as usize];
            for (part, sum) in first.iter_mut().enumerate() {
                *sum += row.part(simd, part);
            }
        }

        let ((a, b), (c, d)) = (biases[0].part(simd, 0).widen(), biases[0].part(simd, 1).widen());
        let mut second = [a, b, c, d];
        for sum in &mut second {
            *sum <<= Self::FRACTION_BITS;
        }
        for (units, rows) in first.iter().zip(from_first.chunks_exact(8)) {
            let pairs: i32x8<S> = units.max(zero).bitcast();
            for (pair, row) in pairs.to_array().into_iter().zip(rows) {
                let pair: i16x16<S> = i32x8::splat(simd, pair).bitcast();
                for (part, sum) in second.iter_mut().enumerate() {
                    *sum += pair.pairwise_dot_product(row.part(simd, part));
                }
            }
        }

        let mut outputs = biases[0].part(simd, 2).widen().0 << Self::FRACTION_BITS;
        for (sums, rows) in second.chunks_exact(2).zip(from_second.chunks_exact(2)) {
            let units =
                (sums[0] >> Self::FRACTION_BITS).saturating_narrow(sums[1] >> Self::FRACTION_BITS);
            let pairs: i32x8<S> = units.max(zero).bitcast();
            for (at, pair) in pairs.to_array().into_iter().enumerate() {
                let pair: i16x16<S> = i32x8::splat(simd, pair).bitcast();
                outputs += pair.pairwise_dot_product(rows[at / 4].part(simd, at % 4));
            }
        }
        (outputs >> (Self::FRACTION_BITS - 2)).to_array()
    }
}

impl Row {
    #[inline(always)]
    fn part<S: Simd>(&self, simd: S, part: usize) -> i16x16<S> {
        i16x16::from_slice(simd, &self.0[16 * part..][..16])
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
