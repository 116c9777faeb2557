//! The perfect-clear drill. It deals only solvable queues, and tells the player as soon as a move
//! makes the clear impossible.

use std::ops::ControlFlow;
use std::time::Duration;

use tetris_core::{Event, Game, Kind, Mode, Rules, Stack};
use tetris_formats::{PastedBoard, Pattern, Setup};
use tetris_search::{PerfectClear, Solution};

use super::set_ups::SetUp;
use super::{Briefing, DrillGame, Exercise, Try};
use crate::input::Action;
use crate::launch::fresh_seed;
use crate::play::clear_finder::{ClearFinder, advice_for};
use crate::present::Advice;
use crate::settings::Settings;

const ACTIONS: &[(Action, &str)] =
    &[(Action::Undo, "undo"), (Action::Hint, "solution"), (Action::Restart, "next queue")];
const PAUSE_AFTER_A_CLEAR: Duration = Duration::from_millis(1200);
const MAX_QUEUES_TO_TRY: u32 = 3000;

#[derive(Clone, Debug)]
enum Stage {
    /// Drawing queues until one is solvable. Holds the number that have failed so far.
    Dealing(u32),
    /// Searching for a perfect clear from the position after the last move.
    Checking,
    Possible(Solution),
    Impossible,
    /// Solved. Holds the time at which the next queue is dealt.
    Cleared(Duration),
    /// None of the queues that were tried is solvable.
    NoQueue,
}

/// The running search, if any. A search cannot be cloned, so a cloned drill starts a new one.
#[derive(Debug, Default)]
struct Thinking(Option<ClearFinder>);

impl Clone for Thinking {
    fn clone(&self) -> Self {
        Self(None)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ClearDrill {
    name: &'static str,
    title: &'static str,
    /// The starting position, with the most recently drawn queue.
    setup: Setup,
    pattern: Pattern,
    lines: u8,
    pieces: usize,
    /// The game on screen. The previous game stays visible during the search for a new queue.
    game: DrillGame,
    /// A snapshot of the game at the start of each piece so far, for undo.
    starts: Vec<DrillGame>,
    stage: Stage,
    thinking: Thinking,
    shows_solution: bool,
    advice: Option<Advice>,
    /// Whether this queue's result has been recorded. Only the first success or failure counts,
    /// even if the player then undoes moves.
    is_counted: bool,
}

impl ClearDrill {
    pub const OWN: &'static str = "own";

    /// A drill for a built-in set-up. Set-ups need SRS shapes, hold and 10 columns. The player's
    /// rules are used if they qualify, so SRS+ keeps its half turns. Otherwise the guideline rules
    /// are.
    pub fn of(set_up: &SetUp, settings: &Settings) -> Self {
        let chosen = settings.game.preset().rules();
        let rules = if chosen.has_srs_shapes() && chosen.hold && chosen.width == 10 {
            chosen
        } else {
            Rules::guideline()
        };
        let (stack, pattern) = (Stack::parse(set_up.rows, 10, 20), Pattern::parse(set_up.pattern));
        let drill = Self::new(
            rules.in_mode(Mode::Practice),
            (stack.expect("a set-up's rows are a board"), Some(set_up.lines)),
            pattern.ok(),
            settings,
        );
        Self { name: set_up.name, title: set_up.title, ..drill.expect("a set-up can be played") }
    }

    /// A drill on the player's own board. With no pattern, the pieces come from fresh 7-bags.
    pub fn own(
        rules: Rules,
        board: PastedBoard,
        pattern: Option<Pattern>,
        settings: &Settings,
    ) -> Result<Self, String> {
        Self::new(rules, (board.stack, board.lines), pattern, settings)
    }

    fn new(
        rules: Rules,
        (stack, lines): (Stack, Option<u8>),
        pattern: Option<Pattern>,
        settings: &Settings,
    ) -> Result<Self, String> {
        let pattern =
            pattern.unwrap_or_else(|| Pattern::parse(&"*!".repeat(5)).expect("a valid pattern"));
        let solver =
            lines.into_iter().fold(PerfectClear::new(&rules, stack.board()), PerfectClear::lines);
        let (lines, pieces) = solver.lines_and_pieces().map_err(|error| error.to_string())?;
        if pattern.draw(0).len() < pieces {
            return Err(format!(
                "the clear takes {pieces} pieces, but the queue has only {}",
                pattern.draw(0).len()
            ));
        }
        let mut setup = Setup::new(rules, 0);
        (setup.stack, setup.handling, setup.queue) =
            (Some(stack), settings.handling, Some(Vec::new()));
        let game = setup.engine().map_err(|error| error.to_string())?;
        let (stage, thinking, starts) = (Stage::Dealing(0), Thinking(None), Vec::new());
        let (name, title) = (Self::OWN, "your own board");
        Ok(Self {
            name,
            title,
            setup,
            pattern,
            lines,
            pieces,
            game,
            starts,
            stage,
            thinking,
            shows_solution: false,
            advice: None,
            is_counted: false,
        })
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.thinking) = (stage, Thinking(None));
        self.advice = match &self.stage {
            Stage::Possible(solution) if self.shows_solution => {
                advice_for(solution, &self.game.view())
            }
            _ => None,
        };
    }

    fn count(&mut self, is_success: bool) -> Option<Try> {
        (!std::mem::replace(&mut self.is_counted, true)).then_some((self.name, is_success))
    }

    /// Starts a search that sees the whole queue, including pieces beyond the previews.
    fn search_from(&self, game: &DrillGame) -> ClearFinder {
        let (view, queue) = (game.view(), self.setup.queue.as_deref().unwrap_or_default());
        let dealt = view.pieces() as usize + usize::from(view.held().is_some()) + 1;
        let lines_left = self.lines.saturating_sub(view.lines() as u8);
        ClearFinder::new(&view, queue.iter().copied().skip(dealt), lines_left..=lines_left)
    }

    fn start_thinking(&mut self) -> Option<ClearFinder> {
        let Stage::Dealing(_) = self.stage else { return Some(self.search_from(&self.game)) };
        let queue: Vec<Kind> = self.pattern.draw(fresh_seed());
        self.setup.queue = Some(
            queue.into_iter().take(self.pieces + usize::from(self.setup.rules.hold)).collect(),
        );
        Some(self.search_from(&self.setup.engine().ok()?))
    }
}

impl Exercise for ClearDrill {
    fn game(&self) -> &DrillGame {
        &self.game
    }

    fn game_mut(&mut self) -> &mut DrillGame {
        &mut self.game
    }

    fn briefing(&self) -> Briefing<'_> {
        let note = match self.stage {
            Stage::Dealing(_) => "Looking for a queue that can clear...",
            Stage::Impossible => "No perfect clear is left. Undo, or take the next queue.",
            Stage::NoQueue => "No queue that was tried can clear this board.",
            Stage::Cleared(_) => "Solved!",
            Stage::Checking | Stage::Possible(_) => "",
        };
        let figures = vec![("Lines", format!("{}/{}", self.game.view().lines(), self.lines))];
        Briefing {
            title: self.title,
            figures,
            advice: self.advice.as_ref(),
            note,
            name: Some(self.name),
            actions: ACTIONS,
        }
    }

    fn note_event(&mut self, event: Event, now: Duration) -> Option<Try> {
        match (event, &self.stage) {
            (_, Stage::Dealing(_) | Stage::Cleared(_) | Stage::NoQueue) => {}
            (Event::Locked(lock), _)
                if lock.perfect_clear && self.game.view().lines() == u32::from(self.lines) =>
            {
                self.enter(Stage::Cleared(now + PAUSE_AFTER_A_CLEAR));
                return self.count(true);
            }
            (Event::Spawned(_) | Event::Ended(_), _) => {
                if self.game.view().pieces() as usize >= self.starts.len() {
                    self.starts.push(self.game.clone());
                }
                self.enter(Stage::Checking);
            }
            _ => {}
        }
        None
    }

    fn act(&mut self, action: Action) -> Option<Try> {
        match (action, &self.stage) {
            (_, Stage::Dealing(_)) => None,
            (Action::Restart, stage) => {
                // Skipping a queue after placing a piece counts as a failure.
                let has_begun = self.starts.len() > 1 && !matches!(stage, Stage::NoQueue);
                self.enter(Stage::Dealing(0));
                self.count(false).filter(|_| has_begun)
            }
            (Action::Undo, Stage::Checking | Stage::Possible(_) | Stage::Impossible) => {
                // If hold was used on this piece, undo only the hold. Otherwise undo the last
                // piece.
                let has_held = self.game.view().held().is_some() && !self.game.view().can_hold();
                self.starts.truncate(self.starts.len().saturating_sub((!has_held).into()).max(1));
                self.game = self.starts.last()?.clone();
                self.enter(Stage::Checking);
                None
            }
            (Action::Hint, Stage::Checking | Stage::Possible(_) | Stage::Impossible) => {
                if let Stage::Impossible = self.stage {
                    self.starts.truncate(1);
                    self.game = self.starts.first()?.clone();
                }
                self.shows_solution = true;
                self.enter(Stage::Checking);
                self.count(false)
            }
            _ => None,
        }
    }

    fn catch_up(&mut self, now: Duration) -> Option<Try> {
        match self.stage {
            Stage::Cleared(until) if now >= until => self.enter(Stage::Dealing(0)),
            Stage::Dealing(_) | Stage::Checking => {}
            _ => return None,
        }
        if self.thinking.0.is_none() {
            self.thinking.0 = self.start_thinking();
        }
        let ControlFlow::Break(found) = self.thinking.0.as_mut()?.think() else { return None };
        match (found, self.stage.clone()) {
            (Some(solution), Stage::Dealing(_)) => {
                self.game = self.setup.engine().ok()?;
                (self.starts, self.shows_solution, self.is_counted) =
                    (vec![self.game.clone()], false, false);
                self.enter(Stage::Possible(solution));
            }
            (Some(solution), _) => self.enter(Stage::Possible(solution)),
            (None, Stage::Dealing(failed))
                if failed < MAX_QUEUES_TO_TRY && !self.pattern.is_one_queue() =>
            {
                self.enter(Stage::Dealing(failed + 1))
            }
            (None, Stage::Dealing(_)) => self.enter(Stage::NoQueue),
            (None, _) => {
                self.enter(Stage::Impossible);
                return self.count(false);
            }
        }
        None
    }

    fn next_change(&self) -> Option<Duration> {
        match self.stage {
            Stage::Dealing(_) | Stage::Checking => Some(Duration::ZERO),
            Stage::Cleared(until) => Some(until),
            _ => None,
        }
    }
}
