//! What all games of a batch share: the rules, the meaning of an action, and the reward.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_bot::placing;
use tetris_core::rules::ScoreCap;
use tetris_core::{Button, Event, Game, Input, Rules, View};
use tetris_search::MoveGenerator;

use super::codes::Codes;
use super::drops::Drops;
use super::error::BatchError;
use super::picture::Painter;
use super::start::Start;
use super::timed::{Reflexes, Timing};
use super::versus::Opponent;

/// What an action is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Actions {
    /// No input, or a tap of one button. After each action, `ticks_per_step` ticks pass.
    Keys {
        /// The ticks that pass after each action.
        ticks_per_step: u32,
    },
    /// The buttons to hold down: bit `i` stands for `Button::ALL[i]`.
    Pad {
        /// The ticks that pass after each action.
        ticks_per_step: u32,
    },
    /// An orientation and a column for the piece in play, dropped straight down.
    Drops,
    /// The drops of the current piece, then the drops of the piece that hold would give, then spare
    /// actions. The spare actions stand for whichever tucks and spins are possible on this turn.
    Placements,
}

impl Actions {
    #[inline]
    fn are_buttons(self) -> bool {
        matches!(self, Self::Keys { .. } | Self::Pad { .. })
    }
}

/// What a step is rewarded for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reward {
    /// Rows cleared.
    Lines,
    /// Points. The rules' score cap does not apply.
    Score,
    /// Rows of attack.
    Attack,
    /// Pieces locked.
    Survival,
    /// 1 for winning a match, and -1 for losing it.
    Win,
}

impl Reward {
    /// The total since the game began.
    #[inline]
    pub(super) fn total(self, view: &View<'_>) -> u64 {
        match self {
            Self::Lines => view.lines().into(),
            Self::Score => view.score(),
            Self::Attack => view.attack().into(),
            Self::Survival => view.pieces().into(),
            Self::Win => 0,
        }
    }
}

/// What an observation includes about the afterstate, or result, of each legal placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Afterstates {
    /// The placement's nine classic [`Features`](tetris_bot::Features).
    Features,
    /// The board after the placement.
    Boards,
}

/// How an observation shows a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardFormat {
    /// A byte for each cell, row by row from the top.
    Cells,
    /// A bit for each cell, column by column, with row 0 in the lowest bit of a column's first byte.
    /// If actions are buttons, a second layer holds the piece in play.
    Packed,
}

/// The settings of a [`Batch`](super::Batch).
#[derive(Clone, Debug)]
pub struct Settings {
    /// The rules. Gravity is turned off, unless actions are buttons or there are `reflexes`.
    pub rules: Rules,
    /// What an action is.
    pub actions: Actions,
    /// How many actions are reserved for tucks and spins under [`Actions::Placements`].
    pub spare_actions: usize,
    /// What a step is rewarded for.
    pub reward: Reward,
    /// How observations show boards.
    pub board: BoardFormat,
    /// What observations include about the result of each legal placement, if anything.
    pub afterstates: Option<Afterstates>,
    /// An episode is truncated after this many steps.
    pub max_steps: u64,
    /// An episode with more steps than this has no replay. The limit keeps memory bounded.
    pub max_recorded_steps: usize,
    /// Where each game's episodes start. A game without an entry starts as the rules say.
    pub starts: Vec<Option<Arc<Start>>>,
    /// A row of garbage rises after this many pieces, again and again. It must not be 0.
    pub garbage_every: Option<u32>,
    /// Limits placements to those that such a player can reach under the rules' gravity.
    pub reflexes: Option<Reflexes>,
    /// Makes each episode a match. It needs placements, and no `garbage_every` or `reflexes`.
    pub opponent: Option<Opponent>,
}

/// The settings, and everything that is precomputed from them.
#[derive(Debug)]
pub(super) struct Task {
    pub settings: Settings,
    /// The rules in effect: those of the settings, with the changes that the other settings need.
    pub rules: Arc<Rules>,
    pub generator: MoveGenerator,
    pub timing: Option<Timing>,
    /// Whether steps need a [`Driver`](super::driver::Driver).
    pub has_driver: bool,
    pub drops: Drops,
    pub codes: Codes,
    pub painter: Painter,
    pub action_count: usize,
    pub ticks_per_step: u32,
}

impl Task {
    pub fn new(settings: Settings) -> Result<Self, BatchError> {
        settings.rules.validate()?;
        let mut rules = settings.rules.clone();
        if settings.reward == Reward::Score {
            // At the cap the score stops rising, so every later clear would earn nothing.
            rules.score_cap = ScoreCap::None;
        }
        if settings.garbage_every.is_some() {
            // Otherwise a quick player would lock a piece before its row was ready to rise.
            rules.attack.garbage_wait = 0;
        }
        let timing = settings.reflexes.map(|it| Timing::new(&rules, it)).transpose()?;
        let (ticks_per_step, rules) = match settings.actions {
            Actions::Keys { ticks_per_step } | Actions::Pad { ticks_per_step } => {
                (ticks_per_step, rules)
            }
            _ if timing.is_some() => (0, rules),
            _ => (placing::ticks_per_piece(&rules), placing::without_gravity(rules)),
        };
        let generator = MoveGenerator::new(&rules)?;
        let drops = Drops::new(&rules, &generator)?;
        let action_count = match settings.actions {
            Actions::Keys { .. } => 1 + Button::ALL.len(),
            Actions::Pad { .. } => 1 << Button::ALL.len(),
            Actions::Drops => drops.count,
            Actions::Placements => 2 * drops.count + settings.spare_actions,
        };
        let has_pad = matches!(settings.actions, Actions::Pad { .. });
        let has_driver = has_pad || timing.is_some() || settings.garbage_every.is_some();
        let codes = Codes::new(rules.kinds());
        let painter = Painter::new(&rules, settings.board, settings.actions.are_buttons());
        Ok(Self {
            settings,
            rules: rules.into(),
            generator,
            timing,
            has_driver,
            drops,
            codes,
            painter,
            action_count,
            ticks_per_step,
        })
    }

    pub fn uses_buttons(&self) -> bool {
        self.settings.actions.are_buttons()
    }

    /// Whether the batch is two games that play each other.
    pub fn is_pair(&self) -> bool {
        matches!(self.settings.opponent, Some(Opponent::OtherGame))
    }

    pub fn start_of(&self, game: usize) -> Option<&Arc<Start>> {
        self.settings.starts.get(game)?.as_ref()
    }

    /// How many games a thread takes at a time.
    pub fn games_in_a_chunk(&self) -> usize {
        let has_bot = matches!(self.settings.opponent, Some(Opponent::Bot(_)));
        // Slow steps are worth sharing out even in a small batch. For the others, take enough games
        // to fill the move generator's SIMD vectors with boards, for each kind of piece.
        if has_bot || self.timing.is_some() { 4 } else { 256 }
    }

    /// Brings a new game to its first decision. Live games and replays both go through this.
    pub fn begin(&self, game: &mut impl Game, idle_ticks: u8) {
        game.wait(idle_ticks.into());
        if !self.uses_buttons() {
            self.play(game, None);
        }
    }

    /// Plays one step, up to the next decision. Live games and replays both go through this.
    #[inline(always)]
    pub fn play(&self, game: &mut impl Game, input: Option<Input>) {
        if let Some(input) = input {
            game.input(input, &mut Event::ignore);
        }
        if !self.uses_buttons() {
            game.wait_for_piece();
        }
        game.wait(self.ticks_per_step);
    }
}
