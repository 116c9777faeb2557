//! What all games of a batch share: the rules, the meaning of an action, and the reward.

use std::sync::Arc;

use tetris_bot::placing;
use tetris_core::rules::ScoreCap;
use tetris_core::{Button, Event, Game, Input, Rules, SetupError, View};
use tetris_search::MoveGenerator;

use super::codes::Codes;
use super::drops::Drops;
use super::picture::Painter;

/// What an action is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actions {
    /// No input, or a tap of one button. After each action, `ticks_per_step` ticks pass.
    Keys {
        /// The ticks that pass after each action.
        ticks_per_step: u32,
    },
    /// An orientation and a column for the piece in play, dropped straight down.
    Drops,
    /// The drops of the current piece, then the drops of the piece that hold would give, then spare
    /// actions. The spare actions stand for whichever tucks and spins are possible on this turn.
    Placements,
}

/// What a step is rewarded for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// Rows cleared.
    Lines,
    /// Points. The rules' score cap does not apply.
    Score,
    /// Rows of attack.
    Attack,
    /// Pieces locked.
    Survival,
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
    /// Under [`Actions::Keys`], a second layer holds the piece in play.
    Packed,
}

/// The settings of a [`Batch`](super::Batch).
#[derive(Clone, Debug)]
pub struct Settings {
    /// The rules. Gravity is turned off, except under [`Actions::Keys`].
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
}

/// The settings, and everything that is precomputed from them.
#[derive(Debug)]
pub(super) struct Task {
    pub settings: Settings,
    /// The rules in effect: those of the settings, but without gravity unless the actions are keys.
    pub rules: Arc<Rules>,
    pub generator: MoveGenerator,
    pub drops: Drops,
    pub codes: Codes,
    pub painter: Painter,
    pub action_count: usize,
    pub ticks_per_step: u32,
}

impl Task {
    pub fn new(settings: Settings) -> Result<Self, SetupError> {
        settings.rules.validate()?;
        let mut rules = settings.rules.clone();
        if settings.reward == Reward::Score {
            // At the cap the score stops rising, so every later clear would earn nothing.
            rules.score_cap = ScoreCap::None;
        }
        let (ticks_per_step, rules) = match settings.actions {
            Actions::Keys { ticks_per_step } => (ticks_per_step, rules),
            _ => (placing::ticks_per_piece(&rules), placing::without_gravity(rules)),
        };
        let generator = MoveGenerator::new(&rules)?;
        let drops = Drops::new(&rules, &generator)?;
        let action_count = match settings.actions {
            Actions::Keys { .. } => 1 + Button::ALL.len(),
            Actions::Drops => drops.count,
            Actions::Placements => 2 * drops.count + settings.spare_actions,
        };
        let codes = Codes::new(rules.kinds());
        let shows_piece = matches!(settings.actions, Actions::Keys { .. });
        let painter = Painter::new(&rules, settings.board, shows_piece);
        Ok(Self {
            settings,
            rules: rules.into(),
            generator,
            drops,
            codes,
            painter,
            action_count,
            ticks_per_step,
        })
    }

    pub fn uses_keys(&self) -> bool {
        matches!(self.settings.actions, Actions::Keys { .. })
    }

    /// Brings a new game to its first decision. Live games and replays both go through this.
    pub fn begin(&self, game: &mut impl Game, idle_ticks: u8) {
        game.wait(idle_ticks.into());
        if !self.uses_keys() {
            self.play(game, None);
        }
    }

    /// Plays one step, up to the next decision. Live games and replays both go through this.
    #[inline(always)]
    pub fn play(&self, game: &mut impl Game, input: Option<Input>) {
        if let Some(input) = input {
            game.input(input, &mut Event::ignore);
        }
        if !self.uses_keys() {
            game.wait_for_piece();
        }
        game.wait(self.ticks_per_step);
    }
}
