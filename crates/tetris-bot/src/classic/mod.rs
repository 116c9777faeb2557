//! The classic bot, which looks at one piece at a time, and the benchmark used in research papers.

mod drops;
mod features;
mod lanes;
mod published;
mod table;
#[cfg(test)]
mod tests;
mod weights;

use tetris_core::factory::Uniform;
use tetris_core::{
    Board, Capacity, Full, Piece, PieceFactory, Placement, Rules, SetupError, Standard,
};
use tetris_search::MoveGenerator;

use self::drops::Drops;
pub use self::published::Features;
use crate::{Bot, Forfeit, Position};

/// How a [`Classic`] bot weighs a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Policy {
    /// This project's policy: the published features and more, with weights from the trainer.
    #[default]
    Trained,
    /// Pierre Dellacherie's six features and weights.
    Dellacherie,
    /// The weights that Scherrer et al. learnt on a board of 10 by 10.
    Dt10,
    /// The weights that Scherrer et al. learnt on a board of 10 by 20.
    Dt20,
}

/// Drops each piece straight down where it leaves the best board, with no preview or hold.
///
/// ```
/// use tetris_bot::{Classic, Policy};
///
/// let run = Classic::new(Policy::Trained).run(10, 20, 1, 1000)?;
/// assert!(!run.topped_out && run.lines > 390);
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Classic {
    weights: Vec<f32>,
}

/// The result of one game of [`Classic::run`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// Pieces placed.
    pub pieces: u64,
    /// Rows cleared.
    pub lines: u64,
    /// Total attack, counting 0 for a single, 1 for a double, 2 for a triple and 4 for a tetris.
    pub attack: u64,
    /// Whether the game was lost, rather than stopped at the limit on pieces.
    pub topped_out: bool,
}

impl Classic {
    /// A bot for boards of any size.
    pub fn new(policy: Policy) -> Self {
        let weights: &[f32] = match policy {
            Policy::Trained => &crate::weights::CLASSIC.map(|(_, weight)| weight),
            Policy::Dellacherie => &weights::DELLACHERIE,
            Policy::Dt10 => &weights::DT_10,
            Policy::Dt20 => &weights::DT_20,
        };
        Self::with_weights(weights.to_vec())
    }

    /// A bot with these weights, in the order of [`tuning::CLASSIC`](crate::tuning::CLASSIC).
    /// Features past the end of the list are ignored.
    pub fn with_weights(weights: Vec<f32>) -> Self {
        Self { weights }
    }

    /// Plays a game of [`Rules::papers`] on a board of this size, for at most `max_pieces` pieces.
    /// The game is lost when every drop would stick out above the top.
    pub fn run(
        &self,
        width: u8,
        height: u8,
        seed: u64,
        max_pieces: u64,
    ) -> Result<Run, SetupError> {
        self.run_reporting(width, height, seed, max_pieces, &mut |_| {})
    }

    /// Like [`run`](Self::run), but passes each placed piece to `report`, so that the game can be
    /// recorded.
    pub fn run_reporting(
        &self,
        width: u8,
        height: u8,
        seed: u64,
        max_pieces: u64,
        report: &mut dyn FnMut(Piece),
    ) -> Result<Run, SetupError> {
        Ok(match Board::<Standard>::new(width, height) {
            Ok(board) => self.run_on(board, seed, max_pieces, report),
            Err(_) => self.run_on(Board::<Full>::new(width, height)?, seed, max_pieces, report),
        })
    }

    /// Plays on a bare board, which is faster than an engine. A test holds it to the engine's game.
    fn run_on(
        &self,
        mut board: Board<impl Capacity>,
        seed: u64,
        max_pieces: u64,
        report: &mut dyn FnMut(Piece),
    ) -> Run {
        let rules = Rules::papers();
        let drops = Drops::new(&rules, board.width(), board.height());
        let (mut dealer, mut run) = (Uniform::new(seed), Run::default());
        while run.pieces < max_pieces {
            let Some(piece) =
                dealer.next_piece().and_then(|kind| drops.best(&board, kind, &self.weights))
            else {
                return Run { topped_out: true, ..run };
            };
            report(piece);
            board.lock(piece);
            let lines = board.clear_full_rows().count_ones();
            run.pieces += 1;
            run.lines += u64::from(lines);
            run.attack += u64::from(rules.attack.table.lines[lines as usize]);
        }
        run
    }
}

/// Returns the best drop, followed by every reachable placement from the lowest up. Those are
/// fallbacks, in case the best drop cannot be reached under the rules.
impl Bot for Classic {
    fn choose(&mut self, position: &Position) -> Result<Vec<Placement>, Forfeit> {
        let (rules, board) = (position.rules(), position.board());
        let Some(&kind) = position.queue.first() else { return Ok(Vec::new()) };
        let generator = MoveGenerator::new(rules).map_err(Forfeit::new)?;
        let mut moves = Vec::from_iter(position.moves_of(&generator, kind));
        moves.sort_by_key(|placement| placement.y);
        let drops = Drops::new(rules, rules.width, rules.height);
        let best =
            drops.holds(board.stack_height()).then(|| drops.best(board, kind, &self.weights));
        Ok(best.flatten().map(Placement::from).into_iter().chain(moves).collect())
    }
}
