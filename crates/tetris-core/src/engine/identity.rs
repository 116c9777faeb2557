//! When two engines are the same game: equality, hashing and the checksum.

use core::borrow::Borrow;
use core::hash::{Hash, Hasher};

use super::{Engine, Falling, Phase};
use crate::array::Array;
use crate::board::Capacity;
use crate::checksum::Fnv;
use crate::piece::Placement;
use crate::rules::Rules;
use crate::sim::ActivePiece;

impl<F, C: Capacity, R: Borrow<Rules>, H> Engine<F, C, R, H> {
    /// A hash of everything besides the rules that affects the game's future, to compare between two
    /// machines. It is the same on any processor, but may differ between releases.
    ///
    /// A factory or hooks of your own go in by their [`Hash`].
    ///
    /// ```
    /// use tetris_core::{Button, Engine, Game, Rules};
    ///
    /// let (mut here, mut there) = (Engine::new(Rules::tgm(), 1)?, Engine::new(Rules::tgm(), 1)?);
    /// assert_eq!(here.checksum(), there.checksum());
    /// there.press(Button::Left); // Nothing has moved yet.
    /// assert_ne!(here.checksum(), there.checksum());
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    pub fn checksum(&self) -> u32
    where
        F: Hash,
        H: Hash,
    {
        Fnv::of(self)
    }

    fn piece_in_play(&self) -> Option<&Falling> {
        matches!(self.phase, Phase::Falling).then_some(&self.falling)
    }
}

/// Two engines are equal if they have the same rules, show the same and will play on alike.
impl<F: PartialEq, C: Capacity, R: Borrow<Rules>, H: PartialEq> PartialEq for Engine<F, C, R, H> {
    fn eq(&self, other: &Self) -> bool {
        // A new field does not compile until it is listed, here and in `hash`.
        macro_rules! compare {
            ($($field:ident),+; not $($other:ident),+) => {{
                let Self { $($field,)+ $($other: _,)+ } = self;
                $(*$field == other.$field)&&+
            }};
        }
        compare!(
            progress, phase, pad, previews, held, hold_used, stack, gravity, garbage, opener_rows_sent,
            cheese, tally, other_pieces, factory, hooks; not rules, falling, delay, spawns
        ) && self.piece_in_play() == other.piece_in_play()
            && self.delay_record() == other.delay_record()
            && self.rules() == other.rules()
    }
}

impl<F: Eq, C: Capacity, R: Borrow<Rules>, H: Eq> Eq for Engine<F, C, R, H> {}

/// Leaves out the rules, which are large, and what does not affect play.
impl<F: Hash, C: Capacity, R: Borrow<Rules>, H: Hash> Hash for Engine<F, C, R, H> {
    fn hash<S: Hasher>(&self, state: &mut S) {
        let Self {
            factory,
            hooks,
            stack,
            phase,
            previews,
            held,
            hold_used,
            pad,
            gravity,
            garbage,
            opener_rows_sent,
            cheese,
            progress,
            rules: _,
            falling: _,
            delay: _,
            spawns: _,
            tally: _,
            other_pieces: _,
        } = self;
        (factory, hooks, stack, held, hold_used, pad, progress).hash(state);
        (gravity.value(), opener_rows_sent.value(), cheese.value()).hash(state);
        previews.widened().iter().for_each(|kind| kind.hash(state));
        garbage.batches().for_each(|batch| batch.hash(state));
        match *phase {
            Phase::Falling => {
                let Falling {
                    active,
                    presses: _,
                    soft_rows,
                    rested,
                    start_delay,
                    fall_count,
                    soft_count,
                } = self.falling;
                let ActivePiece { piece, floor: _, lowest_row, moves_spent, spin } = active;
                (Placement::from(piece).with_spin(spin), lowest_row, moves_spent).hash(state);
                (soft_rows, rested, start_delay, fall_count, soft_count).hash(state);
            }
            Phase::Clearing { ticks_left, entry_delay, .. } => {
                (ticks_left, entry_delay).hash(state)
            }
            Phase::Entering { ticks_left } => ticks_left.hash(state),
            Phase::Over(status) => status.hash(state),
        }
    }
}
