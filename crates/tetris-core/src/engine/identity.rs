//! When two engines are the same game: equality, hashing, the checksum and the position.

use core::borrow::Borrow;
use core::hash::{Hash, Hasher};

use super::{Engine, Falling, Phase, Progress};
use crate::array::Array;
use crate::board::Capacity;
use crate::checksum::Fnv;
use crate::factory::PieceFactory;
use crate::piece::Placement;
use crate::rules::{ClearDelay, Goal, Rules};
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

    /// Hashes the position, as a key for a transposition table under one set of rules. Unlike
    /// [`Hash`], it leaves out what [`reseed`](crate::Game::reseed) changes, and what only tells how
    /// the position was reached: the pieces' colours, the attack so far, and the score and the time
    /// unless the rules act on them.
    ///
    /// ```
    /// use std::hash::{DefaultHasher, Hasher};
    /// use tetris_core::{Engine, Game, Rules};
    ///
    /// let key = |game: &Engine| {
    ///     let mut hasher = DefaultHasher::new();
    ///     game.hash_position(&mut hasher);
    ///     hasher.finish()
    /// };
    /// let mut game = Engine::new(Rules::guideline(), 1)?;
    /// let before = key(&game);
    /// game.reseed(7);
    /// assert_eq!(key(&game), before);
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    pub fn hash_position(&self, state: &mut impl Hasher)
    where
        F: PieceFactory + Clone + Hash,
        H: Hash,
    {
        // With a fixed seed, what is left of a factory is what a player can know about it.
        let mut factory = self.factory.clone();
        factory.reseed(0);
        (factory, &self.hooks, self.board(), self.stack.garbage_rows()).hash(state);
        let (rules, Progress { ticks, score, .. }) = (self.rules(), self.progress);
        let progress = Progress {
            ticks: if heeds_the_clock(rules) { ticks } else { 0 },
            score: if rules.levels.grades { score } else { 0 },
            attack: 0,
            ..self.progress
        };
        let cheese = self.cheese.value().and_then(Option::as_ref);
        let cheese = cheese.map(|it| (it.rows_to_come, it.rows_at_once, it.holes.previous));
        self.hash_play(&progress, cheese, state);
    }

    /// The part of the hash after the factory, the hooks and the stack.
    fn hash_play(&self, progress: &Progress, cheese: impl Hash, state: &mut impl Hasher) {
        let Self {
            previews,
            held,
            hold_used,
            pad,
            gravity,
            garbage,
            opener_rows_sent,
            factory: _,
            hooks: _,
            stack: _,
            phase: _,
            cheese: _,
            progress: _,
            rules: _,
            falling: _,
            delay: _,
            spawns: _,
            tally: _,
            other_pieces: _,
        } = self;
        (held, hold_used, pad, progress).hash(state);
        (gravity.value(), opener_rows_sent.value(), cheese).hash(state);
        previews.widened().iter().for_each(|kind| kind.hash(state));
        garbage.batches().for_each(|batch| batch.hash(state));
        match self.phase {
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

    fn piece_in_play(&self) -> Option<&Falling> {
        matches!(self.phase, Phase::Falling).then_some(&self.falling)
    }
}

/// Two engines are equal if they have the same rules, show the same and will play on alike.
impl<F: PartialEq, C: Capacity, R: Borrow<Rules>, H: PartialEq> PartialEq for Engine<F, C, R, H> {
    fn eq(&self, other: &Self) -> bool {
        // A new field does not compile until it is listed, here and in `hash_play`.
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
        (&self.factory, &self.hooks, &self.stack).hash(state);
        self.hash_play(&self.progress, self.cheese.value(), state);
    }
}

/// Whether the time on the clock can change what happens under these rules.
fn heeds_the_clock(rules: &Rules) -> bool {
    matches!(rules.goal, Goal::Seconds(_))
        || rules.levels.grades
        || rules.delays.clear == ClearDelay::FiveSteps
        || rules.gravity_growth.per_second > 0
        || rules.attack.growth.per_second > 0
}
