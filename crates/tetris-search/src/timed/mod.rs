//! The move generator that accounts for time: gravity, lock delay and the player's input speed. See
//! `docs/move-generation.md`.

mod by_rows;
mod hurry;
mod input_speed;
mod route;
mod search;
mod start;

use tetris_core::sim::PieceState;
use tetris_core::{
    ActivePiece, Board, Capacity, Kind, PieceSimulator, Placement, Rules, SetupError,
};

pub use self::input_speed::{InputSpeed, TapRateError};
pub use self::route::Route;
use self::search::Search;
pub use self::start::RouteStart;
use crate::MoveGenerator;

/// Gravity is ignored if a piece falls at most this many rows during five presses, because the
/// player then has time to move it anywhere.
const ROWS_THAT_DO_NOT_MATTER: u32 = 1;

/// Finds the placements that a player can reach before the piece locks, and the timed presses that
/// lead to each. Orientations with the same shape are merged, as in [`MoveGenerator`].
///
/// ```
/// use tetris_core::{Engine, Game, Rules};
/// use tetris_search::{InputSpeed, RouteStart, TimedGenerator};
///
/// let mut rules = Rules::nes();
/// (rules.levels.start, rules.delays.first_fall) = (29, 0);
/// let generator = TimedGenerator::new(&rules, InputSpeed::tapping(&rules, 10)?)?;
/// let mut game = Engine::new(rules, 1)?;
/// let start = RouteStart::in_play(game.view().piece_state().unwrap(), 29);
/// let leftmost = generator.moves(game.board(), &start).into_iter().min_by_key(|each| each.x).unwrap();
/// generator.route(game.board(), &start, leftmost).unwrap().play(&mut game, &mut |_| {});
/// assert!(game.board().column(leftmost.x) != 0 && game.view().ticks() < 21);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TimedGenerator {
    rules: Rules,
    input_speed: InputSpeed,
    untimed: MoveGenerator,
    /// Whether the faster search in `by_rows.rs` supports these rules and this input speed.
    goes_by_rows: bool,
    /// The result of `search::period` for each kind of piece.
    periods: [usize; Kind::COUNT],
}

impl TimedGenerator {
    /// A generator for these rules, if they are valid.
    pub fn new(rules: &Rules, input_speed: InputSpeed) -> Result<Self, SetupError> {
        let (untimed, goes_by_rows) =
            (MoveGenerator::new(rules)?, by_rows::supports(rules, input_speed));
        let mut periods = [4; Kind::COUNT];
        rules.kinds().for_each(|kind| periods[kind as usize] = search::period(rules, kind));
        Ok(Self { rules: rules.clone(), input_speed, untimed, goes_by_rows, periods })
    }

    /// The same placements as [`moves`](Self::moves), always from the general search. It serves as a
    /// reference for the faster search that handles rules like the NES's.
    pub fn plain_moves<C: Capacity>(&self, board: &Board<C>, start: &RouteStart) -> Vec<Placement> {
        Self { goes_by_rows: false, ..self.clone() }.moves(board, start)
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The input speed that routes are planned for.
    pub fn input_speed(&self) -> InputSpeed {
        self.input_speed
    }

    /// How many rows a piece falls between the first and the last of `presses` presses.
    pub fn rows_in_presses(&self, level: u32, presses: u32) -> u32 {
        let board = <Board>::new(self.rules.width, self.rules.height);
        let simulator = board.and_then(|board| PieceSimulator::new(&self.rules, &board, level));
        let piece =
            simulator.ok().and_then(|simulator| simulator.enter(self.rules.kinds().next()?, None));
        piece.map_or(0, |piece| self.rows_fallen(&piece, presses))
    }

    /// Whether this piece falls so fast that the faster [`MoveGenerator`], which ignores time, could
    /// list placements that are out of reach.
    pub fn gravity_matters(&self, piece: &PieceState) -> bool {
        self.rows_fallen(piece, 5) > ROWS_THAT_DO_NOT_MATTER
    }

    fn rows_fallen(&self, piece: &PieceState, presses: u32) -> u32 {
        piece.rows_in(
            presses.saturating_sub(1).saturating_mul(self.input_speed.ticks_between_taps()),
        )
    }

    /// Every placement that can be reached, each once.
    pub fn moves<C: Capacity>(&self, board: &Board<C>, start: &RouteStart) -> Vec<Placement> {
        let simulator = PieceSimulator::new(&self.rules, board, start.level);
        simulator.map_or_else(|_| Vec::new(), |simulator| self.moves_in(&simulator, start))
    }

    fn moves_in(&self, simulator: &PieceSimulator<'_>, start: &RouteStart) -> Vec<Placement> {
        let quick = self.goes_by_rows.then(|| by_rows::moves(self, simulator, start)).flatten();
        quick.unwrap_or_else(|| Search::new(self, simulator, start).all_placements())
    }

    /// The presses that lead to a placement, after which the piece is left to lock by itself.
    /// `None` if the placement cannot be reached.
    pub fn route<C: Capacity>(
        &self,
        board: &Board<C>,
        start: &RouteStart,
        placement: Placement,
    ) -> Option<Route> {
        let simulator = PieceSimulator::new(&self.rules, board, start.level).ok()?;
        self.route_in(&simulator, start, placement)
    }

    fn route_in(
        &self,
        simulator: &PieceSimulator<'_>,
        start: &RouteStart,
        placement: Placement,
    ) -> Option<Route> {
        let goal = self.untimed.placement(self.rules.piece(placement)).with_spin(placement.spin);
        route::straight(self, simulator, start, goal)
            .or_else(|| Search::new(self, simulator, start).route_to(goal))
    }

    /// Like [`route`](Self::route), but adds the soft and hard drops that lock the piece soonest.
    /// No added drop is pressed before tick `not_before`.
    pub fn hurried_route<C: Capacity>(
        &self,
        board: &Board<C>,
        start: &RouteStart,
        placement: Placement,
        not_before: u32,
    ) -> Option<Route> {
        let simulator = PieceSimulator::new(&self.rules, board, start.level).ok()?;
        let route = self.route_in(&simulator, start, placement)?;
        Some(hurry::quickest(self, &simulator, start, route, not_before.min(u32::MAX / 2)))
    }

    /// Where a player starts from after following the [`route`](Self::route) to a placement for
    /// `ticks`, and then thinking again. `None` if there is no route, or the piece has locked by then.
    pub fn start_after<C: Capacity>(
        &self,
        board: &Board<C>,
        start: &RouteStart,
        placement: Placement,
        ticks: u32,
    ) -> Option<RouteStart> {
        let simulator = PieceSimulator::new(&self.rules, board, start.level).ok()?;
        let route = self.route_in(&simulator, start, placement)?;
        route.start_after(&simulator, start, self.input_speed, ticks)
    }

    fn name(&self, locked: ActivePiece) -> Placement {
        self.untimed.placement(locked.piece()).with_spin(locked.spin())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The property test that compares the two searches relies on this.
    #[test]
    fn the_nes_is_searched_by_rows() {
        let rules = Rules::nes();
        for taps in [8, 10, 12, 20, 30] {
            assert!(by_rows::supports(&rules, InputSpeed::tapping(&rules, taps).unwrap()));
        }
    }
}
