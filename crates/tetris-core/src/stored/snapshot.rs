//! Serde support for a whole [`Engine`]. `docs/formats.md` specifies the format.
//!
//! A checksum detects accidental damage. Anyone can forge a checksum, so loading also validates
//! every value that the engine relies on.

use core::borrow::Borrow;

use serde::de::{Deserializer, Error, IntoDeserializer};
use serde::{Deserialize, Serialize, Serializer};

use super::envelope::Envelope;
use super::game::{
    AddedInVersion2, AddedInVersion3, StoredBatch, StoredCheese, StoredGame, StoredPad,
    StoredPhase, StoredPiece, StoredProgress, StoredStreak,
};
use crate::array::Array;
use crate::board::{Board, Capacity, Grid, Stack};
use crate::engine::builder::{check_held, check_room};
use crate::engine::delay::DelayRecord;
use crate::engine::digging::Cheese;
use crate::engine::edit::{check_place, check_score};
use crate::engine::entry::spawn_pieces;
use crate::engine::previews::Previews;
use crate::engine::progress::Progress;
use crate::engine::{Engine, Phase, RowSet};
use crate::event::Status;
use crate::piece::Placement;
use crate::rules::{Goal, Rules, Speed};
use crate::sim::garbage_queue::{Batch, GarbageQueue};
use crate::sim::handling::{SoftDropSpeed, TickHandling};
use crate::sim::host::Falling;
use crate::sim::pad::{ButtonSet, Pad};
use crate::sim::{ActivePiece, Streak};
use crate::stats::Tally;

/// Builds `$To` from `$from`, copying the fields that are named and giving the others.
macro_rules! copy {
    ($from:expr => $To:ident { $($same:ident),+ $(; $($other:ident: $value:expr),+)? }) => {
        $To { $($same: $from.$same,)+ $($($other: $value,)+)? }
    };
}

/// Saves the complete state of the game, including held buttons and running timers.
///
/// ```
/// use tetris_core::{Button, Engine, Game, Rules};
///
/// let mut game = Engine::new(Rules::guideline(), 1)?;
/// game.press(Button::Left);
/// game.wait(150);
/// let mut restored: Engine = serde_json::from_str(&serde_json::to_string(&game)?)?;
/// game.wait(5000);
/// restored.wait(5000);
/// assert_eq!(restored.view().piece(), game.view().piece());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<F: Serialize, C: Capacity, R: Borrow<Rules>, H: Serialize> Serialize for Engine<F, C, R, H> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cheese = self.cheese.value().cloned().flatten();
        let extras = AddedInVersion2 {
            das_cut: self.pad.handling.das_cut,
            cheese: cheese
                .map(|cheese| copy!(cheese => StoredCheese { rows_to_come, rows_at_once, holes })),
            opener_rows_sent: self.opener_rows_sent.value().map_or(0, |&rows| rows),
            stored_charge: self.progress.streak.charge(),
        };
        let gravity = self.gravity.value().filter(|_| self.rules().gravity_growth.per_second > 0);
        let gravity = gravity.map(|speed| (speed.step, speed.span));
        let (delay_length, before_clear) = self.delay_record();
        let moment = AddedInVersion3 {
            gravity,
            holds_on_entry: self.pad.holds_on_entry(),
            delay_length,
            before_clear,
        };
        Envelope::seal(
            self.rules(),
            (self.stored_game(), extras, moment),
            &self.factory,
            &self.hooks,
        )
        .serialize(serializer)
    }
}

/// Restores a saved game, which then plays on exactly as the original would. Returns an error if
/// the snapshot is damaged or describes an impossible game. The capacity may differ from that of
/// the saved engine, as long as the game fits.
impl<'de, F, C, R, H> Deserialize<'de> for Engine<F, C, R, H>
where
    H: Deserialize<'de>,
    F: Deserialize<'de>,
    C: Capacity,
    R: Borrow<Rules> + From<Rules>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Envelope::open(deserializer).and_then(Self::restore)
    }
}

impl<'de, F, C: Capacity, R: Borrow<Rules> + From<Rules>, H: Deserialize<'de>> Engine<F, C, R, H> {
    #[inline(never)]
    fn restore<E: Error>(envelope: Envelope<Rules, F, H>) -> Result<Self, E> {
        let Envelope { rules, game, factory, extras, moment, hooks, .. } = envelope;
        let AddedInVersion3 { gravity, holds_on_entry, delay_length, before_clear } =
            moment.unwrap_or(AddedInVersion3::NONE);
        // JSON cannot tell hooks that have no state from none at all.
        let hooks = hooks
            .map_or_else(|| H::deserialize(().into_deserializer()), Ok)
            .map_err(|_: E| E::custom("the snapshot has no state for this engine's hooks"))?;
        let AddedInVersion2 { das_cut, cheese, opener_rows_sent, stored_charge } =
            extras.unwrap_or_default();
        check_room::<C>(&rules).map_err(E::custom)?;
        rules.validate().map_err(impossible)?;
        require(
            stored_charge == 0 || rules.attack.counts_charge(),
            "it has a back-to-back charge, but its rules do not use one",
        )?;
        require(
            matches!(rules.goal, Goal::Cheese(_)) == cheese.is_some(),
            "it must have cheese race state if and only if its goal is a cheese race",
        )?;
        let StoredStreak { clears_in_a_row, back_to_back } = game.progress.streak;
        let progress = copy!(game.progress => Progress {
            ticks, score, lines, level, pieces, attack, multiplier, checkpoints_passed, rows_to_dig;
            streak: Streak::new(clears_in_a_row, back_to_back).with_charge(stored_charge)
        });
        game.check(&rules, &progress)?;
        let gravity =
            gravity.map_or(rules.speed(progress.level), |(step, span)| Speed { step, span });
        let fastest = rules.speed_at(progress.level, progress.ticks);
        require(
            gravity == rules.speed(progress.level)
                || gravity.span == fastest.span && gravity.step <= fastest.step,
            "its gravity does not match the rules",
        )?;
        let handling = copy!(game.pad => TickHandling { repeat, keep_charge; das_cut: das_cut, soft_drop_times: game.soft_drop_speed.times_or_zero() });
        let mut pad = Pad::new(handling);
        (pad.held, pad.latched) = (ButtonSet(game.pad.held), ButtonSet(game.pad.latched));
        (pad.soft_dropping, pad.until_repeat) = (game.pad.soft_dropping, game.pad.until_repeat);
        pad.set_changed(game.pad.changed);
        pad.set_newest(game.pad.newest);
        pad.set_holds_on_entry(holds_on_entry);
        let batches = game.garbage.map(|batch| copy!(batch => Batch { rows, ticks_to_wait, hole }));
        let stack = game.stack.to_capacity::<C>().map_err(E::custom)?;
        let (phase, falling) = game.phase.restore(&rules, stack.board())?;
        let garbage = GarbageQueue::of(&batches).ok_or_else(|| {
            impossible("a batch of garbage is empty, or the capacity has no room for it")
        })?;
        let tally = game.tally.unwrap_or_default();
        Ok(Engine {
            gravity: Array::filled(gravity),
            spawns: spawn_pieces::<C>(&rules),
            rules: rules.into(),
            factory,
            hooks,
            delay: Array::from_fn(|_| DelayRecord {
                length: delay_length,
                before_clear: before_clear.as_ref().and_then(|(stack, _)| stack.to_capacity().ok()),
                rows_risen: before_clear.as_ref().map_or(0, |&(_, risen)| risen),
            }),
            stack,
            phase,
            falling,
            previews: Previews::of(game.previews.iter().copied()),
            held: game.held,
            hold_used: game.hold_used,
            pad,
            garbage,
            opener_rows_sent: Array::filled(opener_rows_sent),
            cheese: Array::filled(
                cheese.map(|cheese| copy!(cheese => Cheese { rows_to_come, rows_at_once, holes })),
            ),
            progress,
            tally: Array::filled(tally.counts),
            other_pieces: Array::filled(tally.other_pieces),
        })
    }
}

fn impossible<E: Error>(reason: impl core::fmt::Display) -> E {
    E::custom(format_args!("the snapshot describes an impossible game: {reason}"))
}

fn require<E: Error>(holds: bool, otherwise: &str) -> Result<(), E> {
    if holds { Ok(()) } else { Err(impossible(otherwise)) }
}

impl<F, C: Capacity, R: Borrow<Rules>, H> Engine<F, C, R, H> {
    fn stored_game(&self) -> StoredGame<&Stack<C>> {
        let phase = match self.phase {
            Phase::Falling => StoredPhase::Falling(StoredPiece::of(&self.falling)),
            Phase::Clearing { ticks_left, entry_delay, rows } => {
                StoredPhase::Clearing { ticks_left, entry_delay, rows: C::Grid::unpack_rows(rows) }
            }
            Phase::Entering { ticks_left } => StoredPhase::Entering { ticks_left },
            Phase::Over(status) => StoredPhase::Over(status),
        };
        let (handling, streak, batches) =
            (self.pad.handling, self.progress.streak, self.garbage.batches());
        StoredGame {
            stack: &self.stack,
            phase,
            previews: self.previews.widened().iter().collect(),
            held: self.held,
            hold_used: self.hold_used,
            pad: copy!(self.pad => StoredPad {
                soft_dropping, until_repeat;
                changed: self.pad.changed(), newest: self.pad.newest(),
                held: self.pad.held.0, latched: self.pad.latched.0,
                repeat: handling.repeat, keep_charge: handling.keep_charge
            }),
            soft_drop_speed: match handling.soft_drop_times {
                0 => SoftDropSpeed::Instant,
                times => SoftDropSpeed::Times(times),
            },
            garbage: batches
                .map(|batch| copy!(batch => StoredBatch { rows, ticks_to_wait, hole }))
                .collect(),
            progress: copy!(self.progress => StoredProgress {
                ticks, score, lines, level, pieces, attack, multiplier, checkpoints_passed, rows_to_dig;
                streak: StoredStreak { clears_in_a_row: streak.clears_in_a_row(), back_to_back: streak.back_to_back() }
            }),
            tally: self.tally.value().map(|counts| Tally {
                counts: counts.clone(),
                other_pieces: self.other_pieces.value().copied().unwrap_or_default(),
            }),
        }
    }
}

impl StoredGame {
    fn check<E: Error>(&self, rules: &Rules, progress: &Progress) -> Result<(), E> {
        let board = self.stack.board();
        let size = (board.width(), board.height(), board.ceiling());
        require(
            size == (rules.width, rules.height, rules.rows()),
            "the stack's size does not match the rules",
        )?;
        let in_play = if let StoredPhase::Falling(piece) = &self.phase {
            Some(&piece.place.kind)
        } else {
            None
        };
        let mut kinds = self.previews.iter().chain(in_play);
        require(
            kinds.all(|&kind| rules.kinds().contains(kind)),
            "a piece is not one of the rules'",
        )?;
        check_held(rules, self.held).map_err(impossible)?;
        self.soft_drop_speed.validate().map_err(impossible)?;
        check_score(rules, progress.score).map_err(impossible)?;
        require(rules.levels.range().contains(&progress.level), "the rules have no such level")?;
        let is_over = matches!(self.phase, StoredPhase::Over(_));
        require(
            is_over || !progress.has_reached(rules),
            "the game has reached its goal but has not ended",
        )
    }
}

impl StoredPhase {
    fn restore<C: Capacity, E: Error>(
        &self,
        rules: &Rules,
        board: &Board<C>,
    ) -> Result<(Phase<RowSet<C>>, Falling), E> {
        let phase = match *self {
            Self::Falling(ref piece) => return Ok((Phase::Falling, piece.restore(rules, board)?)),
            Self::Clearing { ticks_left: 0, .. } | Self::Entering { ticks_left: 0 } => {
                return Err(impossible("a delay has no ticks left"));
            }
            Self::Over(Status::Playing) => {
                return Err(impossible("the game has ended, but its status is playing"));
            }
            Self::Clearing { ticks_left, entry_delay, rows } => {
                Phase::Clearing { ticks_left, entry_delay, rows: C::Grid::pack_rows(rows) }
            }
            Self::Entering { ticks_left } => Phase::Entering { ticks_left },
            Self::Over(status) => Phase::Over(status),
        };
        Ok((phase, Falling::unused(rules)))
    }
}

impl StoredPiece {
    fn of(falling: &Falling) -> Self {
        let ActivePiece { piece, lowest_row, moves_spent, spin, floor: _ } = falling.active;
        copy!(falling => Self {
            presses, soft_rows, rested, start_delay, fall_count, soft_count;
            place: Placement::from(piece).with_spin(spin), lowest_row: lowest_row, moves_spent: moves_spent
        })
    }

    fn restore<C: Capacity, E: Error>(
        &self,
        rules: &Rules,
        board: &Board<C>,
    ) -> Result<Falling, E> {
        let Self { place, lowest_row, moves_spent, .. } = *self;
        let piece = rules.piece(place);
        check_place(rules, board, piece).map_err(impossible)?;
        require(lowest_row <= place.y, "the piece is below the lowest row that it has reached")?;
        let active = ActivePiece {
            lowest_row,
            moves_spent,
            spin: place.spin,
            ..ActivePiece::at(board, piece)
        };
        Ok(
            copy!(self => Falling { presses, soft_rows, rested, start_delay, fall_count, soft_count; active: active }),
        )
    }
}
