//! Trains the network for versus from nothing, by playing against a stream of garbage.
//!
//! The network learns to say of a board what a short beam search from it turned out to be worth: the
//! rows sent, the risks run, and its own value of the board at the end. This is fitted value iteration.

use std::collections::VecDeque;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tetris_bot::tuning::versus::{OUTPUT_WORTH, Practice, RISK, ROW, Side, Sight};
use tetris_bot::tuning::{Network, Outputs};
use tetris_core::{Board, Garbage, Kind, Rules, Standard, Streak};
use tetris_search::MoveGenerator;

use crate::Run;
use crate::learner::{Example, Learner, Lessons};

const SEARCHES: u64 = 7_000_000;
const LESSONS: Lessons = Lessons { memory: 50_000, repeats: 4, highest_rate: 0.0005 };
/// Games take turns, so that a batch holds many different boards.
const GAMES_AT_ONCE: usize = 64;
/// The pieces in a search. The first searches have fewer, which is quicker while the values are poor.
const DEPTH: usize = 5;
/// The boards that a search keeps at each step.
const WIDTH: usize = 5;
/// One search in this many is followed by a random placement, so that the network also meets the
/// boards that it would avoid.
const SEARCHES_FOR_A_SLIP: u32 = 8;

/// A top-out is worth this output: 35 rows of attack.
const TOP_OUT: f32 = (-35 * ROW) as f32 / OUTPUT_WORTH as f32;
/// Garbage rises after one lock in this many. This and the next two are close to what a duel between
/// good bots has.
const LOCKS_FOR_A_RISE: u32 = 5;
/// The rows in a packet of garbage.
const PACKETS: [u16; 20] = [1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6];
/// One packet in this many is followed at once by another.
const PACKETS_FOR_ANOTHER: u32 = 4;
/// How many rises are tried on each board, to teach its risk.
const RISES_TRIED: usize = 7;

struct Game {
    side: Side,
    /// The pieces to come. The last is the last of a bag.
    queue: VecDeque<Kind>,
}

struct Trainer {
    rules: Rules,
    practice: Practice,
    generator: MoveGenerator,
    learner: Learner,
    random: ChaCha8Rng,
    /// A running mean of what a search is worth. Values count from it, or they would grow for ever.
    usual: f32,
    /// The share of the run that is over.
    done: f32,
}

pub fn train(run: &Run) -> Network {
    let (rules, mut random) = (Rules::guideline(), ChaCha8Rng::seed_from_u64(run.seed));
    let practice = Practice::new(rules.clone()).expect("presets are valid");
    let generator = MoveGenerator::new(&rules).expect("presets are valid");
    let mut games: Vec<_> = (0..GAMES_AT_ONCE).map(|_| Game::new(&mut random)).collect();
    let learner = Learner::new(practice.input_count(), LESSONS, &mut random);
    let mut trainer =
        Trainer { rules, practice, generator, learner, random, usual: 0.0, done: 0.0 };
    let searches = run.share_of(SEARCHES);
    for search in 0..searches {
        trainer.done = search as f32 / searches as f32;
        let depth = DEPTH.min(2 + (trainer.done * 10.0) as usize);
        trainer.practise(&mut games[search as usize % GAMES_AT_ONCE], depth);
        let rows = trainer.usual * (OUTPUT_WORTH as f32 / ROW as f32) / depth as f32;
        run.report(search, searches, || format!("a piece is worth {rows:.2} rows, after risks"));
    }
    trainer.learner.network
}

impl Game {
    fn new(random: &mut ChaCha8Rng) -> Self {
        let mut queue = VecDeque::new();
        deal(&mut queue, random);
        let (board, held) = (
            Board::new(10, 20).expect("the usual size"),
            queue.pop_front().expect("a bag was dealt"),
        );
        Self { side: Side { board, held, streak: Streak::default() }, queue }
    }
}

fn deal(queue: &mut VecDeque<Kind>, random: &mut ChaCha8Rng) {
    while queue.len() < 3 * Kind::ALL.len() {
        let mut bag = Kind::ALL;
        bag.shuffle(random);
        queue.extend(bag);
    }
}

/// The first `seen` pieces of `queue`, and the rest of their bag.
fn sight(queue: &[Kind], seen: usize) -> Sight<'_> {
    let (known, later) = queue.split_at(seen);
    (known, &later[..later.len() % Kind::ALL.len()])
}

fn output(outputs: &Outputs, at: usize) -> f32 {
    outputs[at] as f32 / Network::OUTPUT_ONE as f32
}

impl Trainer {
    /// Searches `depth` pieces ahead, learns from that, and plays them.
    fn practise(&mut self, game: &mut Game, depth: usize) {
        deal(&mut game.queue, &mut self.random);
        // In a real search, fewer pieces are known at each step.
        let (queue, seen) =
            (&*game.queue.make_contiguous(), self.random.random_range(1..=5u32) as usize);
        let sights: Vec<_> = (0..=depth).map(|placed| sight(&queue[placed..], seen)).collect();
        let found = self.practice.search(&self.learner.network, &game.side, &sights, WIDTH);
        let value = found.as_ref().map(|&(value, _)| value as f32 / OUTPUT_WORTH as f32);
        let target = value.map_or(TOP_OUT, |value| (value - self.usual).max(TOP_OUT));
        self.usual += target * 0.0005;
        self.teach(&game.side, sights[0], target);

        match found.and_then(|(_, side)| self.disturbed(side, depth)) {
            Some(side) => {
                game.side = side;
                game.queue.drain(..depth);
            }
            None => *game = Game::new(&mut self.random),
        }
    }

    /// Teaches the side's value, its risk, and now and then its value with garbage announced.
    fn teach(&mut self, side: &Side, sight: Sight<'_>, target: f32) {
        let rises: [_; RISES_TRIED] = std::array::from_fn(|_| {
            let mut board = side.board.clone();
            let rows = self.raise(&mut board);
            (board, rows)
        });
        let mut boards = vec![(side.board.clone(), 0), (side.board.clone(), rises[0].1)];
        boards.extend(rises.iter().map(|(board, _)| (board.clone(), 0)));
        let judged = self.practice.judge(&self.learner.network, side, sight, &boards);
        let [(plain, before), (announced, _), raised @ ..] = &judged[..] else {
            unreachable!("one for each board")
        };

        let next = sight.0[0] as usize;
        let value_and_risk = |at: usize| match self.is_alive(&rises[at].0) {
            true => (output(&raised[at].1, next).max(TOP_OUT), output(&raised[at].1, RISK)),
            false => (TOP_OUT, 0.0),
        };
        let after =
            (0..RISES_TRIED).map(|at| value_and_risk(at).0).sum::<f32>() / RISES_TRIED as f32;
        let risk = (after - output(before, next).max(TOP_OUT)) / LOCKS_FOR_A_RISE as f32;
        let (raised_value, raised_risk) = value_and_risk(0);
        if self.random.random_ratio(1, 8) {
            let example = Example::new(announced.clone()).with(next, raised_value, 0.5).with(
                RISK,
                raised_risk,
                2.0,
            );
            self.learner.learn(example, self.done, &mut self.random);
        }
        // Risks are small but add up along a plan, so their errors count for more.
        let example = Example::new(plain.clone()).with(next, target, 1.0).with(RISK, risk, 8.0);
        self.learner.learn(example, self.done, &mut self.random);
    }

    /// The side after the garbage of this many locks, and perhaps a slip. `None` if it tops out.
    fn disturbed(&mut self, mut side: Side, locks: usize) -> Option<Side> {
        if self.random.random_ratio(1, SEARCHES_FOR_A_SLIP) {
            let kind = Kind::ALL[self.random.random_range(0..7u32) as usize];
            let mut moves = Vec::from_iter(self.generator.moves(&side.board, kind));
            moves.shuffle(&mut self.random);
            let lowest = moves.into_iter().take(3).min_by_key(|placement| placement.y)?;
            side.board.lock(self.rules.piece(lowest));
            side.board.clear_full_rows();
        }
        // No garbage rises during a combo.
        for _ in 0..if side.streak.clears_in_a_row() == 0 { locks } else { 0 } {
            if self.random.random_ratio(1, LOCKS_FOR_A_RISE) {
                self.raise(&mut side.board);
            }
        }
        self.is_alive(&side.board).then_some(side)
    }

    /// Adds one or more packets of garbage, and returns their rows.
    fn raise(&mut self, board: &mut Board<Standard>) -> u32 {
        let mut rows = 0;
        while rows == 0 || (rows < 12 && self.random.random_ratio(1, PACKETS_FOR_ANOTHER)) {
            let packet = PACKETS[self.random.random_range(0..PACKETS.len() as u32) as usize];
            _ = board.add_garbage(Garbage::new(packet, self.random.random_range(0..10)));
            rows += u32::from(packet);
        }
        rows
    }

    fn is_alive(&self, board: &Board<Standard>) -> bool {
        board.stack_height() <= 24 && board.fits(self.rules.spawn_piece(Kind::T))
    }
}
