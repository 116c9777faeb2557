//! Serde support for a whole [`Engine`]. `docs/formats.md` specifies the format.
//!
//! A checksum detects accidental damage. Anyone can forge a checksum, so loading also validates
//! every value that the engine relies on.

mod envelope;

use core::borrow::Borrow;

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize, Serializer};

use self::envelope::{Envelope, Version};
use super::builder::check_held;
use super::edit::{check_place, check_score};
use super::entry::spawn_pieces;
use super::{Engine, Falling, GarbageQueue, MAX_PREVIEWS, Pad, Phase, Previews, Progress, RowSet};
use crate::array::Array;
use crate::board::Grid;
use crate::extras::Extras;
use crate::garbage_queue::Batch;
use crate::list::List;
use crate::rules::Goal;
use crate::stored::{checksum, verify};
use crate::{
    ActivePiece, Board, Capacity, Kind, Placement, Rules, SoftDropSpeed, Stack, Status, Tally,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGame {
    /// Always read with its colours, because the checksum covers them even if the engine's capacity
    /// will discard them.
    stack: Stack,
    phase: StoredPhase,
    previews: List<Kind, { MAX_PREVIEWS as usize }>,
    held: Option<Kind>,
    hold_used: bool,
    pad: Pad,
    soft_drop_speed: SoftDropSpeed,
    /// The waiting packets. No capacity has room for more than 32.
    garbage: List<Batch, 32>,
    progress: Progress,
    tally: Option<Tally>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum StoredPhase {
    Falling(StoredPiece),
    Clearing { ticks_left: u16, entry_delay: u16, rows: u64 },
    Entering { ticks_left: u16 },
    Over(Status),
}

/// The piece in play. `Falling` and `ActivePiece` explain the fields.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPiece {
    place: Placement,
    lowest_row: u8,
    moves_spent: u8,
    presses: u8,
    soft_rows: u8,
    rested: u16,
    hang: u16,
    fall_count: u32,
    soft_count: u32,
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
impl<F: Serialize, C: Capacity, R: Borrow<Rules>> Serialize for Engine<F, C, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rules, game) = (self.rules(), self.stored_game());
        // The extras hold the state that few games have: DAS cut delay, the opener phase, a cheese
        // race and the back-to-back charge. A game with none of it is stored as version 1.
        let mut extras = self.extras.as_ref().first().cloned().unwrap_or_default();
        extras.stored_charge = self.progress.streak.charge();
        let extras = Some(extras).filter(|extras| *extras != Extras::default());
        let (version, checksum) = match &extras {
            None => (Version(1), checksum(&(rules, &game))),
            Some(extras) => (Version(2), checksum(&(rules, &game, extras))),
        };
        Envelope { version, rules, game, checksum, factory: &self.factory, extras }
            .serialize(serializer)
    }
}

/// Restores a saved game, which then plays on exactly as the original would. Returns an error if
/// the snapshot is damaged or describes an impossible game. The capacity may differ from that of
/// the saved engine, as long as the game fits.
impl<'de, F, C, R> Deserialize<'de> for Engine<F, C, R>
where
    F: Deserialize<'de>,
    C: Capacity,
    R: Borrow<Rules> + From<Rules>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Envelope::<Rules, StoredGame, F> { version, rules, game, checksum, factory, extras } =
            Envelope::read(deserializer)?;
        match &extras {
            None => verify(&(&rules, &game), checksum)?,
            Some(extras) => verify(&(&rules, &game, extras), checksum)?,
        }
        require(extras.is_some() == (version.0 == 2), "its version does not match its fields")?;
        let mut extras = extras.unwrap_or_default();
        let charge = core::mem::take(&mut extras.stored_charge);
        require(
            charge == 0 || rules.versus.counts_charge(),
            "it has a back-to-back charge, but its rules do not use one",
        )?;
        let streak = game.progress.streak.with_charge(charge);
        let is_cheese_race = matches!(rules.goal, Goal::Cheese(_));
        require(
            is_cheese_race == extras.cheese.is_some(),
            "it must have cheese race state if and only if its goal is a cheese race",
        )?;
        // A small capacity has no room for extras: its `C::Extras` is an array of length 0.
        let (das_cut, extras) = (extras.das_cut, C::Extras::filled(extras));
        let has_room = !extras.as_ref().is_empty();
        Extras::check_room(has_room, &rules, das_cut).map_err(D::Error::custom)?;
        rules.validate().map_err(impossible)?;
        game.check(&rules)?;
        let stack = game.stack.to_capacity::<C>().map_err(D::Error::custom)?;
        let (phase, falling) = game.phase.restore(&rules, stack.board())?;
        let garbage = GarbageQueue::of(&game.garbage).ok_or_else(|| {
            impossible("a batch of garbage is empty, or the capacity has no room for it")
        })?;
        Ok(Engine {
            gravity: Array::filled(rules.speed(game.progress.level)),
            spawns: spawn_pieces::<C>(&rules),
            rules: rules.into(),
            factory,
            stack,
            phase,
            falling,
            previews: Previews::of(game.previews.iter().copied()),
            held: game.held,
            hold_used: game.hold_used,
            pad: game.pad,
            soft_drop_speed: game.soft_drop_speed,
            garbage,
            progress: Progress { streak, ..game.progress },
            extras,
            tally: Array::filled(game.tally.unwrap_or_default()),
        })
    }
}

fn impossible<E: Error>(reason: impl core::fmt::Display) -> E {
    E::custom(format_args!("the snapshot describes an impossible game: {reason}"))
}

fn require<E: Error>(holds: bool, otherwise: &str) -> Result<(), E> {
    if holds { Ok(()) } else { Err(impossible(otherwise)) }
}

impl<F, C: Capacity, R: Borrow<Rules>> Engine<F, C, R> {
    fn stored_game(&self) -> StoredGame {
        let phase = match self.phase {
            Phase::Falling => StoredPhase::Falling(StoredPiece::of(&self.falling)),
            Phase::Clearing { ticks_left, entry_delay, rows } => {
                StoredPhase::Clearing { ticks_left, entry_delay, rows: C::Grid::unpack_rows(rows) }
            }
            Phase::Entering { ticks_left } => StoredPhase::Entering { ticks_left },
            Phase::Over(status) => StoredPhase::Over(status),
        };
        StoredGame {
            stack: self.stack.to_capacity().expect("the full capacity holds any stack"),
            phase,
            previews: self.previews.iter().collect(),
            held: self.held,
            hold_used: self.hold_used,
            pad: self.pad,
            soft_drop_speed: self.soft_drop_speed,
            garbage: self.garbage.batches().copied().collect(),
            progress: self.progress,
            tally: self.tally.as_ref().first().cloned(),
        }
    }
}

impl StoredGame {
    fn check<E: Error>(&self, rules: &Rules) -> Result<(), E> {
        let (board, progress) = (self.stack.board(), &self.progress);
        let size = (board.width(), board.height(), board.ceiling());
        require(
            size == (rules.width, rules.height, rules.rows()),
            "the stack's size does not match the rules",
        )?;
        require(self.previews.len() <= rules.previews.into(), "there are too many previews")?;
        check_held(rules, self.held).map_err(impossible)?;
        self.soft_drop_speed.validate().map_err(impossible)?;
        check_score(rules, progress.score).map_err(impossible)?;
        let levels = rules.levels.start..=rules.levels.system.last_level();
        require(levels.contains(&progress.level), "the rules have no such level")?;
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
        let Falling { active, presses, soft_rows, rested, hang, fall_count, soft_count } = *falling;
        let ActivePiece { piece, lowest_row, moves_spent, spin, floor: _ } = active;
        let place = Placement::from(piece).with_spin(spin);
        Self {
            place,
            lowest_row,
            moves_spent,
            presses,
            soft_rows,
            rested,
            hang,
            fall_count,
            soft_count,
        }
    }

    fn restore<C: Capacity, E: Error>(
        &self,
        rules: &Rules,
        board: &Board<C>,
    ) -> Result<Falling, E> {
        let Self {
            place,
            lowest_row,
            moves_spent,
            presses,
            soft_rows,
            rested,
            hang,
            fall_count,
            soft_count,
        } = *self;
        let piece = rules.piece(place);
        check_place(rules, board, piece).map_err(impossible)?;
        require(lowest_row <= place.y, "the piece is below the lowest row that it has reached")?;
        let active = ActivePiece {
            lowest_row,
            moves_spent,
            spin: place.spin,
            ..ActivePiece::at(board, piece)
        };
        Ok(Falling { active, presses, soft_rows, rested, hang, fall_count, soft_count })
    }
}
