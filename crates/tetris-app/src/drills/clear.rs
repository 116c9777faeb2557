//! The perfect-clear drill. It deals only solvable queues, and tells the player as soon as a move
//! makes the clear impossible. A perfect clear of any height solves it.

use std::ops::ControlFlow;
use std::time::Duration;

use tetris_core::{Board, Button, Event, Game, Kinds, Mode, Rules, Stack};
use tetris_formats::Setup;
use tetris_search::Solution;

use super::clear_queues::{Answer, QueueSearch, Task, find_clear};
use super::set_ups::SetUp;
use super::{Briefing, DrillGame, Exercise, Try};
use crate::input::Action;
use crate::launch::QueueOption;
use crate::play::clear_finder::{ClearFinder, advice_for};
use crate::present::Advice;
use crate::settings::Settings;

const ACTIONS: &[(Action, &str)] =
    &[(Action::Undo, "undo"), (Action::Hint, "solution"), (Action::Restart, "next queue")];
const PAUSE_AFTER_A_CLEAR: Duration = Duration::from_millis(1200);
/// Five 7-bags, which is more pieces than the solver can place.
const FRESH_BAGS: &str = "*!*!*!*!*!";

#[derive(Debug)]
enum Stage {
    /// Searching for a queue that can clear.
    Dealing,
    /// That search has been long, and waits until the player asks for more.
    NoQueueYet,
    NoQueue,
    /// Searching for a perfect clear from the position after the last move.
    Checking,
    Possible(Solution),
    Impossible,
    /// Solved. Holds the time at which the next queue is dealt.
    Cleared(Duration),
}

/// The running searches.
#[derive(Debug, Default)]
struct Thinking {
    dealing: QueueSearch,
    checking: Option<ClearFinder>,
}

#[derive(Debug)]
pub(crate) struct ClearDrill {
    name: String,
    title: &'static str,
    task: Task,
    /// The lines of the clear that the present queue was dealt for.
    goal: u32,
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
        let mut setup = Setup::new(rules.in_mode(Mode::Practice), 0);
        setup.stack = Some(Stack::parse(set_up.rows, 10, 20).expect("a set-up's rows are a board"));
        let queues =
            QueueOption::parse(set_up.pattern, Kinds::TETROMINOES).expect("a set-up has a pattern");
        let drill = Self::own(setup, Some(queues), Some(set_up.lines), settings);
        let (name, title) = (set_up.name.to_owned(), set_up.title);
        Self { name, title, ..drill.expect("a set-up can be played") }
    }

    /// A drill on the board and hold of `setup`. With no `queues`, the pieces come from fresh
    /// 7-bags.
    pub fn own(
        mut setup: Setup,
        queues: Option<QueueOption>,
        lines: Option<u8>,
        settings: &Settings,
    ) -> Result<Self, String> {
        // The solver counts a row that starts full as already cleared, so the game must too.
        let full_rows = setup.stack.as_mut().map_or(0, Stack::clear_full_rows).count_ones();
        let lines = lines.map(|lines| lines.saturating_sub(full_rows as u8));
        (setup.handling, setup.queue) = (settings.handling, Some(Vec::new()));
        let game = setup.engine().map_err(|error| error.to_string())?;
        let queues = queues.unwrap_or_else(|| {
            QueueOption::parse(FRESH_BAGS, Kinds::TETROMINOES).expect("a pattern")
        });
        let task = Task::new(setup, queues, lines)?;
        Ok(Self {
            name: own_name(game.board(), task.lines()),
            title: "your own board",
            goal: task.lines().into(),
            task,
            game,
            starts: Vec::new(),
            stage: Stage::Dealing,
            thinking: Thinking::default(),
            shows_solution: false,
            advice: None,
            is_counted: false,
        })
    }

    /// The drill's name in the notebook.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a name in the notebook is that of one of the player's own boards. Plain `own` holds
    /// the tries from releases that had one rate for all boards.
    pub fn is_own(name: &str) -> bool {
        name.split(' ').next() == Some("own")
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.thinking) = (stage, Thinking::default());
        self.advice = match &self.stage {
            Stage::Possible(solution) if self.shows_solution => {
                advice_for(solution, &self.game.view())
            }
            _ => None,
        };
    }

    fn count(&mut self, result: Try) -> Option<Try> {
        (!std::mem::replace(&mut self.is_counted, true)).then_some(result)
    }

    fn remember_start(&mut self) {
        let mut start = self.game.clone();
        // A button that is down now would never be released after an undo.
        Button::ALL.iter().for_each(|&button| start.release(button));
        self.starts.push(start);
    }

    fn deal(&mut self) {
        match self.thinking.dealing.think(&self.task) {
            None => {}
            Some(Answer::NothingYet) => self.stage = Stage::NoQueueYet,
            Some(Answer::NoQueueClears) => self.enter(Stage::NoQueue),
            Some(Answer::Found(game, solution)) => {
                (self.goal, self.game) = (solution.lines().into(), *game);
                (self.starts, self.shows_solution, self.is_counted) = (Vec::new(), false, false);
                self.remember_start();
                self.enter(Stage::Possible(solution));
            }
        }
    }

    fn check(&mut self) -> Option<Try> {
        // On a narrow board, the spare piece is enough for one more line.
        let lines = 1..=self.task.lines() + 1;
        match self.thinking.checking.get_or_insert_with(|| find_clear(&self.game, lines)).think() {
            ControlFlow::Continue(()) => {}
            ControlFlow::Break(Some(solution)) => self.enter(Stage::Possible(solution)),
            ControlFlow::Break(None) => {
                self.enter(Stage::Impossible);
                return self.count(Try::Miss);
            }
        }
        None
    }
}

/// The notebook's name for an own board, such as `own 2 XX......../XXX....XXX`. It must never
/// change, or players lose their results.
fn own_name(board: &Board, lines: u8) -> String {
    let cell = |x, y| if board.is_filled(x, y) { 'X' } else { '.' };
    let row = |y| String::from_iter((0..board.width()).map(|x| cell(x, y)));
    let rows = Vec::from_iter((0..board.stack_height().max(1)).rev().map(row));
    format!("own {lines} {}", rows.join("/"))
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
            Stage::Dealing => "Looking for a queue that can clear...",
            Stage::NoQueueYet => "No queue so far can clear. Take the next queue to look longer.",
            Stage::NoQueue => "No queue of these pieces can clear this board.",
            Stage::Impossible => "No perfect clear is left. Undo, or take the next queue.",
            Stage::Cleared(_) => "Solved!",
            Stage::Checking | Stage::Possible(_) => "",
        };
        Briefing {
            title: self.title,
            figures: vec![("Lines", format!("{}/{}", self.game.view().lines(), self.goal))],
            advice: self.advice.as_ref(),
            note,
            name: Some(&self.name),
            actions: ACTIONS,
        }
    }

    fn note_event(&mut self, event: Event, now: Duration) -> Option<Try> {
        let (Stage::Checking | Stage::Possible(_) | Stage::Impossible) = self.stage else {
            return None;
        };
        match event {
            Event::Locked(lock) if lock.perfect_clear => {
                self.goal = self.game.view().lines();
                self.enter(Stage::Cleared(now + PAUSE_AFTER_A_CLEAR));
                return self.count(Try::Success);
            }
            Event::Spawned(_) | Event::Ended(_) => {
                if self.game.view().pieces() as usize >= self.starts.len() {
                    self.remember_start();
                }
                self.enter(Stage::Checking);
            }
            _ => {}
        }
        None
    }

    fn act(&mut self, action: Action) -> Option<Try> {
        match (action, &self.stage) {
            (_, Stage::Dealing | Stage::NoQueue) => None,
            (Action::Restart, Stage::NoQueueYet) => {
                self.stage = Stage::Dealing;
                None
            }
            (Action::Restart, _) => {
                // Skipping a queue after placing a piece counts as a failure.
                let has_begun = self.starts.len() > 1;
                self.enter(Stage::Dealing);
                self.count(Try::Miss).filter(|_| has_begun)
            }
            (Action::Undo, Stage::Checking | Stage::Possible(_) | Stage::Impossible) => {
                // If hold was used on this piece, undo only the hold. Otherwise undo the last
                // piece.
                let (view, start) = (self.game.view(), self.starts.last()?.view());
                let has_held = (view.held(), view.can_hold()) != (start.held(), start.can_hold());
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
                self.count(Try::Miss)
            }
            _ => None,
        }
    }

    fn catch_up(&mut self, now: Duration) -> Option<Try> {
        match self.stage {
            Stage::Checking => return self.check(),
            Stage::Dealing => self.deal(),
            Stage::Cleared(until) if now >= until => self.enter(Stage::Dealing),
            _ => {}
        }
        None
    }

    fn next_change(&self) -> Option<Duration> {
        match self.stage {
            Stage::Dealing | Stage::Checking => Some(Duration::ZERO),
            Stage::Cleared(until) => Some(until),
            _ => None,
        }
    }
}
