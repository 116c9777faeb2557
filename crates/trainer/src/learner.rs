//! Fits a network to examples by gradient descent, with Adam.
//!
//! The arithmetic is only adding, multiplying, dividing and square roots, in a fixed order. Those are
//! exact in IEEE 754, so a seed gives the same network on any machine.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use tetris_bot::tuning::{Inputs, Network};

const FIRST: usize = Network::FIRST;
const SECOND: usize = Network::SECOND;
const OUTPUTS: usize = Network::OUTPUTS;

const BATCH: usize = 512;
/// A weight beyond this could overflow the network's integers.
const LARGEST_WEIGHT: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Lessons {
    /// How many of the latest examples the batches are drawn from.
    pub memory: usize,
    /// How many times each example is learned from, on average.
    pub repeats: usize,
    pub highest_rate: f32,
}

/// What a network should say of one board.
pub struct Example {
    pub inputs: Inputs,
    pub targets: [f32; OUTPUTS],
    /// How much each output's error counts. It is 0 where there is no target.
    pub importance: [f32; OUTPUTS],
}

impl Example {
    pub fn new(inputs: Inputs) -> Self {
        Self { inputs, targets: [0.0; _], importance: [0.0; _] }
    }

    pub fn with(mut self, output: usize, target: f32, importance: f32) -> Self {
        (self.targets[output], self.importance[output]) = (target, importance);
        self
    }
}

/// The layers of a network in floating point, with a row of weights for each unit that they start at.
#[derive(Clone)]
struct Layers(Vec<f32>);

struct Parts<'a> {
    from_first: &'a mut [[f32; SECOND]],
    from_second: &'a mut [[f32; OUTPUTS]],
    second_biases: &'a mut [f32],
    output_biases: &'a mut [f32],
    from_inputs: &'a mut [[f32; FIRST]],
}

impl Layers {
    #[inline(always)]
    fn parts(&mut self) -> Parts<'_> {
        let (later, from_inputs) = self.0.split_at_mut(Network::INPUTS_AT);
        let (later, biases) = later.split_at_mut(Network::BIASES_AT);
        let (from_first, from_second) = later.split_at_mut(Network::SECOND_AT);
        let (second_biases, output_biases) = biases.split_at_mut(SECOND);
        Parts {
            from_first: from_first.as_chunks_mut().0,
            from_second: from_second.as_chunks_mut().0,
            second_biases,
            output_biases: &mut output_biases[..OUTPUTS],
            from_inputs: from_inputs.as_chunks_mut().0,
        }
    }
}

pub struct Learner {
    /// The weights as the bot uses them. It is brought up to date after each batch.
    pub network: Network,
    weights: Layers,
    gradient: Layers,
    /// Adam's state: for each weight, running means of its gradient and of that gradient's square.
    moments: [Vec<f32>; 2],
    memory: VecDeque<Example>,
    lessons: Lessons,
    /// How many draws the examples so far have earned.
    owed: usize,
}

impl Learner {
    pub fn new(inputs: usize, lessons: Lessons, random: &mut ChaCha8Rng) -> Self {
        let zeros = vec![0.0; Network::INPUTS_AT + FIRST * inputs];
        let spread = |at| match at {
            ..Network::SECOND_AT => 0.25,
            Network::SECOND_AT..Network::BIASES_AT => 0.05,
            Network::BIASES_AT..Network::INPUTS_AT => 0.0,
            _ => 0.03,
        };
        let weights = (0..zeros.len()).map(|at| spread(at) * random.random_range(-1.0..1.0f32));
        Self {
            network: Network::zero(inputs),
            weights: Layers(weights.collect()),
            gradient: Layers(zeros.clone()),
            moments: [zeros.clone(), zeros],
            memory: VecDeque::new(),
            lessons,
            owed: 0,
        }
    }

    /// Remembers an example, and learns from a batch if one is due. `done` is the share of the run
    /// that is over: the rate of learning warms up quickly, and then falls to nearly nothing.
    pub fn learn(&mut self, example: Example, done: f32, random: &mut ChaCha8Rng) {
        if self.memory.len() == self.lessons.memory {
            self.memory.pop_front();
        }
        self.memory.push_back(example);
        self.owed += self.lessons.repeats;
        if self.owed >= BATCH {
            self.owed -= BATCH;
            dispatch!(Level::new(), _simd => {
                let (weights, mut gradient) = (self.weights.parts(), self.gradient.parts());
                for _ in 0..BATCH {
                    let example = &self.memory[random.random_range(0..self.memory.len() as u32) as usize];
                    add_gradient(&weights, example, &mut gradient);
                }
                self.descend(self.lessons.highest_rate * (done * 200.0).min(1.0) * (1.01 - done));
                self.update_network();
            });
        }
    }

    #[inline(always)]
    fn descend(&mut self, rate: f32) {
        // This keeps the means of an input that is never on away from subnormal numbers, which are slow.
        const FLOOR: f32 = 1e-12;
        let [means, squares] = &mut self.moments;
        let moments = means.iter_mut().zip(squares);
        for ((weight, gradient), (mean, square)) in
            self.weights.0.iter_mut().zip(&mut self.gradient.0).zip(moments)
        {
            let slope = std::mem::take(gradient) + FLOOR;
            *mean += (slope - *mean) * 0.1;
            *square += (slope * slope - *square) * 0.002;
            *weight = (*weight - rate * *mean / (square.sqrt() + 0.03))
                .clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }

    #[inline(always)]
    fn update_network(&mut self) {
        // Adding this leaves the nearest whole number in the low bits, which is quicker than a cast.
        const ROUNDER: f32 = 12_582_912.0;
        let whole = |weight: f32| (weight * Network::ONE as f32 + ROUNDER).to_bits() as i16;
        let mut later = self.weights.0[..Network::INPUTS_AT].to_vec();
        by_pairs::<SECOND>(&mut later[..Network::SECOND_AT]);
        by_pairs::<OUTPUTS>(&mut later[Network::SECOND_AT..Network::BIASES_AT]);
        let rows = later
            .as_chunks::<FIRST>()
            .0
            .iter()
            .chain(self.weights.0[Network::INPUTS_AT..].as_chunks().0);
        for (row, weights) in self.network.rows_mut().zip(rows) {
            for (stored, &weight) in row.iter_mut().zip(weights) {
                *stored = whole(weight);
            }
        }
    }
}

/// Interleaves each two rows of `WIDTH` weights, as [`Network`] stores them.
fn by_pairs<const WIDTH: usize>(weights: &mut [f32]) {
    for two_rows in weights.chunks_exact_mut(2 * WIDTH) {
        let rows: [[f32; WIDTH]; 2] =
            std::array::from_fn(|row| std::array::from_fn(|at| two_rows[row * WIDTH + at]));
        for (at, weight) in two_rows.iter_mut().enumerate() {
            *weight = rows[at % 2][at / 2];
        }
    }
}

/// Adds the gradient of one example's squared error to `gradient`.
#[inline(always)]
fn add_gradient(weights: &Parts<'_>, example: &Example, gradient: &mut Parts<'_>) {
    let mut first = [0.0; FIRST];
    for &input in example.inputs.on() {
        add_times(&mut first, &weights.from_inputs[usize::from(input)], 1.0);
    }
    // Most units are off, and pass nothing forwards or back.
    let (mut active, mut count) = ([0; FIRST], 0);
    for (unit, &sum) in first.iter().enumerate() {
        active[count % FIRST] = unit;
        count += usize::from(sum > 0.0);
    }
    let mut second: [f32; SECOND] =
        weights.second_biases[..].try_into().expect("one for each unit");
    for &unit in &active[..count] {
        add_times(&mut second, &weights.from_first[unit], first[unit]);
    }
    let mut outputs: [f32; OUTPUTS] =
        weights.output_biases[..].try_into().expect("one for each output");
    for (unit, row) in second.iter_mut().zip(&*weights.from_second) {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
        add_times(&mut outputs, row, *unit);
    }

    let mut output_slopes = [0.0; OUTPUTS];
    for (at, slope) in output_slopes.iter_mut().enumerate() {
        *slope = (outputs[at] - example.targets[at]) * example.importance[at];
    }
    add_times(gradient.output_biases, &output_slopes, 1.0);
    let mut second_slopes = [0.0; SECOND];
    for (unit, slope) in second_slopes.iter_mut().enumerate() {
        add_times(&mut gradient.from_second[unit], &output_slopes, second[unit]);
        *slope = dot(&weights.from_second[unit], &output_slopes)
            * f32::from(u8::from(second[unit] > 0.0));
    }
    add_times(gradient.second_biases, &second_slopes, 1.0);
    let mut first_slopes = [0.0; FIRST];
    for &unit in &active[..count] {
        add_times(&mut gradient.from_first[unit], &second_slopes, first[unit]);
        first_slopes[unit] = dot(&weights.from_first[unit], &second_slopes);
    }
    for &input in example.inputs.on() {
        add_times(&mut gradient.from_inputs[usize::from(input)], &first_slopes, 1.0);
    }
}

#[inline(always)]
fn add_times<const N: usize>(sums: &mut [f32], row: &[f32; N], times: f32) {
    for (sum, weight) in sums[..N].iter_mut().zip(row) {
        *sum += weight * times;
    }
}

/// Keeps eight sums apart, so that the compiler can use vectors without changing the order.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for at in 0..8 {
            sums[at] += a[at] * b[at];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use tetris_bot::tuning::nes::{Chooser, OUTPUT_WORTH, Stage, State};
    use tetris_core::Kind;

    use super::*;

    /// The bot's integer network is asked, so this also checks the order in which weights are stored.
    #[test]
    fn the_bot_says_what_the_learner_was_taught() {
        let (mut random, mut chooser) = (ChaCha8Rng::seed_from_u64(1), Chooser::default());
        let empty = State { columns: [0; 10], stage: Stage::after_lines(0) };
        let lessons = Lessons { memory: 9, repeats: 8, highest_rate: 0.003 };
        let mut learner = Learner::new(chooser.inputs(&empty).count(), lessons, &mut random);
        let choices = chooser.choices(&learner.network, &empty, Kind::O);
        let target = |index: usize| (index * index % 7) as f32 / 4.0 - 0.5;
        for step in 0..6000 {
            let index = step % choices.len();
            let example = Example::new(chooser.inputs(&choices[index].after));
            learner.learn(example.with(3, target(index), 1.0), step as f32 / 6000.0, &mut random);
        }
        for (index, choice) in chooser.choices(&learner.network, &empty, Kind::O).iter().enumerate()
        {
            let said = choice.values[3] as f32 / OUTPUT_WORTH as f32;
            assert!((said - target(index)).abs() < 0.05, "{said} for {}", target(index));
        }
    }
}
