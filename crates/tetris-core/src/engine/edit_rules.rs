//! Changing the rules of a game while it runs.

use core::borrow::BorrowMut;

use super::builder::{check_held, check_room};
use super::edit::{check_kinds, check_place, check_score};
use super::entry::spawn_pieces;
use super::{EditError, Engine, Hooks, Progress};
use crate::array::Array;
use crate::board::{Capacity, Stack};
use crate::error::SetupError;
use crate::event::Status;
use crate::factory::PieceFactory;
use crate::rules::{AutoShift, Goal, Gravity, Reading, Rules};
use crate::sim::handling::{Handling, TickHandling};
use crate::sim::host::Host;
use crate::sim::pad::Pad;
use crate::sim::{ActivePiece, Streak};

/// These edits need an engine that owns its rules.
impl<F: PieceFactory, C: Capacity, R: BorrowMut<Rules>, H: Hooks<C>> Engine<F, C, R, H> {
    /// Sets the gravity. The piece in play loses its progress towards the next row.
    pub fn set_gravity(&mut self, gravity: Gravity) -> Result<(), EditError> {
        self.set_rules(Rules { gravity, ..self.rules().clone() })
    }

    /// Replaces the rules. The stack, the pieces and the score stay, and must suit the new rules. The
    /// level moves to the nearest that they have.
    ///
    /// The width and the tick rate cannot change, and a dig or a cheese race cannot start. If the
    /// controls or the soft drop change, every button is released.
    ///
    /// ```
    /// use tetris_core::{Engine, Game, Rules};
    ///
    /// let mut game = Engine::new(Rules::guideline(), 1)?;
    /// let mut harder = game.rules().clone();
    /// (harder.hold, harder.height) = (false, 12);
    /// game.set_rules(harder)?;
    /// assert!(!game.view().can_hold());
    /// # Ok::<(), tetris_core::EditError>(())
    /// ```
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), EditError> {
        rules.validate()?;
        check_room::<C>(&rules)?;
        check_held(&rules, self.held)?;
        check_score(&rules, self.progress.score)?;
        check_kinds(&rules, self.previews.widened().iter())?;
        let old = self.rules();
        if rules.tick_rate != old.tick_rate {
            return Err(SetupError::conflict("tick_rate", "cannot change during a game").into());
        }
        let progress = self.progress_under(&rules)?;
        let stack = rules.stack(Some(&self.stack))?;
        let active = self.piece_under(&rules, &stack)?;
        let has_other_deal = rules.randomizer != old.randomizer || !rules.deal().eq(old.deal());

        if rules.goal != old.goal {
            self.cheese = Array::filled(None);
        }
        if has_other_deal {
            self.factory.follow_rules(&rules);
        }
        self.pad = self.pad_under(&rules);
        (self.progress, self.stack, self.falling.active) = (progress, stack, active);
        self.spawns = spawn_pieces::<C>(&rules);
        *self.rules.borrow_mut() = rules;
        self.restart_gravity();
        self.fill_previews_after_edit();
        Ok(())
    }

    fn progress_under(&self, rules: &Rules) -> Result<Progress, EditError> {
        let (mut progress, levels) = (self.progress, rules.levels.range());
        progress.level = progress.level.clamp(*levels.start(), *levels.end());
        if !rules.attack.counts_charge() {
            progress.streak = Streak::with_charge(progress.streak, 0);
        }
        match rules.goal {
            goal if goal == self.rules().goal => {}
            Goal::Dig(_) | Goal::Cheese(_) => {
                return Err(
                    SetupError::conflict("goal", "cannot become digging during a game").into()
                );
            }
            _ => progress.rows_to_dig = 0,
        }
        let is_at_goal = self.status() == Status::Playing && progress.has_reached(rules);
        if is_at_goal { Err(EditError::GoalReached) } else { Ok(progress) }
    }

    /// The piece in play, in the same place but with the new rules' shape.
    fn piece_under(&self, rules: &Rules, stack: &Stack<C>) -> Result<ActivePiece, EditError> {
        let active = self.falling.active;
        if !self.is_falling() {
            return Ok(active);
        }
        check_kinds(rules, [active.piece.kind()])?;
        let piece = rules.piece(active.piece.into());
        check_place(rules, stack.board(), piece)?;
        Ok(ActivePiece { piece, floor: stack.board().dropped(piece).y, ..active })
    }

    fn pad_under(&self, rules: &Rules) -> Pad {
        let (old, mut pad) = (self.rules(), self.pad);
        if (&rules.controls, rules.drops.soft) != (&old.controls, old.drops.soft) {
            let mut handling = match (old.controls.auto_shift, rules.controls.auto_shift) {
                (AutoShift::Player, AutoShift::Player) => pad.handling,
                _ => TickHandling::new(rules, &Handling::default()),
            };
            handling.soft_drop_times = pad.handling.soft_drop_times;
            handling.keep_charge |= rules.controls.reading == Reading::Console;
            pad = Pad::new(handling);
        }
        pad.set_holds_on_entry(pad.holds_on_entry() && rules.initial_hold);
        pad
    }
}
