//! What a bot is told.

use tetris_core::rules::RandomizerKind;
use tetris_core::{Board, Kind, Outcome, Placement, Rules, Status, Streak, View};

use crate::MoveGenerator;

/// All that a player can see as a piece enters, and nothing that they cannot. It owns its data, so
/// it can go to another thread.
///
/// ```
/// use tetris_bot::Position;
/// use tetris_core::{Button, Engine, Game, Rules};
///
/// let mut game = Engine::new(Rules::guideline(), 1)?;
/// assert_eq!(Position::of(&game.view()).queue().len(), 6);
/// while !game.is_over() {
///     game.tap(Button::HardDrop);
/// }
/// let last = Position::of(&game.view());
/// assert!(last.queue().is_empty() && last.board() == game.board());
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) rules: Rules,
    pub(crate) board: Board,
    /// The piece in play, then the previews.
    pub(crate) queue: Vec<Kind>,
    pub(crate) held: Option<Kind>,
    pub(crate) can_hold: bool,
    pub(crate) streak: Streak,
    pub(crate) garbage: u32,
    /// What is left of a 7-bag after the queue, where counting pieces tells.
    pub(crate) bag: Option<Vec<Kind>>,
}

impl Position {
    /// During a delay, it is that of the piece to come.
    pub fn of(view: &View<'_>) -> Self {
        let mut queue: Vec<Kind> =
            view.piece().map(|piece| piece.kind()).into_iter().chain(view.previews()).collect();
        let stack = view.to_stack();
        if stack.is_err() || view.status() != Status::Playing {
            queue.clear();
        }
        Self {
            rules: view.rules().clone(),
            // Only a game from outside, whose stack breaks its own rules, has none.
            board: stack.map_or_else(
                |_| Board::new(4, 4).expect("the least size"),
                |stack| stack.board().clone(),
            ),
            held: view.held(),
            can_hold: view.can_hold(),
            streak: view.streak(),
            garbage: view.garbage_queued(),
            bag: rest_of_bag(view, &queue),
            queue,
        }
    }

    /// The rules being played.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The locked cells.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece in play, and then the previews. It is empty once the game has ended.
    pub fn queue(&self) -> &[Kind] {
        &self.queue
    }

    /// The piece in hold.
    pub fn held(&self) -> Option<Kind> {
        self.held
    }

    /// Whether hold can be used.
    pub fn can_hold(&self) -> bool {
        self.can_hold
    }

    /// As [`View::clears_in_a_row`].
    pub fn clears_in_a_row(&self) -> u16 {
        self.streak.clears_in_a_row()
    }

    /// As [`View::back_to_back`].
    pub fn back_to_back(&self) -> bool {
        self.streak.back_to_back()
    }

    /// As [`View::garbage_queued`].
    pub fn garbage_queued(&self) -> u32 {
        self.garbage
    }

    /// The placement under the move generator's name for it, if the player can bring it about.
    pub fn find_legal(&self, placement: Placement) -> Option<Placement> {
        let generator =
            MoveGenerator::new(&self.rules).ok().filter(|_| self.has_to_hand(placement.kind))?;
        let named = generator.placement(generator.piece(placement)).with_spin(placement.spin);
        generator.moves(&self.board, placement.kind).contains(named).then_some(named)
    }

    /// Whether it is in play, or hold would bring it.
    pub(crate) fn has_to_hand(&self, kind: Kind) -> bool {
        let from_hold = self.held.or(self.queue.get(1).copied()).filter(|_| self.can_hold);
        self.queue.first().is_some_and(|&current| kind == current || Some(kind) == from_hold)
    }

    /// The position after a legal placement, with no new preview and no garbage.
    pub(crate) fn after(&self, placement: Placement) -> Self {
        let mut next = self.clone();
        let current = next.queue.remove(0);
        if placement.kind != current && next.held.replace(current).is_none() {
            next.queue.remove(0);
        }
        let mut lock = Outcome::new(self.rules.piece(placement));
        next.board.lock(lock.piece);
        (lock.lines, lock.spin) = (next.board.clear_full_rows().count_ones() as u8, placement.spin);
        next.streak = self.streak.after_lock(&self.rules, lock).0;
        Self { can_hold: self.rules.hold, ..next }
    }
}

fn rest_of_bag(view: &View<'_>, queue: &[Kind]) -> Option<Vec<Kind>> {
    let dealt = view.pieces() as usize + usize::from(view.held().is_some()) + queue.len();
    let from_this_bag = &queue[queue.len().checked_sub(dealt % 7)?..];
    let rest: Vec<Kind> =
        Kind::ALL.into_iter().filter(|kind| !from_this_bag.contains(kind)).collect();
    let is_bag = view.rules().randomizer == RandomizerKind::SevenBag
        && rest.len() + from_this_bag.len() == 7;
    is_bag.then_some(rest)
}
