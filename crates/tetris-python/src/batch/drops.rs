//! Tables about the straight drops of each piece.

use tetris_core::{
    ActivePiece, Board, Engine, Kind, Kinds, Orientation, Placement, Rules, SetupError, Spin, Turn,
};
use tetris_search::MoveGenerator;

/// For each column of a shape, the row of the shape's lowest cell in that column. Columns past the
/// shape's right edge hold [`ABOVE_ANY_STACK`]. There are eight, to fill a word.
pub(super) type Underside = [u8; 8];
const ABOVE_ANY_STACK: u8 = 64;

#[inline]
pub(super) fn action_of_drop(width: u8, placement: Placement) -> usize {
    placement.orientation as usize * usize::from(width) + usize::from(placement.x)
}

/// Tables about drops, computed once from the rules.
#[derive(Debug)]
pub(super) struct Drops {
    /// The number of drop actions for one piece: four times the board's width.
    pub count: usize,
    /// The orientation and column of each drop action.
    pub places: Vec<(Orientation, u8)>,
    /// The underside of each shape, indexed by kind and then by orientation.
    pub undersides: [[Underside; 4]; Kind::COUNT],
    /// For each kind, its action mask on an empty board, and the greatest stack height at which
    /// that mask is still correct.
    on_low_stacks: Vec<Option<(Vec<i8>, u8)>>,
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
        let on_low_stacks = Vec::from_iter(Kinds::EVERY.map(|kind| {
            rules.kinds().contains(kind).then_some(())?;
            let mut mask = vec![0; places.len()];
            for placement in generator.moves(endless.board(), kind) {
                mask[action_of_drop(rules.width, placement)] |=
                    i8::from(placement.spin == Spin::None);
            }
            Some((mask, rows_that_block_nothing(rules, endless.board(), kind)?))
        }));
        let mut undersides = [[[ABOVE_ANY_STACK; 8]; 4]; Kind::COUNT];
        for (kind, facing) in
            rules.kinds().flat_map(|kind| Orientation::ALL.map(|facing| (kind, facing)))
        {
            for (x, y) in rules.shape(kind, facing).cells() {
                let lowest = &mut undersides[kind as usize][facing as usize][usize::from(x)];
                *lowest = y.min(*lowest);
            }
        }
        Ok(Self { count: places.len(), places, undersides, on_low_stacks })
    }

    /// The precomputed mask of the drop actions, if the stack is so low that no search is needed.
    #[inline]
    pub fn known_mask(&self, stack_height: u8, kind: Kind) -> Option<&[i8]> {
        let (mask, rows) = self.on_low_stacks[kind as usize].as_ref()?;
        (stack_height <= *rows).then_some(mask)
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
