//! The shortest way to a placement, by taps.

use std::collections::HashMap;

use tetris_core::rules::{Gravity, LockReset, LockTrigger, SoftDrop, SoftLock};
use tetris_core::{Board, Button, Capacity, Event, Game, Input, Piece, Placement, Spin, Turn};

use super::MoveGenerator;

/// One step of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// A tap of this button.
    Tap(Button),
    /// Waiting until the piece falls a row or locks, where the rules have no drop to do that.
    Wait,
}

impl Key {
    /// Does it in a game.
    pub fn apply(self, game: &mut (impl Game + ?Sized), emit: &mut dyn FnMut(Event)) {
        let Key::Tap(button) = self else {
            let mut moved = false;
            while !moved && let Some(ticks) = game.view().ticks_until_change() {
                game.advance(ticks, &mut |event| {
                    moved |= matches!(event, Event::Fell(_) | Event::Locked(_));
                    emit(event);
                });
            }
            return;
        };
        game.input(Input::Tap(button), emit);
    }
}

/// Of two paths of one length, the one with the earlier keys wins: it steers high, and drops late.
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

/// The piece, and what the engine remembers about it.
#[derive(Clone, Copy)]
struct State {
    piece: Piece,
    spin: Spin,
    lowest: u8,
    moves_spent: u8,
    locked: bool,
}

impl State {
    fn fallen_to(self, piece: Piece) -> Self {
        let spin = if piece == self.piece { self.spin } else { Spin::None };
        let moves_spent = if piece.y() < self.lowest { 0 } else { self.moves_spent };
        Self { piece, spin, lowest: self.lowest.min(piece.y()), moves_spent, locked: false }
    }

    fn locked_if(self, locked: bool) -> Self {
        Self { locked, ..self }
    }

    /// Whether it can do all that another state at the same place can, under a cap on moves.
    fn is_as_free_as(&self, other: &Self) -> bool {
        self.moves_spent <= other.moves_spent && self.lowest >= other.lowest
    }
}

impl MoveGenerator {
    /// The fewest keys that take a new piece to a placement and lock it there, with that spin.
    ///
    /// Like the placements themselves, the keys assume time to steer. They are `None` if no path
    /// leads there, or none within the rules' cap on moves. Unlike the generator, this allocates.
    ///
    /// ```
    /// use tetris_bot::{Key, MoveGenerator};
    /// use tetris_core::{Board, Button, Kind, Orientation, Placement, Rules};
    ///
    /// let board: Board = Board::new(10, 20)?;
    /// let upright = Placement::new(Kind::I, Orientation::East, 4, 0);
    /// let keys = MoveGenerator::new(&Rules::guideline())?.keys(&board, upright).unwrap();
    /// assert_eq!(keys, [Key::Tap(Button::Anticlockwise), Key::Tap(Button::HardDrop)]);
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    pub fn keys<C: Capacity>(&self, board: &Board<C>, placement: Placement) -> Option<Vec<Key>> {
        self.keys_from(board, self.entering(board, placement.kind)?, placement)
    }

    /// As [`keys`](Self::keys), for a piece that is already on its way and has spent no moves.
    pub fn keys_from<C: Capacity>(
        &self,
        board: &Board<C>,
        piece: Piece,
        placement: Placement,
    ) -> Option<Vec<Key>> {
        let goal = self.placement(self.piece(placement)).with_spin(placement.spin);
        let start =
            State { piece, spin: Spin::None, lowest: piece.y(), moves_spent: 0, locked: false };
        let mut seen: HashMap<(Placement, Spin), Vec<State>> = HashMap::new();
        // The queue of a breadth-first search: each state, with the entry and key that led to it.
        let mut tree = vec![(start, None)];
        let mut parent = 0;
        while let Some(&(state, _)) = tree.get(parent) {
            for key in KEYS {
                let Some(next) = self.after(board, state, key) else { continue };
                if !next.locked {
                    let rivals = seen.entry((next.piece.into(), next.spin)).or_default();
                    if !rivals.iter().any(|rival| rival.is_as_free_as(&next)) {
                        rivals.push(next);
                        tree.push((next, Some((parent, key))));
                    }
                } else if self.placement(next.piece).with_spin(next.spin) == goal
                    && board.fits(next.piece)
                {
                    let links = std::iter::successors(Some((parent, key)), |link| tree[link.0].1);
                    let mut keys: Vec<Key> = links.map(|(_, key)| key).collect();
                    keys.reverse();
                    return Some(keys);
                }
            }
            parent += 1;
        }
        None
    }

    /// What the engine makes of a key, if it does anything.
    fn after<C: Capacity>(&self, board: &Board<C>, state: State, key: Key) -> Option<State> {
        let rules = &self.rules;
        let rests = |state: State| !board.fits(state.piece.moved(0, -1));
        let fallen = if rests(state) { state } else { state.fallen_to(state.piece.moved(0, -1)) };
        let next = match key {
            Key::Tap(Button::Left) => self.shifted(board, state, -1)?,
            Key::Tap(Button::Right) => self.shifted(board, state, 1)?,
            Key::Tap(Button::Clockwise) => self.turned(board, state, Turn::Clockwise)?,
            Key::Tap(Button::Anticlockwise) => self.turned(board, state, Turn::Anticlockwise)?,
            Key::Tap(Button::HalfTurn) => self.turned(board, state, Turn::Half)?,
            Key::Tap(Button::HardDrop) if rules.drops.hard => {
                state.fallen_to(board.dropped(state.piece)).locked_if(true)
            }
            Key::Tap(Button::SoftDrop) if rules.drops.soft != SoftDrop::Off => {
                fallen.locked_if(match rules.drops.soft_lock {
                    SoftLock::WhenBlocked => rests(state),
                    SoftLock::OnContact => rests(fallen),
                    _ => false,
                })
            }
            Key::Wait if rests(state) => state.locked_if(match rules.lock.trigger {
                LockTrigger::Delay(_) => true,
                LockTrigger::FailedFall => rules.gravity != Gravity::None,
                _ => false,
            }),
            Key::Wait if rules.gravity != Gravity::None => fallen,
            _ => return None,
        };
        Some(next.locked_if(next.locked || (rests(next) && self.is_out_of_moves(next))))
    }

    fn shifted<C: Capacity>(&self, board: &Board<C>, state: State, right: i8) -> Option<State> {
        let piece = state.piece.moved(right, 0);
        board.fits(piece).then(|| self.moved(state, piece, Spin::None))
    }

    fn turned<C: Capacity>(&self, board: &Board<C>, state: State, turn: Turn) -> Option<State> {
        let (from, (piece, spin)) = (state.piece, self.rules.turn(board, state.piece, turn)?);
        let lifts = piece.y() + from.shape().bottom() > from.y() + piece.shape().bottom();
        (!(lifts && self.is_out_of_moves(state))).then(|| self.moved(state, piece, spin))
    }

    fn moved(&self, state: State, piece: Piece, spin: Spin) -> State {
        let moves_spent = self.move_cap().map_or(0, |_| state.moves_spent.saturating_add(1));
        State { piece, spin, lowest: state.lowest.min(piece.y()), moves_spent, locked: false }
    }

    fn is_out_of_moves(&self, state: State) -> bool {
        self.move_cap().is_some_and(|cap| state.moves_spent >= cap)
    }

    pub(super) fn move_cap(&self) -> Option<u8> {
        match (self.rules.lock.trigger, self.rules.lock.reset) {
            (LockTrigger::Delay(_), LockReset::Moves(cap)) => Some(cap),
            _ => None,
        }
    }
}
