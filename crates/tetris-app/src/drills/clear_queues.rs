//! Finds a queue that can clear a drill's board, or shows that there is none.

use std::collections::HashSet;
use std::ops::ControlFlow;

use tetris_core::{Game, Kind, PieceFactory};
use tetris_formats::{Dealer, Setup};
use tetris_search::{Chance, PerfectClear, Search, Solution};

use super::DrillGame;
use crate::launch::{QueueOption, fresh_seed};
use crate::play::clear_finder::ClearFinder;

/// Steps of the search in each call to `think`. Together they take about a frame.
const STEPS_AT_A_TIME: u32 = 16;
/// The search asks whether to go on after this many steps, which take a few seconds.
const STEPS_BEFORE_ASKING: u32 = 3200;
/// Most boards have a queue within this many steps. After that, the search also looks for a proof
/// that there is none.
const STEPS_BEFORE_PROOF: u32 = 32;
/// The proof's work grows too quickly beyond this many pieces.
const MAX_PIECES_TO_PROVE: usize = 10;

/// A board, and the queues that it is drilled with.
#[derive(Debug)]
pub(super) struct Task {
    /// The rules, the board and the hold.
    setup: Setup,
    queues: QueueOption,
    /// The lines and pieces of each clear that the queues are long enough for, tallest first.
    clears: Vec<(u8, usize)>,
}

impl Task {
    /// Without `lines`, the clear has the solver's usual height, or is lower if the queues are too
    /// short for that.
    pub fn new(setup: Setup, queues: QueueOption, lines: Option<u8>) -> Result<Self, String> {
        let solver = solver_for(&setup)?;
        let given = queues.pattern.draw(0).len() + usize::from(setup.held.is_some());
        let length = if queues.then_random { usize::MAX } else { given };
        let wanted = lines.into_iter().fold(solver.clone(), PerfectClear::lines);
        let mut clears = (wanted.heights(length).and_then(|_| solver.heights(length)))
            .map_err(|error| error.to_string())?;
        if let Ok((tallest, _)) = wanted.lines_and_pieces() {
            clears.retain(|&(lines, _)| lines <= tallest);
        }
        clears.reverse();
        Ok(Self { setup, queues, clears })
    }

    /// The height of the tallest clear.
    pub fn lines(&self) -> u8 {
        self.clears[0].0
    }

    /// How many pieces are dealt: those of the tallest clear, and one more for an empty hold.
    fn queue_length(&self) -> usize {
        self.clears[0].1 + usize::from(self.setup.rules.hold && self.setup.held.is_none())
    }

    /// How many of the pieces dealt come from the randomizer, after the pattern.
    fn random_pieces(&self) -> usize {
        let missing = self.queue_length().saturating_sub(self.queues.pattern.draw(0).len());
        if self.queues.then_random { missing } else { 0 }
    }

    fn draw(&self) -> Vec<Kind> {
        let mut setup = self.setup.clone();
        setup.seed = fresh_seed();
        setup.queue = Some(self.queues.pattern.draw(setup.seed));
        setup.then_random = self.queues.then_random;
        pieces_of(Dealer::of(&setup)).take(self.queue_length()).collect()
    }

    fn start(&self, queue: &[Kind]) -> DrillGame {
        let mut setup = self.setup.clone();
        setup.queue = Some(queue.to_vec());
        setup.engine().expect("the task's set-up was checked")
    }

    /// A search of every queue at once, for each height. `None` if that is too much work.
    fn start_proof(&self) -> Option<Vec<Search<Chance>>> {
        let held = Vec::from_iter(self.setup.held.map(|kind| (vec![kind], 1)));
        let random = vec![(Kind::ALL.to_vec(), 1); self.random_pieces()];
        let branches = self.queues.pattern.branches().iter();
        let pattern = Vec::from_iter(branches.map(|own| [&held[..], own, &random].concat()));
        let solver = solver_for(&self.setup).ok()?;
        let count = |&(lines, pieces): &(u8, usize)| {
            let solver = (pieces <= MAX_PIECES_TO_PROVE).then(|| solver.clone().lines(lines))?;
            solver.chance(&pattern).ok()
        };
        self.clears.iter().map(count).collect()
    }
}

fn solver_for(setup: &Setup) -> Result<PerfectClear, String> {
    let game = setup.engine().map_err(|error| error.to_string())?;
    Ok(PerfectClear::new(&setup.rules, game.board()))
}

fn pieces_of(mut dealer: Dealer) -> impl Iterator<Item = Kind> {
    std::iter::from_fn(move || dealer.next_piece())
}

/// Starts a search that sees the game's whole queue, including the pieces beyond the previews.
pub(super) fn find_clear(
    game: &DrillGame,
    lines: impl DoubleEndedIterator<Item = u8>,
) -> ClearFinder {
    let view = game.view();
    ClearFinder::new(&view, view.previews().chain(pieces_of(game.factory().clone())), lines)
}

#[derive(Debug)]
pub(super) enum Answer {
    /// A game that is ready to play, and one way to clear it.
    Found(Box<DrillGame>, Solution),
    NoQueueClears,
    /// Nothing has been found for a while. Thinking again continues the search.
    NothingYet,
}

/// Tries random queues one at a time, which is the quickest way to find one that clears. If that
/// keeps failing, it also searches all the queues at once, which can prove that none does.
#[derive(Debug, Default)]
pub(super) struct QueueSearch {
    steps: u32,
    tried: HashSet<Vec<Kind>>,
    trying: Option<(DrillGame, ClearFinder)>,
    /// The searches that must still end with no solvable queue, to prove that there is none.
    proof: Option<Vec<Search<Chance>>>,
}

impl QueueSearch {
    pub fn think(&mut self, task: &Task) -> Option<Answer> {
        (0..STEPS_AT_A_TIME).find_map(|_| {
            self.steps += 1;
            if self.steps == STEPS_BEFORE_PROOF {
                self.proof = task.start_proof();
            }
            let is_time_to_ask = self.steps.is_multiple_of(STEPS_BEFORE_ASKING);
            self.try_a_queue(task)
                .or_else(|| self.work_on_proof())
                .or(is_time_to_ask.then_some(Answer::NothingYet))
        })
    }

    fn try_a_queue(&mut self, task: &Task) -> Option<Answer> {
        let (game, mut finder) = self.trying.take().or_else(|| {
            let queue = task.draw();
            let game = task.start(&queue);
            let lines = task.clears.iter().map(|&(lines, _)| lines);
            self.tried.insert(queue).then(|| (game.clone(), find_clear(&game, lines)))
        })?;
        match finder.think() {
            ControlFlow::Break(Some(solution)) => Some(Answer::Found(Box::new(game), solution)),
            ControlFlow::Break(None) => {
                let was_the_only = task.queues.pattern.is_one_queue() && task.random_pieces() == 0;
                was_the_only.then_some(Answer::NoQueueClears)
            }
            ControlFlow::Continue(()) => {
                self.trying = Some((game, finder));
                None
            }
        }
    }

    fn work_on_proof(&mut self) -> Option<Answer> {
        let searches = self.proof.as_mut()?;
        match searches.pop().map(Search::step) {
            None => return Some(Answer::NoQueueClears),
            Some(ControlFlow::Continue(rest)) => searches.push(rest),
            Some(ControlFlow::Break(Ok(chance))) if chance.solvable() == 0 => {}
            Some(ControlFlow::Break(_)) => self.proof = None,
        }
        None
    }
}
