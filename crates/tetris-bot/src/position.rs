//! The game state that a bot chooses its move from.

use std::sync::Arc;

use tetris_core::rules::RandomizerKind;
use tetris_core::sim::Exchange;
use tetris_core::{Board, Kind, Outcome, Placement, Rules, Stack, Status, View};
use tetris_search::{MoveGenerator, Moves, RouteStart, TimedGenerator};

use crate::Features;
use crate::nes::Stage;

/// Everything that a player can see as a piece spawns, and nothing more. A position owns its data,
/// so it can be sent to another thread.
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
    /// Shared, because a search clones positions by the thousand.
    pub(crate) rules: Arc<Rules>,
    pub(crate) stack: Stack,
    /// The piece in play, then the previews.
    pub(crate) queue: Vec<Kind>,
    pub(crate) held: Option<Kind>,
    pub(crate) can_hold: bool,
    pub(crate) exchange: Exchange,
    /// The pieces left in the current bag after the queue, if a player could tell by counting.
    pub(crate) bag: Option<Vec<Kind>>,
    /// If set, only these placements are legal, because gravity leaves no time to reach the others.
    pub(crate) reachable: Option<Vec<Placement>>,
    /// Under rules like the NES's, how far the game has come for a player of a known speed.
    pub(crate) stage: Option<Stage>,
    /// For a player with a reaction time, the ticks until the next piece is seen.
    pub(crate) ticks_until_seen: u32,
}

impl Position {
    /// The position that `view` shows. During a delay between pieces, it is the position for the
    /// next piece.
    pub fn of(view: &View<'_>) -> Self {
        let mut queue: Vec<Kind> =
            view.piece().map(|piece| piece.kind()).into_iter().chain(view.previews()).collect();
        let stack = view.to_stack();
        if stack.is_err() || view.status() != Status::Playing {
            queue.clear();
        }
        Self {
            rules: Arc::new(view.rules().clone()),
            // This fails only for a third-party `Game` whose stack breaks its own rules.
            stack: stack.unwrap_or_else(|_| Stack::new(4, 4).expect("the least size")),
            held: view.held(),
            can_hold: view.can_hold(),
            exchange: view.exchange(),
            bag: rest_of_bag(view, &queue),
            reachable: None,
            stage: None,
            ticks_until_seen: 0,
            queue,
        }
    }

    /// Like [`of`](Self::of), but if gravity is fast enough to matter, the only legal placements
    /// are those that `generator` can reach from the piece's current state. Under rules like the
    /// NES's, [`Modern`](crate::Modern) then also plays for the level and the lines left.
    pub fn with_gravity(view: &View<'_>, generator: &TimedGenerator) -> Self {
        let (position, level) = (Self::of(view).at_the_speed_of(view, generator), view.level());
        match view.piece_state().filter(|piece| generator.gravity_matters(piece)) {
            Some(state) => {
                position.within_reach(generator, &RouteStart::in_play(state, level), level)
            }
            None => position,
        }
    }

    /// The position for a player who presses as fast as `generator` does.
    pub(crate) fn at_the_speed_of(self, view: &View<'_>, generator: &TimedGenerator) -> Self {
        Self {
            stage: Stage::of(generator, view.level(), view.lines(), view.stack_height()),
            ..self
        }
    }

    /// Restricts the legal placements to those that `generator` can reach. `start` is the start for
    /// the first piece of the queue.
    pub(crate) fn within_reach(
        self,
        generator: &TimedGenerator,
        start: &RouteStart,
        level: u32,
    ) -> Self {
        let from_hold = self.playable_kinds().skip(1).map(|kind| RouteStart::entering(kind, level));
        let starts = [*start].into_iter().chain(from_hold);
        Self {
            reachable: Some(
                starts.flat_map(|start| generator.moves(self.board(), &start)).collect(),
            ),
            ..self
        }
    }

    /// The position for a player who has seen only the first `pieces` pieces of the queue.
    pub(crate) fn with_only_the_first(mut self, pieces: usize) -> Self {
        if pieces < self.queue.len() {
            self.queue.truncate(pieces);
            self.bag = None;
        }
        self
    }

    pub(crate) fn is_within_reach(&self, placement: Placement) -> bool {
        self.reachable.as_ref().is_none_or(|reachable| reachable.contains(&placement))
    }

    /// The rules being played.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The locked cells.
    pub fn board(&self) -> &Board {
        self.stack.board()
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

    /// The same as [`View::clears_in_a_row`].
    pub fn clears_in_a_row(&self) -> u16 {
        self.exchange.streak.clears_in_a_row()
    }

    /// The same as [`View::back_to_back`].
    pub fn back_to_back(&self) -> bool {
        self.exchange.streak.back_to_back()
    }

    /// The same as [`View::garbage_queued`].
    pub fn garbage_queued(&self) -> u32 {
        self.exchange.garbage_queued
    }

    /// Every legal placement: those of the piece in play, and then those of the piece that hold
    /// would bring, if that is another kind.
    ///
    /// ```
    /// use tetris_bot::Position;
    /// use tetris_core::{Engine, Game, Rules};
    ///
    /// let mut game = Engine::new(Rules::guideline(), 1)?;
    /// let position = Position::of(&game.view());
    /// let holes = |&placement: &_| position.features(placement).map(|features| features.holes);
    /// let tidiest = position.moves().into_iter().min_by_key(holes).unwrap();
    /// let (next, lock) = position.after(tidiest).unwrap();
    /// assert_eq!((game.place(tidiest)?.piece, game.board()), (lock.piece, next.board()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self) -> Vec<Placement> {
        let Ok(generator) = MoveGenerator::new(&self.rules) else { return Vec::new() };
        let moves = self.playable_kinds().flat_map(|kind| self.moves_of(&generator, kind));
        moves.filter(|&placement| self.is_within_reach(placement)).collect()
    }

    /// The placements of one kind, however little time there is to reach them.
    pub(crate) fn moves_of(&self, generator: &MoveGenerator, kind: Kind) -> Moves {
        match self.clears_in_a_row() {
            0 => generator.moves(self.board(), kind),
            _ => generator.moves_after_a_clear(self.board(), kind),
        }
    }

    /// The height of the garbage: the number of rows up to the highest that contains any.
    pub(crate) fn garbage_height(&self) -> u8 {
        (u64::BITS - self.stack.garbage_rows().leading_zeros()) as u8
    }

    /// The position after a placement, and the lock's lines, spin, combo and attack. `None` if the
    /// placement is not legal.
    ///
    /// No hidden information is used, so no new preview appears and no garbage rises. The attack
    /// cancels queued garbage. If the lock tops out, the new queue is empty.
    pub fn after(&self, placement: Placement) -> Option<(Self, Outcome)> {
        Some(self.after_unchecked(self.find_legal(placement)?))
    }

    /// The classic features of a placement. `None` if it does not fit on the board.
    pub fn features(&self, placement: Placement) -> Option<Features> {
        Features::of(self.board(), self.rules.piece(placement))
    }

    /// If `placement` is legal, returns it as the move generator lists it. That may be in another
    /// orientation with the same cells.
    pub fn find_legal(&self, placement: Placement) -> Option<Placement> {
        let generator =
            MoveGenerator::new(&self.rules).ok().filter(|_| self.can_play(placement.kind))?;
        let named = generator.placement(generator.piece(placement)).with_spin(placement.spin);
        (self.is_within_reach(named) && self.moves_of(&generator, placement.kind).contains(named))
            .then_some(named)
    }

    /// Whether `kind` is the piece in play, or the piece that hold would bring.
    pub(crate) fn can_play(&self, kind: Kind) -> bool {
        self.playable_kinds().any(|each| each == kind)
    }

    fn playable_kinds(&self) -> impl Iterator<Item = Kind> {
        let current = self.queue.first().copied();
        let from_hold = self.held.or(self.queue.get(1).copied()).filter(|_| self.can_hold);
        current
            .into_iter()
            .chain(from_hold.filter(|&kind| current.is_some_and(|current| current != kind)))
    }

    /// Like [`after`](Self::after), but without checks. The piece must fit, and must be in play or
    /// available through hold.
    pub(crate) fn after_unchecked(&self, placement: Placement) -> (Self, Outcome) {
        let mut next =
            Self { can_hold: self.rules.hold, reachable: None, stage: None, ..self.clone() };
        let current = next.queue.remove(0);
        if placement.kind != current && next.held.replace(current).is_none() {
            next.queue.remove(0);
        }
        let piece = self.rules.piece(placement);
        let (exchange, lock) =
            self.exchange.lock(&self.rules, &mut next.stack, piece, placement.spin);
        next.exchange = exchange;
        if self.rules.locks_out(lock.piece, lock.row_mask) {
            next.queue.clear();
        }
        (next, lock)
    }
}

/// The pieces that can come after the queue: the rest of the current bag, or all of a new one. `None`
/// if the randomizer is not a bag, or the queue does not show what is left.
fn rest_of_bag(view: &View<'_>, queue: &[Kind]) -> Option<Vec<Kind>> {
    let bag = Vec::from_iter(view.rules().deal());
    let without = |taken: &[Kind]| {
        taken.iter().try_fold(bag.clone(), |mut left, kind| {
            left.remove(left.iter().position(|each| each == kind)?);
            Some(left)
        })
    };
    let rest_after = |dealt: usize| {
        let (earlier, from_this_bag) = queue.split_at(queue.len().checked_sub(dealt % bag.len())?);
        earlier
            .rchunks(bag.len())
            .all(|taken| without(taken).is_some())
            .then(|| without(from_this_bag))?
    };
    let dealt = view.pieces() as usize + usize::from(view.held().is_some()) + queue.len();
    // If the game started with a piece in hold, that piece did not come from a bag.
    let one_fewer = || view.held().and_then(|_| rest_after(dealt - 1));
    (view.rules().randomizer == RandomizerKind::SevenBag)
        .then(|| rest_after(dealt).or_else(one_fewer))?
}
