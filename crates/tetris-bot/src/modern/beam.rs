//! The search: place one more piece on each of the best boards, keep the best again, and so on.

use std::ops::Range;
use std::time::{Duration, Instant};

use fearless_simd::Level;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};
use tetris_core::rotation::Spins;
use tetris_core::{Board, Capacity, Kind, Placement, Standard};

use super::evaluate::{BATCH, Look, look_at};
use super::line::{LOST, Line};
use super::shortlist::{Candidate, Shortlist};
use super::{Budget, Modern};
use crate::{MoveGenerator, Position};

/// With the candidates, and the layer before, this keeps a search under 256 MB.
const LAYER_BYTES: usize = 8 << 20;
/// Many candidates turn out to be one board reached in another order.
const CANDIDATES_FOR_EACH_KEPT: usize = 3;
/// The evaluator sees 32 rows, so on a taller stack it leaves out those at the bottom.
const ROWS_SEEN: u8 = 24;

pub(super) struct Found {
    pub moves: Vec<Placement>,
    pub value: i32,
}

/// With `first`, only lines that start with that placement.
pub(super) fn search(bot: &Modern, position: &Position, first: Option<Placement>) -> Found {
    let Ok(generator) = MoveGenerator::new(&position.rules) else {
        return Found { moves: Vec::new(), value: LOST };
    };
    let floor = position.board.stack_height().saturating_sub(ROWS_SEEN);
    let search = Search {
        bot,
        position,
        generator,
        floor,
        level: Level::new(),
        clock: Clock::start(bot.budget),
    };
    match position.board.to_capacity::<Standard>() {
        Ok(board) => search.run(board, first),
        Err(_) => search.run(position.board.clone(), first),
    }
}

struct Search<'a> {
    bot: &'a Modern,
    position: &'a Position,
    generator: MoveGenerator,
    floor: u8,
    level: Level,
    clock: Option<Clock>,
}

/// One depth of the search: move sequences, grouped by held piece.
struct Layer<C: Capacity> {
    boards: Vec<Board<C>>,
    lines: Vec<Line>,
}

/// One kind to place on some boards of a layer.
struct Job {
    parents: Range<usize>,
    kind: Kind,
    reserve: Option<Kind>,
}

impl Search<'_> {
    fn run<C: Capacity>(&self, board: Board<C>, first: Option<Placement>) -> Found {
        let Position { rules, queue, held, can_hold, .. } = self.position;
        let (reserve, coming) = match (held, &queue[..]) {
            (None, [current, coming @ ..]) if *can_hold && !coming.is_empty() => {
                (Some(*current), coming)
            }
            _ => (held.filter(|_| rules.hold), &queue[..]),
        };
        let line = Line {
            reward: 0,
            reserve,
            streak: self.position.streak,
            queued: self.position.garbage.min(rules.height.into()) as u16,
            risen: 0,
            root: 0,
        };
        let mut layer = Layer { boards: vec![board], lines: vec![line] };
        let mut found = Found { moves: Vec::new(), value: LOST };
        let (mut best_root, mut pace) = (0, None);
        for (depth, &kind) in coming.iter().enumerate() {
            let began = self.clock.map(|_| Instant::now());
            let width = self.width::<C>(coming.len(), depth, pace);
            let room = if depth == 0 { usize::MAX / 2 } else { CANDIDATES_FOR_EACH_KEPT * width };
            let mut candidates = self.expand(
                &layer,
                &jobs(&layer.lines, kind, depth > 0 || *can_hold),
                room,
                depth > 0,
            );
            if depth == 0 {
                candidates
                    .retain(|candidate| first.is_none_or(|first| first == candidate.placement));
                found.moves = candidates.iter().map(|candidate| candidate.placement).collect();
            }
            let Some(best) = candidates.first() else {
                found.value += LOST;
                break;
            };
            (found.value, best_root) = (best.value, layer.lines[best.parent as usize].root.into());
            let parents = layer.lines.len();
            layer = self.keep(&layer, &candidates, width, depth == 0);
            pace = began.filter(|_| depth > 0).map(|began| began.elapsed() / parents as u32);
        }
        if let Some(up_to_best) = found.moves.get_mut(..=best_root) {
            up_to_best.rotate_right(1);
        }
        found
    }

    /// How many boards to keep after the piece at `depth`. `pace` is what one has lately cost.
    fn width<C: Capacity>(&self, pieces: usize, depth: usize, pace: Option<Duration>) -> usize {
        let (left, children) = (pieces - 1 - depth, 5 * usize::from(self.position.rules.width));
        let width = match (self.bot.budget, self.clock) {
            _ if left == 0 => 0,
            (Budget::Nodes(nodes), _) => {
                usize::try_from(nodes).unwrap_or(usize::MAX) / children / (pieces - 1)
            }
            (_, clock) => {
                // The first guess is slow, so that it errs on the side of being in time.
                let pace = pace.unwrap_or(Duration::from_nanos(60 * children as u64));
                clock.map_or(0, |clock| {
                    (clock.left().as_nanos() / pace.as_nanos().max(1)) as usize / (left + 1)
                })
            }
        };
        width.clamp(1, LAYER_BYTES / size_of::<Board<C>>())
    }

    /// The best `room` children, in order.
    fn expand<C: Capacity>(
        &self,
        layer: &Layer<C>,
        jobs: &[Job],
        room: usize,
        may_stop: bool,
    ) -> Vec<Candidate> {
        let work = |jobs: &[Job]| {
            let (mut shortlist, mut children) = (Shortlist::new(room), Vec::new());
            for job in jobs {
                let is_late = may_stop && self.clock.is_some_and(|clock| clock.left().is_zero());
                if !is_late || shortlist.candidates.is_empty() {
                    self.offer_children(layer, job, &mut children, &mut shortlist);
                }
            }
            shortlist
        };
        let mut shortlist = if self.bot.in_parallel && jobs.len() > 4 {
            let merge = |mut all: Shortlist, more: Shortlist| {
                more.candidates.into_iter().for_each(|candidate| all.offer(candidate));
                all
            };
            let share = jobs.len().div_ceil(rayon::current_num_threads().min(MOST_THREADS));
            jobs.par_chunks(share).map(work).reduce(|| Shortlist::new(room), merge)
        } else {
            work(jobs)
        };
        shortlist.trim();
        shortlist.candidates.sort_unstable_by_key(Candidate::order);
        shortlist.candidates
    }

    fn offer_children<C: Capacity>(
        &self,
        layer: &Layer<C>,
        job: &Job,
        children: &mut Vec<(u32, Placement)>,
        shortlist: &mut Shortlist,
    ) {
        let (rules, weights) = (&self.position.rules, &self.bot.weights);
        let entry = rules.spawn_piece(Kind::T).y().into();
        children.clear();
        self.generator.for_each_move(
            &layer.boards[job.parents.clone()],
            job.kind,
            |index, placement| {
                children.push(((job.parents.start + index) as u32, placement));
            },
        );
        let (mut columns, mut looks) =
            (vec![[0; BATCH]; usize::from(rules.width) + 3], [Look::default(); BATCH]);
        for batch in children.chunks(BATCH) {
            self.lay_out(&layer.boards, batch, &mut columns);
            let looks = &mut looks[..batch.len()];
            look_at(
                self.level,
                weights,
                rules.spins != Spins::None,
                &columns[..rules.width.into()],
                looks,
            );
            for (&(parent, placement), &look) in batch.iter().zip(&*looks) {
                let piece = self.generator.piece(placement);
                let look = Look {
                    height: look.height + self.floor,
                    centre_height: look.centre_height + self.floor,
                    ..look
                };
                let line = Line { reserve: job.reserve, ..layer.lines[parent as usize] };
                let is_lost = rules.locks_out(piece.moved(0, line.risen as i8), 0);
                let line =
                    line.after(rules, weights, piece, placement.spin, look.lines, look.height == 0);
                let value = line.value(weights, look, entry) + LOST * i32::from(is_lost);
                shortlist.offer(Candidate { value, parent, placement, reserve: job.reserve });
            }
        }
    }

    /// Writes each child's board, with its piece locked, into a lane.
    #[inline(always)]
    fn lay_out<C: Capacity>(
        &self,
        boards: &[Board<C>],
        children: &[(u32, Placement)],
        columns: &mut [[u32; BATCH]],
    ) {
        let mut first = 0;
        for siblings in children.chunk_by(|a, b| a.0 == b.0) {
            let board = &boards[siblings[0].0 as usize];
            for (x, lanes) in (0..board.width()).zip(columns.iter_mut()) {
                lanes[first..][..siblings.len()].fill((board.column(x) >> self.floor) as u32);
            }
            first += siblings.len();
        }
        for (lane, &(_, placement)) in children.iter().enumerate() {
            let cells = self.generator.piece(placement).shape().columns();
            for (lanes, cells) in columns[usize::from(placement.x)..][..4].iter_mut().zip(cells) {
                lanes[lane % BATCH] |= (u64::from(cells) << placement.y >> self.floor) as u32;
            }
        }
    }

    /// Plays out the best candidates, each board once.
    fn keep<C: Capacity>(
        &self,
        layer: &Layer<C>,
        candidates: &[Candidate],
        width: usize,
        is_first: bool,
    ) -> Layer<C> {
        let (rules, weights) = (&self.position.rules, &self.bot.weights);
        let mut seen =
            FxHashSet::with_capacity_and_hasher(width.min(candidates.len()), FxBuildHasher);
        let mut by_reserve: [(Vec<Board<C>>, Vec<Line>); 8] = Default::default();
        for (index, &Candidate { parent, placement, reserve, value }) in
            candidates.iter().enumerate()
        {
            if seen.len() == width || value < LOST / 2 {
                break;
            }
            let (mut board, piece) =
                (layer.boards[parent as usize].clone(), self.generator.piece(placement));
            board.lock(piece);
            let cleared = board.clear_full_rows().count_ones() as u8;
            let mut line = Line { reserve, ..layer.lines[parent as usize] }.after(
                rules,
                weights,
                piece,
                placement.spin,
                cleared,
                board.is_empty(),
            );
            line.root = if is_first { index as u16 } else { line.root };
            line.reward += weights.height_on_the_way * i32::from(board.stack_height());
            let group = reserve.map_or(7, |kind| kind as usize);
            let state = 2 * group as u64
                + u64::from(line.streak.back_to_back())
                + 16 * u64::from(line.risen);
            if seen.insert(
                (0..board.width()).fold(mix(state + 1), |hash, x| mix(hash ^ board.column(x))),
            ) {
                by_reserve[group].0.push(board);
                by_reserve[group].1.push(line);
            }
        }
        let (boards, lines): (Vec<_>, Vec<_>) = by_reserve.into_iter().unzip();
        Layer { boards: boards.concat(), lines: lines.concat() }
    }
}

/// Each thread has a shortlist of its own, so more would pass the limit on memory.
const MOST_THREADS: usize = 8;

/// Every line can place the coming piece, or swap it for its reserve and place that.
fn jobs(lines: &[Line], coming: Kind, may_swap: bool) -> Vec<Job> {
    let (mut jobs, mut start) = (Vec::new(), 0);
    for group in lines.chunk_by(|a, b| a.reserve == b.reserve).flat_map(|group| group.chunks(64)) {
        let (parents, reserve) = (start..start + group.len(), group[0].reserve);
        start = parents.end;
        jobs.push(Job { parents: parents.clone(), kind: coming, reserve });
        if let Some(kind) = reserve.filter(|&kind| may_swap && kind != coming) {
            jobs.push(Job { parents, kind, reserve: Some(coming) });
        }
    }
    jobs
}

/// A node budget reads no clock, so that it works where there is none, as in a browser.
#[derive(Clone, Copy)]
struct Clock {
    started: Instant,
    allowed: Duration,
}

impl Clock {
    fn start(budget: Budget) -> Option<Self> {
        if let Budget::Time(allowed) = budget {
            Some(Self { started: Instant::now(), allowed })
        } else {
            None
        }
    }

    fn left(self) -> Duration {
        self.allowed.saturating_sub(self.started.elapsed())
    }
}

/// The same on every machine, which a library's hasher need not be.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let product = word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
