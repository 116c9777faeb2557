//! The move generator under the real clock. See `docs/move-generation.md`.

mod by_rows;
mod hands;
mod hurry;
mod route;
mod search;
mod start;
#[cfg(test)]
mod tests;

use tetris_core::{ActivePiece, Board, Capacity, Kind, Placement, Rehearsal, Rules, SetupError};

pub use self::hands::{Hands, TapRateError};
pub use self::route::Route;
use self::search::Search;
pub use self::start::Start;
use crate::MoveGenerator;

/// With no more rows than this in the time of five presses, there is time to steer anywhere.
const ROWS_THAT_DO_NOT_MATTER: u32 = 1;

/// Finds the places that a player can really reach before the piece locks, and the timed presses
/// that lead to each. Placements are named as [`MoveGenerator`] names them.
///
/// ```
/// use tetris_core::{Engine, Game, Rules};
/// use tetris_search::{Hands, Start, TimedGenerator};
///
/// let mut rules = Rules::nes();
/// (rules.levels.start, rules.delays.first_fall) = (29, 0);
/// let generator = TimedGenerator::new(&rules, Hands::tapping(&rules, 10)?)?;
/// let mut game = Engine::new(rules, 1)?;
/// let start = Start::in_play(game.view().piece_state().unwrap(), 29);
/// let leftmost = generator.moves(game.board(), &start).into_iter().min_by_key(|each| each.x).unwrap();
/// generator.route(game.board(), &start, leftmost).unwrap().play(&mut game, &mut |_| {});
/// assert!(game.board().column(leftmost.x) != 0 && game.view().ticks() < 21);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TimedGenerator {
    rules: Rules,
    hands: Hands,
    names: MoveGenerator,
    /// Whether the quick search of `by_rows.rs` holds under these rules.
    goes_by_rows: bool,
    /// For each kind, as `search::period` gives it.
    periods: [usize; 7],
}

impl TimedGenerator {
    /// A generator for these rules, if they are valid.
    pub fn new(rules: &Rules, hands: Hands) -> Result<Self, SetupError> {
        let (names, goes_by_rows) = (MoveGenerator::new(rules)?, by_rows::supports(rules, hands));
        let periods = Kind::ALL.map(|kind| search::period(rules, kind));
        Ok(Self { rules: rules.clone(), hands, names, goes_by_rows, periods })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The hands that it plans for.
    pub fn hands(&self) -> Hands {
        self.hands
    }

    /// How far a piece falls in the time between the first and the last of so many presses.
    pub fn rows_in_presses(&self, level: u32, presses: u32) -> u32 {
        let ticks = presses.saturating_sub(1).saturating_mul(self.hands.interval());
        let board = <Board>::new(self.rules.width, self.rules.height);
        board
            .and_then(|board| Rehearsal::new(&self.rules, &board, level))
            .map_or(0, |each| each.rows_in(ticks))
    }

    /// Whether pieces fall so fast at this level that the quicker [`MoveGenerator`] would mislead.
    pub fn gravity_matters(&self, level: u32) -> bool {
        self.rows_in_presses(level, 5) > ROWS_THAT_DO_NOT_MATTER
    }

    /// Every placement that can be reached, each once.
    pub fn moves<C: Capacity>(&self, board: &Board<C>, start: &Start) -> Vec<Placement> {
        let rehearsal = Rehearsal::new(&self.rules, board, start.level);
        rehearsal.map_or_else(|_| Vec::new(), |mut rehearsal| self.moves_in(&mut rehearsal, start))
    }

    fn moves_in(&self, rehearsal: &mut Rehearsal<'_>, start: &Start) -> Vec<Placement> {
        let quick = self.goes_by_rows.then(|| by_rows::moves(self, rehearsal, start)).flatten();
        quick.unwrap_or_else(|| Search::new(self, rehearsal, start).all_placements())
    }

    /// The presses that lead to a placement, after which the piece is left to lock. `None` if there
    /// are none.
    pub fn route<C: Capacity>(
        &self,
        board: &Board<C>,
        start: &Start,
        placement: Placement,
    ) -> Option<Route> {
        let mut rehearsal = Rehearsal::new(&self.rules, board, start.level).ok()?;
        self.route_in(&mut rehearsal, start, placement)
    }

    fn route_in(
        &self,
        rehearsal: &mut Rehearsal<'_>,
        start: &Start,
        placement: Placement,
    ) -> Option<Route> {
        let goal = self.names.placement(self.rules.piece(placement)).with_spin(placement.spin);
        route::straight(self, rehearsal, start, goal)
            .or_else(|| Search::new(self, rehearsal, start).route_to(goal))
    }

    /// As [`route`](Self::route), but with the soft and hard drops that lock the piece soonest. None
    /// of them is pressed before tick `not_before`.
    pub fn hurried_route<C: Capacity>(
        &self,
        board: &Board<C>,
        start: &Start,
        placement: Placement,
        not_before: u32,
    ) -> Option<Route> {
        let mut rehearsal = Rehearsal::new(&self.rules, board, start.level).ok()?;
        let route = self.route_in(&mut rehearsal, start, placement)?;
        Some(hurry::quickest(self, &mut rehearsal, start, route, not_before.min(u32::MAX / 2)))
    }

    fn name(&self, locked: ActivePiece) -> Placement {
        self.names.placement(locked.piece()).with_spin(locked.spin())
    }
}
