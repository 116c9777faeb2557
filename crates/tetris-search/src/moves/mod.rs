//! The move generator. It chooses among three searches: the SIMD "vector path" for 10-wide SRS
//! games (`tuned/`), a bitboard search for any piece of other games but a T that can spin
//! (`by_columns.rs`), and a plain search for the rest (`plain.rs`).

mod board_lanes;
mod by_columns;
mod children;
mod found;
mod keys;
mod plain;
mod set;
mod tuned;

pub use board_lanes::{BoardLanes, LANES, Words};
pub use children::{Children, remove_rows};
use fearless_simd::Level;
pub use keys::Key;
pub use set::{Moves, Placements};
use tetris_core::{
    ActivePiece, Board, Capacity, Kind, Orientation, Piece, Placement, Rules, SetupError,
};

use self::children::Builder;
use self::found::{Count, Found};
use self::tuned::Tuned;

/// Finds every placement where a piece can lock, tucks and kicks included, without allocating.
///
/// Two placements are distinct if they differ in their cells or in their spin. Where several
/// orientations cover the same cells, as with I, S and Z, the placement uses the first of them. The
/// generator assumes that the player has unlimited time to move, so under high gravity some
/// placements may be out of reach.
///
/// Boards that are 10 wide, under SRS or SRS+, are searched many at a time with SIMD. To benefit,
/// pass whole slices of boards to [`for_each_move`](Self::for_each_move).
///
/// ```
/// use tetris_search::MoveGenerator;
/// use tetris_core::{Board, Kind, Orientation, Placement, Rules, Spin};
///
/// let board: Board = "XX........\nX...XXXXXX\nXX.XXXXXXX".parse()?;
/// let moves = MoveGenerator::new(&Rules::guideline())?.moves(&board, Kind::T);
/// assert!(moves.contains(Placement::new(Kind::T, Orientation::South, 1, 0).with_spin(Spin::Full)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveGenerator {
    rules: Rules,
    spawns: [Piece; Kind::COUNT],
    tuned: Option<Tuned>,
}

impl MoveGenerator {
    /// A generator for these rules, if they are valid.
    pub fn new(rules: &Rules) -> Result<Self, SetupError> {
        rules.validate()?;
        let mut spawns = [rules.spawn_piece(Kind::I); Kind::COUNT];
        rules.kinds().for_each(|kind| spawns[kind as usize] = rules.spawn_piece(kind));
        Ok(Self { rules: rules.clone(), spawns, tuned: Tuned::for_rules(rules, Level::new()) })
    }

    /// Searches with this instruction set instead of the processor's best, or without SIMD. The
    /// placements are the same either way.
    #[must_use]
    pub fn with_simd(self, level: Option<Level>) -> Self {
        Self { tuned: level.and_then(|level| Tuned::for_rules(&self.rules, level)), ..self }
    }

    /// Whether boards are searched many at a time with SIMD, which depends on the rules.
    pub fn uses_simd(&self) -> bool {
        self.tuned.is_some()
    }

    /// Makes pieces spawn with their lowest cells in row `y`, and without an immediate drop.
    #[must_use]
    pub fn with_spawn_row(mut self, y: u8) -> Self {
        self.spawns = self.spawns.map(|piece| piece.shape().at(piece.x(), y));
        self.rules.spawn.drop = false;
        self
    }

    /// The placements on one board. There are none if the piece cannot spawn, or the rules lack it.
    pub fn moves<C: Capacity>(&self, board: &Board<C>, kind: Kind) -> Moves {
        let mut moves = Moves::new(kind);
        self.for_each_move(std::slice::from_ref(board), kind, |_, found| moves.insert(found));
        moves
    }

    /// Like [`moves`](Self::moves), for the piece that follows a line clear. Under rules with the
    /// [clutch](tetris_core::rules::Spawn::clutch), it spawns higher if its place is taken.
    pub fn moves_after_a_clear<C: Capacity>(&self, board: &Board<C>, kind: Kind) -> Moves {
        if self.needs_full_board::<C>(kind) {
            return self.moves_after_a_clear(&full(board), kind);
        }
        let is_blocked = self.has(kind) && self.entering(board, kind).is_none();
        match is_blocked.then(|| self.rules.clutched(board, self.spawns[kind as usize])).flatten() {
            Some(raised) => self.clone().with_spawn_row(raised.y()).moves(board, kind),
            None => self.moves(board, kind),
        }
    }

    /// Calls `visit` with each board's index and each of its placements. One board's placements are
    /// visited consecutively, but the boards may not be visited in the order of the slice. The
    /// order is the same on every machine.
    ///
    /// ```
    /// use tetris_search::MoveGenerator;
    /// use tetris_core::{Board, Kind, Rules};
    ///
    /// let boards: [Board; 2] = ["..........".parse()?, "XXX.......\n..........\n..........".parse()?];
    /// let mut counts = [0; 2];
    /// MoveGenerator::new(&Rules::guideline())?.for_each_move(&boards, Kind::O, |index, _| counts[index] += 1);
    /// assert_eq!(counts, [9, 12]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_each_move<C: Capacity>(
        &self,
        boards: &[Board<C>],
        kind: Kind,
        mut visit: impl FnMut(usize, Placement),
    ) {
        self.generate(boards, kind, &mut visit);
    }

    /// The total number of placements on these boards. Counting is faster than visiting each one.
    pub fn count_moves<C: Capacity>(&self, boards: &[Board<C>], kind: Kind) -> u64 {
        let mut count = Count(0);
        self.generate(boards, kind, &mut count);
        count.0
    }

    /// Calls `visit` with batches of children: the boards left after each placement on each of
    /// `boards`. A child keeps only the 32 rows from row `floor` up. See [`simd`](crate::simd).
    pub fn for_each_child<C: Capacity>(
        &self,
        boards: &[Board<C>],
        (kind, floor): (Kind, u8),
        visit: &mut dyn FnMut(&Children),
    ) {
        let mut builder = Builder::new(&self.rules, (kind, floor), visit);
        for boards in boards.chunks(LANES) {
            let parents = BoardLanes::of(boards, self.rules.width, floor);
            let ceiling = self.ceiling_in_lanes(boards).filter(|_| floor == 0 && self.has(kind));
            let searched = self.tuned.zip(ceiling).and_then(|(tuned, ceiling)| {
                tuned.search_in_lanes(&parents, self.entry(kind), ceiling, Some(&mut builder))
            });
            if searched.is_none() {
                self.for_each_move(boards, kind, |lane, placement| {
                    builder.add_one(&parents, lane, placement)
                });
            }
            builder.first_parent += LANES as u32;
        }
        builder.finish();
    }

    /// The lowest ceiling among `boards`. `None` unless the vector path supports the rules and
    /// every board fits in [`BoardLanes`] without losing a filled cell.
    pub(crate) fn ceiling_in_lanes<C: Capacity>(&self, boards: &[Board<C>]) -> Option<u8> {
        let fits =
            |board: &Board<C>| board.width() == self.rules.width && board.stack_height() <= 32;
        self.tuned.and(boards.iter().map(|board| fits(board).then(|| board.ceiling())).min()?)
    }

    /// The number of placements, or `None` if the vector path cannot search these boards.
    pub(crate) fn count_in_lanes(
        &self,
        boards: &BoardLanes,
        kind: Kind,
        ceiling: u8,
    ) -> Option<u64> {
        self.tuned?.search_in_lanes(boards, self.entry(kind), ceiling, None)
    }

    /// Visits the boards left after each placement of `kind`. Those on which `next` cannot spawn
    /// may be skipped. Returns `None` if the vector path cannot search `boards`.
    pub(crate) fn visit_in_lanes(
        &self,
        boards: &BoardLanes,
        [kind, next]: [Kind; 2],
        ceiling: u8,
        mut visit: impl FnMut(&BoardLanes),
    ) -> Option<()> {
        let visit = &mut |children: &Children| visit(&children.boards);
        let mut builder = Builder::new(&self.rules, (kind, 0), visit);
        builder.next_spawn = Some(self.spawns[next as usize]);
        self.tuned?.search_in_lanes(boards, self.entry(kind), ceiling, Some(&mut builder))?;
        builder.finish();
        Some(())
    }

    fn generate<C: Capacity, F: Found>(&self, boards: &[Board<C>], kind: Kind, found: &mut F) {
        if !self.has(kind) {
            return;
        }
        let one_board = |index: usize, found: &mut F| {
            self.search_one(&boards[index], kind, &mut |each| found.add(index, each));
        };
        match self.tuned {
            Some(tuned) => tuned.generate(boards, self.entry(kind), found, one_board),
            None => (0..boards.len()).for_each(|index| one_board(index, found)),
        }
    }

    /// Searches one board without the vector path.
    fn search_one<C: Capacity>(
        &self,
        board: &Board<C>,
        kind: Kind,
        visit: &mut dyn FnMut(Placement),
    ) {
        if self.needs_full_board::<C>(kind) {
            return self.search_one(&full(board), kind, visit);
        }
        let has_corners = kind == Kind::T && self.rules.has_t_spins();
        // A piece that spawns immobile is there both with a spin and without one.
        let can_move = |start: Piece| {
            [(0, 1), (0, -1), (1, 0), (-1, 0)]
                .iter()
                .any(|&(right, up)| board.fits(start.moved(right, up)))
        };
        match self.entering(board, kind).map(ActivePiece::piece) {
            Some(start) if !has_corners && board.fits(start) && can_move(start) => {
                self.moves_by_columns(board, start, visit);
            }
            _ => self.plain_moves(board, kind).into_iter().for_each(visit),
        }
    }

    fn has(&self, kind: Kind) -> bool {
        self.rules.kinds().contains(kind)
    }

    /// Whether a board of capacity `C` must be converted, because it has no room for this piece.
    fn needs_full_board<C: Capacity>(&self, kind: Kind) -> bool {
        !C::ANY_PIECES && !self.spawns[kind as usize].shape().is_tetromino()
    }

    /// The piece at its spawn position, and whether it falls one row as soon as it spawns.
    fn entry(&self, kind: Kind) -> (Piece, bool) {
        (self.spawns[kind as usize], self.rules.spawn.drop)
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The piece at a placement, with these rules' shapes.
    #[inline]
    pub fn piece(&self, placement: Placement) -> Piece {
        self.rules.piece(placement)
    }

    /// The placement that covers the piece's cells, using the first orientation with that shape.
    pub fn placement(&self, piece: Piece) -> Placement {
        let has_same_cells = |&orientation: &Orientation| {
            self.rules.shape(piece.kind(), orientation).columns() == piece.shape().columns()
        };
        let first = Orientation::ALL.into_iter().find(has_same_cells);
        Placement::new(piece.kind(), first.unwrap_or(piece.orientation()), piece.x(), piece.y())
    }

    /// The rough time to search one board, in units of about 20 ns.
    pub(crate) fn cost_of_a_search(&self) -> u64 {
        match (self.tuned, self.rules.has_t_spins()) {
            (Some(_), _) => 40,
            (None, false) => 100,
            (None, true) => 1000,
        }
    }

    /// The newly spawned piece, or `None` if spawning it would top out or the rules lack it.
    fn entering<C: Capacity>(&self, board: &Board<C>, kind: Kind) -> Option<ActivePiece> {
        self.has(kind)
            .then(|| ActivePiece::enter(&self.rules, board, self.spawns[kind as usize]))?
    }
}

pub(crate) fn full<C: Capacity>(board: &Board<C>) -> Board {
    board.to_capacity().expect("the full capacity holds any board")
}
