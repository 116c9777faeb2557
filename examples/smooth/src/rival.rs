//! The bot, which thinks a little on each tick and presses buttons as a person does.

use tetris_bot::{Aim, Budget, Modern, Planner, Position, RealTimeBot, Thinking};
use tetris_core::{Event, Game, Placement, Rules, View};
use tetris_search::{InputSpeed, RouteStart, TimedGenerator};

const NODES_A_PIECE: u64 = 100_000;
/// Under a millisecond of each frame. So the bot takes a third of a second to choose.
const NODES_A_TICK: u64 = 5000;
const TAPS_A_SECOND: u32 = 8;

pub struct Rival(RealTimeBot<InSlices>);

/// The search that is running, if any.
struct InSlices(Option<Thinking>);

impl Rival {
    pub fn new(rules: &Rules) -> Self {
        let speed =
            InputSpeed::tapping(rules, TAPS_A_SECOND).expect("a frame is shorter than a tap");
        let generator = TimedGenerator::new(rules, speed).expect("the rules are valid");
        Self(RealTimeBot::new(InSlices(None), generator))
    }

    /// Takes the bot's turn on this tick.
    pub fn act(&mut self, game: &mut impl Game, emit: &mut dyn FnMut(Event)) {
        self.0.act(game, emit);
        if game.view().piece().is_none() {
            // Gravity may have locked the piece before the search ended.
            self.0.planner_mut().0 = None;
        }
    }
}

impl Planner for InSlices {
    fn plan(
        &mut self,
        view: &View<'_>,
        _: Position,
        generator: &TimedGenerator,
        _: &RouteStart,
    ) -> Option<Vec<Placement>> {
        view.piece()?;
        let bot = Modern::new(Budget::Nodes(NODES_A_PIECE)).playing_for(Aim::Attack);
        let thinking =
            self.0.get_or_insert_with(|| bot.think(Position::with_gravity(view, generator)));
        let ranked = thinking.step(NODES_A_TICK)?.to_vec();
        self.0 = None;
        Some(ranked)
    }
}
