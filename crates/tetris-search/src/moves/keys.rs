//! Finds the shortest sequence of taps that leads to a placement.

use std::collections::HashMap;
use std::iter::successors;

use tetris_core::rules::{Gravity, LockTrigger, SoftDrop};
use tetris_core::{
    ActivePiece, Board, Button, Capacity, Event, Game, Input, Piece, Placement, Spin, Turn,
};

use super::{MoveGenerator, full};

/// One step on the way to a placement: a tap, a slide or a wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// A tap of this button.
    Tap(Button),
    /// Holding left, right or soft drop until the piece stops. It is applied as [`Input::Slide`].
    Slide(Button),
    /// Waiting until the piece falls one row or locks, for rules where no drop button does that.
    Wait,
}

impl Key {
    /// Performs the key in `game`, and passes the resulting events to `emit`.
    pub fn apply(self, game: &mut (impl Game + ?Sized), emit: &mut dyn FnMut(Event)) {
        match self {
            Key::Tap(button) => game.input(Input::Tap(button), emit),
            Key::Slide(button) => game.input(Input::Slide(button), emit),
            Key::Wait => {
                let mut moved = false;
                while !moved && let Some(ticks) = game.view().ticks_until_change() {
                    game.advance(ticks, &mut |event| {
                        moved |= matches!(event, Event::Fell(_) | Event::Locked(_));
                        emit(event);
                    });
                }
            }
        }
    }
}

/// The keys in order of preference, which breaks ties between paths of equal length. Drops come
/// last, so that the piece is rotated and moved while it is still high.
const KEYS: [Key; 8] = [
    Key::Tap(Button::Clockwise),
    Key::Tap(Button::Anticlockwise),
    Key::Tap(Button::HalfTurn),
    Key::Tap(Button::Left),
    Key::Tap(Button::Right),
    Key::Tap(Button::HardDrop),
    Key::Tap(Button::SoftDrop),
    Key::Wait,
];

impl MoveGenerator {
    /// The fewest keys that take a new piece to a placement and lock it there, with that spin.
    ///
    /// Like the placements, the keys assume unlimited time to move. Returns `None` if no path leads
    /// to the placement, or none within the rules' cap on moves. Unlike move generation, this
    /// method allocates.
    ///
    /// ```
    /// use tetris_search::{Key, MoveGenerator};
    /// use tetris_core::{Board, Button, Kind, Orientation, Placement, Rules};
    ///
    /// let board: Board = Board::new(10, 20)?;
    /// let upright = Placement::new(Kind::I, Orientation::East, 4, 0);
    /// let keys = MoveGenerator::new(&Rules::guideline())?.keys(&board, upright).unwrap();
    /// assert_eq!(keys, [Key::Tap(Button::Anticlockwise), Key::Tap(Button::HardDrop)]);
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    pub fn keys<C: Capacity>(&self, board: &Board<C>, placement: Placement) -> Option<Vec<Key>> {
        let board = &full(board);
        self.keys_from(board, self.entering(board, placement.kind)?.piece(), placement)
    }

    /// Like [`keys`](Self::keys), but starts from `piece` instead of the spawn position. The piece
    /// is assumed to have used none of its moves.
    pub fn keys_from<C: Capacity>(
        &self,
        board: &Board<C>,
        piece: Piece,
        placement: Placement,
    ) -> Option<Vec<Key>> {
        let board = &full(board);
        let goal = self.placement(self.piece(placement)).with_spin(placement.spin);
        self.fewest_keys(board, ActivePiece::at(board, piece), &KEYS, |piece, locks| {
            locks
                && self.placement(piece.piece()).with_spin(piece.spin()) == goal
                && board.fits(piece.piece())
        })
    }

    /// The fewest of these `keys` that take a piece from `start` to a state that `is_goal` accepts.
    /// `is_goal` gets the piece and whether it has locked. Earlier keys are preferred in a tie.
    pub fn fewest_keys<C: Capacity>(
        &self,
        board: &Board<C>,
        start: ActivePiece,
        keys: &[Key],
        is_goal: impl Fn(ActivePiece, bool) -> bool,
    ) -> Option<Vec<Key>> {
        if is_goal(start, false) {
            return Some(Vec::new());
        }
        let mut seen: HashMap<(Placement, Spin), Vec<ActivePiece>> = HashMap::new();
        // The queue of a breadth-first search: each state, with the entry and key that led to it.
        let mut tree = vec![(start, None)];
        let mut parent = 0;
        while let Some(&(state, _)) = tree.get(parent) {
            for &key in keys {
                let Some((next, locks)) = self.after(board, state, key) else { continue };
                if is_goal(next, locks) {
                    let links = successors(Some((parent, key)), |link| tree[link.0].1);
                    let mut keys: Vec<Key> = links.map(|(_, key)| key).collect();
                    keys.reverse();
                    return Some(keys);
                } else if !locks {
                    let rivals = seen.entry((next.piece().into(), next.spin())).or_default();
                    if !rivals.iter().any(|&rival| self.is_as_free(rival, next)) {
                        rivals.push(next);
                        tree.push((next, Some((parent, key))));
                    }
                }
            }
            parent += 1;
        }
        None
    }

    /// The piece after `key`, and whether it then locks. `None` if the key is blocked or does
    /// nothing under these rules.
    fn after<C: Capacity>(
        &self,
        board: &Board<C>,
        piece: ActivePiece,
        key: Key,
    ) -> Option<(ActivePiece, bool)> {
        let rules = &self.rules;
        // A slide of one column is left to the tap.
        let at_wall =
            |right| successors(Some(piece), |next| next.shifted(board, right)).skip(2).last();
        let (next, locks) = match key {
            Key::Slide(Button::Left) => (at_wall(-1)?, false),
            Key::Slide(Button::Right) => (at_wall(1)?, false),
            Key::Slide(Button::SoftDrop) if rules.drops.soft != SoftDrop::Off => {
                (piece.fallen(u8::MAX), false)
            }
            Key::Tap(Button::Left) => (piece.shifted(board, -1)?, false),
            Key::Tap(Button::Right) => (piece.shifted(board, 1)?, false),
            Key::Tap(Button::Clockwise) => (piece.turned(rules, board, Turn::Clockwise)?, false),
            Key::Tap(Button::Anticlockwise) => {
                (piece.turned(rules, board, Turn::Anticlockwise)?, false)
            }
            Key::Tap(Button::HalfTurn) => (piece.turned(rules, board, Turn::Half)?, false),
            Key::Tap(Button::HardDrop) if rules.drops.hard => (piece.fallen(u8::MAX), true),
            Key::Tap(Button::SoftDrop) if rules.drops.soft != SoftDrop::Off => {
                (piece.fallen(1), piece.locks_on_soft_drop(rules))
            }
            Key::Wait if piece.is_resting() => match rules.lock.trigger {
                _ if rules.lock.trigger.is_delay() => (piece, true),
                LockTrigger::FailedFall if rules.gravity != Gravity::None => (piece, true),
                _ => return None,
            },
            Key::Wait if rules.gravity != Gravity::None => (piece.fallen(1), false),
            _ => return None,
        };
        Some((next, locks || next.must_lock(rules)))
    }

    /// Whether `piece` can make every move that `other`, at the same position, can make. Only a cap
    /// on moves can make this false.
    fn is_as_free(&self, piece: ActivePiece, other: ActivePiece) -> bool {
        let (left, other_left) = (piece.moves_left(&self.rules), other.moves_left(&self.rules));
        left.is_none() || (left >= other_left && piece.lowest_row() >= other.lowest_row())
    }
}
