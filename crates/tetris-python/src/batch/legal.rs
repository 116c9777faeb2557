//! Which actions are legal, and which placement each one stands for.
//!
//! A *drop* is a placement without a spin that has no filled cell anywhere above it. Its action is
//! `orientation * width + x`. Every legal action is one of the move generator's placements.

use tetris_core::{
    ActivePiece, Board, Engine, Game, Kind, Orientation, Piece, Placement, Rules, SetupError, Spin,
    Turn,
};
use tetris_search::MoveGenerator;

use super::episode::Episode;
use super::task::{Actions, Task};

/// The legal actions of one game.
#[derive(Clone, Debug, Default)]
pub(super) struct Legal {
    /// False once the game has moved on, until [`refresh`] has run.
    pub is_current: bool,
    /// Whether the spare actions were too few for the tucks and spins.
    pub has_left_out: bool,
    /// 1 for each legal action, and 0 for the others.
    pub mask: Vec<i8>,
    /// The kind in play, and the kind that hold would bring if that is another.
    kinds: [Option<Kind>; 2],
    /// The placements of the spare actions that are in use.
    spares: Vec<Placement>,
}

impl Legal {
    #[inline]
    pub fn placement(&self, task: &Task, board: &Board, action: usize) -> Option<Placement> {
        self.mask.get(action).filter(|&&is_legal| is_legal == 1)?;
        if let Some(spare) = action.checked_sub(2 * task.drops.count) {
            return Some(self.spares[spare]);
        }
        let is_from_hold = action >= task.drops.count;
        let (orientation, x) = task.drops.places[action % task.drops.count];
        let shape = task.rules.shape(self.kinds[usize::from(is_from_hold)]?, orientation);
        let resting_rows =
            shape.cells().map(|(right, up)| board.column_height(x + right).saturating_sub(up));
        Some(shape.at(x, resting_rows.into_iter().fold(0, u8::max)).into())
    }

    /// `hand` is 0 for the piece in play, and 1 for the piece from hold.
    #[inline]
    fn add(&mut self, task: &Task, board: &Board, hand: usize, placement: Placement) {
        if is_drop(&task.rules, board, placement) {
            self.mask[hand * task.drops.count + action_of_drop(&task.rules, placement)] = 1;
        } else if task.settings.actions == Actions::Placements {
            match self.mask.get_mut(2 * task.drops.count + self.spares.len()) {
                Some(is_legal) => {
                    *is_legal = 1;
                    self.spares.push(placement);
                }
                None => self.has_left_out = true,
            }
        }
    }
}

#[inline]
fn is_drop(rules: &Rules, board: &Board, placement: Placement) -> bool {
    let above = rules.piece(placement).cells().map(|(x, y)| board.column(x) >> y);
    above.into_iter().fold(0, |all, cells| all | cells) == 0 && placement.spin == Spin::None
}

#[inline]
fn action_of_drop(rules: &Rules, placement: Placement) -> usize {
    placement.orientation as usize * usize::from(rules.width) + usize::from(placement.x)
}

/// Finds the legal actions of each game that has moved on. A game that has none is over.
pub(super) fn refresh(task: &Task, episodes: &mut [Episode]) {
    if task.uses_keys() {
        return;
    }
    // For each kind, the games that need a search for it, and whether it is their piece from hold.
    let mut searches: [Vec<(usize, usize)>; 7] = Default::default();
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
        match in_play.and_then(|kind| task.drops.known_mask(task, engine.board(), kind)) {
            Some(mask) => legal.mask.extend_from_slice(mask),
            None => {
                legal.mask.resize(task.action_count, 0);
                for (hand, kind) in legal.kinds.into_iter().enumerate() {
                    kind.into_iter().for_each(|kind| searches[kind as usize].push((index, hand)));
                }
            }
        }
    }

    let mut boards = Vec::with_capacity(searches.iter().map(Vec::len).fold(0, usize::max));
    for (kind, searches) in Kind::ALL.into_iter().zip(&searches) {
        boards.clear();
        boards.extend(searches.iter().map(|&(index, _)| episodes[index].engine.board().clone()));
        task.generator.for_each_move(&boards, kind, |search, placement| {
            let (index, hand) = searches[search];
            episodes[index].legal.add(task, &boards[search], hand, placement);
        });
    }
    for &(index, _) in searches.iter().flatten() {
        if !episodes[index].legal.mask.contains(&1) {
            episodes[index].result.terminated = true;
        }
    }
}

/// What is known about drops before any game starts.
#[derive(Debug)]
pub(super) struct Drops {
    /// The actions for the drops of one piece, which is four times the width.
    pub count: usize,
    /// The orientation and column of each.
    places: Vec<(Orientation, u8)>,
    /// For each kind, its mask on an empty board, and the tallest stack on which that mask holds.
    on_low_stacks: [Option<(Vec<i8>, u8)>; 7],
}

impl Drops {
    pub fn new(rules: &Rules, generator: &MoveGenerator) -> Result<Self, SetupError> {
        let places = Vec::from_iter(
            Orientation::ALL
                .into_iter()
                .flat_map(|facing| (0..rules.width).map(move |x| (facing, x))),
        );
        // Only an engine gives a board the ceiling of its rules. A dig would not start empty.
        let endless = Engine::new(rules.clone().in_mode(tetris_core::Mode::Endless), 0)?;
        let on_low_stacks = Kind::ALL.map(|kind| {
            let mut mask = vec![0; places.len()];
            for placement in generator.moves(endless.board(), kind) {
                mask[action_of_drop(rules, placement)] |= i8::from(placement.spin == Spin::None);
            }
            Some((mask, rows_that_block_nothing(rules, endless.board(), kind)?))
        });
        Ok(Self { count: places.len(), places, on_low_stacks })
    }

    /// The whole mask, if the stack is so low that no search is needed.
    #[inline]
    fn known_mask(&self, task: &Task, board: &Board, kind: Kind) -> Option<&[i8]> {
        let (mask, rows) = self.on_low_stacks[kind as usize].as_ref()?;
        (task.settings.actions == Actions::Drops && board.stack_height() <= *rows).then_some(mask)
    }
}

/// The rows at the bottom that a piece never touches while it enters and turns to each of its
/// orientations. Above a stack of that height it can then shift anywhere and drop, just as on an
/// empty board. `None` if turns alone do not reach all four orientations.
fn rows_that_block_nothing(rules: &Rules, empty: &Board, kind: Kind) -> Option<u8> {
    let entered = ActivePiece::enter(rules, empty, rules.spawn_piece(kind))?.piece();
    let (mut reached, mut lowest_row) = (vec![entered], entered.y());
    for index in 0..Orientation::ALL.len() {
        let piece = *reached.get(index)?;
        for turn in Turn::ALL {
            if let Some((turned, _)) = rules.turn(empty, piece, turn)
                && reached.iter().all(|other| other.orientation() != turned.orientation())
            {
                // Some kicks depend on what the turn in place would have hit.
                let in_place = rules.turn_in_place(piece, turn).y().cast_signed().max(0);
                lowest_row = lowest_row.min(turned.y()).min(in_place.cast_unsigned());
                reached.push(turned);
            }
        }
    }
    // A piece that rests right after its turn could count as a spin, so keep a row of air under it.
    lowest_row.checked_sub(1)
}
