//! The move generator. The vector search (`vector/`) does nearly all of its work, under any rules.
//! The plain search (`plain.rs`) takes the few boards that it declines, and is its reference.

mod board_lanes;
mod children;
mod found;
mod keys;
mod plain;
mod set;
mod vector;

pub use board_lanes::{BoardLanes, LANES, Words};
pub use children::{Children, remove_rows};
use fearless_simd::Level;
pub use keys::Key;
pub use set::{Moves, Placements};
use tetris_core::rules::{BlockOut, Gravity, SoftDrop};
use tetris_core::{
    ActivePiece, Board, Capacity, Kind, Orientation, Piece, Placement, Rules, SetupError,
};

use self::children::Builder;
use self::found::{Count, Found};
use self::vector::{Prepared, Search};

/// Finds every placement where a piece can lock, tucks and kicks included, without allocating.
///
/// Two placements are distinct if they differ in their cells or in their spin. Where several
/// orientations cover the same cells, as with I, S and Z, the placement uses the first of them. The
/// generator assumes that the player has unlimited time to move, so under high gravity some
/// placements may be out of reach. Under rules with neither gravity nor soft drop, it finds only
/// straight drops, one board at a time.
///
/// Boards are searched many at a time with SIMD, under any rules. To benefit, pass whole slices of
/// boards to [`for_each_move`](Self::for_each_move). Making a generator prepares the rules' shapes
/// and kicks, which takes a few microseconds, so keep it.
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
    prepared: Prepared,
}

impl MoveGenerator {
    /// A generator for these rules, if they are valid.
    pub fn new(rules: &Rules) -> Result<Self, SetupError> {
        rules.validate()?;
        let mut spawns = [rules.spawn_piece(Kind::I); Kind::COUNT];
        rules.kinds().for_each(|kind| spawns[kind as usize] = rules.spawn_piece(kind));
        Ok(Self { rules: rules.clone(), spawns, prepared: Prepared::new(rules) })
    }

    /// Searches with this instruction set instead of the processor's best. The placements are the
    /// same either way.
    #[must_use]
    pub fn with_simd(mut self, level: Level) -> Self {
        self.prepared.level = level;
        self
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
            let search = self.ceiling_in_lanes(boards).filter(|_| floor == 0);
            let search = search.and_then(|ceiling| self.search(kind, ceiling));
            let searched = search.and_then(|search| search.in_lanes(&parents, Some(&mut builder)));
            if searched.is_none() {
                self.for_each_move(boards, kind, |lane, placement| {
                    builder.add_one(&parents, lane, placement)
                });
            }
            builder.first_parent += LANES as u32;
        }
        builder.finish();
    }

    /// The ceiling of `boards`. `None` unless they all have the same one, and fit in [`BoardLanes`]
    /// without losing a filled cell.
    pub(crate) fn ceiling_in_lanes<C: Capacity>(&self, boards: &[Board<C>]) -> Option<u8> {
        let size = (self.rules.width, boards.first()?.ceiling());
        let fits = |board: &Board<C>| {
            (board.width(), board.ceiling()) == size && board.stack_height() <= 32
        };
        boards.iter().all(fits).then_some(size.1)
    }

    /// The number of placements, or `None` if the vector search cannot search these boards.
    pub(crate) fn count_in_lanes(
        &self,
        boards: &BoardLanes,
        kind: Kind,
        ceiling: u8,
    ) -> Option<u64> {
        self.search(kind, ceiling)?.in_lanes(boards, None)
    }

    /// Visits the boards left after each placement of `kind`. Those on which `next` cannot spawn
    /// may be skipped. Returns `None` if the vector search cannot search `boards`.
    pub(crate) fn visit_in_lanes(
        &self,
        boards: &BoardLanes,
        [kind, next]: [Kind; 2],
        ceiling: u8,
        mut visit: impl FnMut(&BoardLanes),
    ) -> Option<()> {
        let visit = &mut |children: &Children| visit(&children.boards);
        let mut builder = Builder::new(&self.rules, (kind, 0), visit);
        let ends_at_spawn = self.rules.top_out.block_out == BlockOut::AtSpawn;
        builder.next_spawn = ends_at_spawn.then_some(self.spawns[next as usize]);
        self.search(kind, ceiling)?.in_lanes(boards, Some(&mut builder))?;
        builder.finish();
        Some(())
    }

    fn generate<C: Capacity, F: Found>(&self, boards: &[Board<C>], kind: Kind, found: &mut F) {
        let search = boards.first().and_then(|board| self.search(kind, board.ceiling()));
        let plainly = |index: usize, found: &mut F| {
            let moves = self.plain_moves(&boards[index], kind);
            moves.into_iter().for_each(|each| found.add(index, each));
        };
        match search {
            Some(search) => search.generate(boards, found, &plainly),
            None => (0..boards.len()).for_each(|index| plainly(index, found)),
        }
    }

    /// Whether a hard drop is the only way down.
    #[inline]
    fn drops_straight(&self) -> bool {
        self.rules.drops.soft == SoftDrop::Off && self.rules.gravity == Gravity::None
    }

    /// The vector search for a kind. `None` if the rules lack it, or allow only straight drops.
    #[inline]
    fn search(&self, kind: Kind, ceiling: u8) -> Option<Search<'_>> {
        let spawn = Some(self.spawns[kind as usize])
            .filter(|spawn| spawn.kind() == kind && !self.drops_straight())?;
        self.prepared.search(&self.rules, spawn, ceiling)
    }

    fn has(&self, kind: Kind) -> bool {
        self.rules.kinds().contains(kind)
    }

    /// Whether a board of capacity `C` must be converted, because it has no room for this piece.
    fn needs_full_board<C: Capacity>(&self, kind: Kind) -> bool {
        !C::ANY_PIECES && !self.spawns[kind as usize].shape().is_tetromino()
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

    /// The newly spawned piece, or `None` if spawning it would top out or the rules lack it.
    fn entering<C: Capacity>(&self, board: &Board<C>, kind: Kind) -> Option<ActivePiece> {
        self.has(kind)
            .then(|| ActivePiece::enter(&self.rules, board, self.spawns[kind as usize]))?
    }
}

pub(crate) fn full<C: Capacity>(board: &Board<C>) -> Board {
    board.to_capacity().expect("the full capacity holds any board")
}
