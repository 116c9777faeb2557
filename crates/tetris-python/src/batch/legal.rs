//! Which actions are legal, and which placement each one stands for.
//!
//! A *drop* is a placement without a spin that has no filled cell anywhere above it. Its action is
//! `orientation * width + x`. Every legal action is one of the move generator's placements.

use std::array;

use tetris_core::{
    ActivePiece, Board, Capacity, Engine, Full, Game, Kind, Orientation, Piece, Placement, Rules,
    SetupError, Spin, Turn,
};
use tetris_search::MoveGenerator;

use super::episode::Episode;
use super::task::{Actions, Task};

/// The legal actions of one game.
#[derive(Clone, Debug, Default)]
pub(super) struct Legal {
    /// False from the time the game changes until [`refresh`] has run.
    pub is_current: bool,
    /// Whether some tucks or spins were left out because there were too few spare actions.
    pub has_left_out: bool,
    /// 1 for each legal action, and 0 for the others.
    pub mask: Vec<i8>,
    /// The kind of the current piece, and the kind that hold would give if that is different.
    kinds: [Option<Kind>; 2],
    /// The placements of the spare actions that are in use.
    spares: Vec<Placement>,
    heights: Heights,
}

/// The height of each column, padded with zeros so that four can be read starting at any column.
#[derive(Clone, Debug)]
struct Heights([u8; Full::WIDTH as usize + 3]);

impl Default for Heights {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Heights {
    /// Measures every column of `board`, and returns the greatest height.
    #[inline]
    fn measure<C: Capacity>(&mut self, board: &Board<C>) -> u8 {
        (0..board.width()).zip(&mut self.0).fold(0, |tallest, (x, height)| {
            *height = board.column_height(x);
            tallest.max(*height)
        })
    }

    /// The row on which a shape rests when it is dropped from above the stack at column `x`.
    #[inline]
    fn drop_row(&self, underside: Underside, x: u8) -> u8 {
        let under_shape = self.0[x.into()..][..4].iter().zip(underside);
        under_shape.map(|(height, gap)| height.saturating_sub(gap)).fold(0, u8::max)
    }

    /// Whether no filled cell is above a shape at (`x`, `y`).
    ///
    /// All four columns are compared at once, one in each byte of a `u32`. A byte's high bit
    /// survives the subtraction if the shape is at or above that column's height.
    #[inline]
    fn is_open_above(&self, underside: Underside, x: u8, y: u8) -> bool {
        const HIGH_BITS: u32 = u32::from_le_bytes([0x80; 4]);
        let heights = u32::from_le_bytes(self.0[x.into()..][..4].try_into().expect("four bytes"));
        let lowest_cells = u32::from_le_bytes(underside) + u32::from_le_bytes([y; 4]);
        ((lowest_cells | HIGH_BITS) - heights) & HIGH_BITS == HIGH_BITS
    }
}

/// For each column of a shape, the row of the shape's lowest cell in that column. Columns past the
/// shape's right edge hold [`ABOVE_ANY_STACK`].
type Underside = [u8; 4];
const ABOVE_ANY_STACK: u8 = 64;

impl Legal {
    #[inline]
    pub fn placement(&self, task: &Task, action: usize) -> Option<Placement> {
        self.mask.get(action).filter(|&&is_legal| is_legal == 1)?;
        if let Some(spare) = action.checked_sub(2 * task.drops.count) {
            return Some(self.spares[spare]);
        }
        let kind_index = usize::from(action >= task.drops.count);
        let (orientation, x) = task.drops.places[action - kind_index * task.drops.count];
        let kind = self.kinds[kind_index]?;
        let y =
            self.heights.drop_row(task.drops.undersides[kind as usize][orientation as usize], x);
        Some(Placement::new(kind, orientation, x, y))
    }

    #[inline(never)]
    fn add_spare(&mut self, task: &Task, placement: Placement) {
        if task.settings.actions != Actions::Placements {
            return;
        }
        match self.mask.get_mut(2 * task.drops.count + self.spares.len()) {
            Some(is_legal) => {
                *is_legal = 1;
                self.spares.push(placement);
            }
            None => self.has_left_out = true,
        }
    }
}

#[inline]
fn action_of_drop(width: u8, placement: Placement) -> usize {
    placement.orientation as usize * usize::from(width) + usize::from(placement.x)
}

/// Finds the legal actions of each game that has changed. A game with no legal action is
/// terminated.
pub(super) fn refresh<C: Capacity>(task: &Task, episodes: &mut [Episode<C>]) {
    if task.uses_keys() {
        return;
    }
    // For each kind, the games that need a move search for that kind. Each entry is the game's
    // index and the number of the piece's first drop action.
    let mut searches: [Vec<(usize, usize)>; 7] =
        array::from_fn(|_| Vec::with_capacity(episodes.len()));
    for (index, Episode { engine, legal, result, .. }) in episodes.iter_mut().enumerate() {
        if std::mem::replace(&mut legal.is_current, true) {
            continue;
        }
        let view = engine.view();
        let can_act = !result.terminated;
        let in_play = view.piece().map(Piece::kind).filter(|_| can_act);
        let offers_hold = can_act && task.settings.actions == Actions::Placements;
        let from_hold = view.kind_from_hold().filter(|&kind| offers_hold && Some(kind) != in_play);
        (legal.kinds, legal.has_left_out) = ([in_play, from_hold], false);
        legal.spares.clear();
        legal.mask.clear();
        let stack_height = legal.heights.measure(engine.board());
        match in_play.and_then(|kind| task.drops.known_mask(task, stack_height, kind)) {
            Some(mask) => legal.mask.extend_from_slice(mask),
            None => {
                legal.mask.resize(task.action_count, 0);
                for (kind_index, kind) in legal.kinds.into_iter().enumerate() {
                    kind.into_iter().for_each(|kind| {
                        searches[kind as usize].push((index, kind_index * task.drops.count))
                    });
                }
            }
        }
    }

    let mut boards = Vec::with_capacity(searches.iter().map(Vec::len).fold(0, usize::max));
    for (kind, searches) in Kind::ALL.into_iter().zip(&searches) {
        boards.clear();
        boards.extend(searches.iter().map(|&(index, _)| episodes[index].engine.board().clone()));
        let (width, undersides) = (task.rules.width, task.drops.undersides[kind as usize]);
        task.generator.for_each_move(
            &boards,
            kind,
            #[inline(always)]
            |search, placement| {
                let (index, first_drop) = searches[search];
                let (legal, Placement { orientation, x, y, spin, .. }) =
                    (&mut episodes[index].legal, placement);
                if spin == Spin::None
                    && legal.heights.is_open_above(undersides[orientation as usize], x, y)
                {
                    legal.mask[first_drop + action_of_drop(width, placement)] = 1;
                } else {
                    legal.add_spare(task, placement);
                }
            },
        );
    }
    for &(index, _) in searches.iter().flatten() {
        if !episodes[index].legal.mask.contains(&1) {
            episodes[index].result.terminated = true;
        }
    }
}

/// Tables about drops, computed once from the rules.
#[derive(Debug)]
pub(super) struct Drops {
    /// The number of drop actions for one piece: four times the board's width.
    pub count: usize,
    /// The orientation and column of each drop action.
    places: Vec<(Orientation, u8)>,
    /// The underside of each shape, indexed by kind and then by orientation.
    undersides: [[Underside; 4]; 7],
    /// For each kind, its action mask on an empty board, and the greatest stack height at which
    /// that mask is still correct.
    on_low_stacks: [Option<(Vec<i8>, u8)>; 7],
}

impl Drops {
    pub fn new(rules: &Rules, generator: &MoveGenerator) -> Result<Self, SetupError> {
        let places = Vec::from_iter(
            Orientation::ALL
                .into_iter()
                .flat_map(|facing| (0..rules.width).map(move |x| (facing, x))),
        );
        // Take the empty board from an engine, because only an engine applies the rules' ceiling to
        // a board. Use endless mode, because a dig would start with garbage.
        let endless = Engine::new(rules.clone().in_mode(tetris_core::Mode::Endless), 0)?;
        let on_low_stacks = Kind::ALL.map(|kind| {
            let mut mask = vec![0; places.len()];
            for placement in generator.moves(endless.board(), kind) {
                mask[action_of_drop(rules.width, placement)] |=
                    i8::from(placement.spin == Spin::None);
            }
            Some((mask, rows_that_block_nothing(rules, endless.board(), kind)?))
        });
        let underside = |kind, facing| {
            let columns = rules.shape(kind, facing).columns();
            columns.map(
                |cells| if cells == 0 { ABOVE_ANY_STACK } else { cells.trailing_zeros() as u8 },
            )
        };
        let undersides =
            Kind::ALL.map(|kind| Orientation::ALL.map(|facing| underside(kind, facing)));
        Ok(Self { count: places.len(), places, undersides, on_low_stacks })
    }

    /// The precomputed action mask, if the stack is so low that no search is needed.
    #[inline]
    fn known_mask(&self, task: &Task, stack_height: u8, kind: Kind) -> Option<&[i8]> {
        let (mask, rows) = self.on_low_stacks[kind as usize].as_ref()?;
        (task.settings.actions == Actions::Drops && stack_height <= *rows).then_some(mask)
    }
}

/// How many rows at the bottom a piece never touches while it spawns and turns to each of its
/// orientations. Above a stack of that height, the piece can shift to any column and drop, just as
/// on an empty board. `None` if turns alone do not reach all four orientations.
fn rows_that_block_nothing(rules: &Rules, empty: &Board, kind: Kind) -> Option<u8> {
    let entered = ActivePiece::enter(rules, empty, rules.spawn_piece(kind))?.piece();
    let (mut reached, mut lowest_row) = (vec![entered], entered.y());
    for index in 0..Orientation::ALL.len() {
        let piece = *reached.get(index)?;
        for turn in Turn::ALL {
            if let Some((turned, _)) = rules.turn(empty, piece, turn)
                && reached.iter().all(|other| other.orientation() != turned.orientation())
            {
                // Count the unkicked position too: some kicks depend on which cells it would hit.
                let in_place = rules.turn_in_place(piece, turn).y().cast_signed().max(0);
                lowest_row = lowest_row.min(turned.y()).min(in_place.cast_unsigned());
                reached.push(turned);
            }
        }
    }
    // A piece that rests right after its turn could count as a spin, so keep a row of air under it.
    lowest_row.checked_sub(1)
}
