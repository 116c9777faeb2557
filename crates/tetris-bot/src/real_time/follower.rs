//! Moves a piece to a chosen placement, by sending each press and release on its tick.

use std::collections::VecDeque;

use tetris_core::{Button, Event, Game, Input, Placement, View};
use tetris_search::{InputSpeed, RouteStart, TimedGenerator};

/// Presses the buttons for placements that the caller chooses, without exceeding a tap rate. A
/// [`RealTimeBot`](super::RealTimeBot) uses one to play its moves.
#[derive(Clone, Debug)]
pub(super) struct RouteFollower {
    generator: TimedGenerator,
    /// The earliest game ticks for the next shift and for the next rotation.
    ready: [u64; 2],
    planned: VecDeque<(u64, Input)>,
}

impl RouteFollower {
    /// A follower that uses this generator's rules and input speed.
    pub fn new(generator: TimedGenerator) -> Self {
        Self { generator, ready: [0; 2], planned: VecDeque::new() }
    }

    /// The move generator that finds the routes.
    pub fn generator(&self) -> &TimedGenerator {
        &self.generator
    }

    /// The start of a route for the piece in play, including any wait left over from the last
    /// presses.
    pub fn start(&self, view: &View<'_>) -> Option<RouteStart> {
        let [shift, turn] = self.ready.map(|ready| ready.saturating_sub(view.ticks()) as u32);
        Some(RouteStart::in_play(view.piece_state()?, view.level()).after_waiting(shift, turn))
    }

    /// Replaces the planned inputs with a route to the first of these placements that can still be
    /// reached, or failing that to any reachable one. If the best placement needs the other piece,
    /// the plan is to release every button and tap hold, and the caller must then aim again.
    ///
    /// The route ends with a drop to save time, but no sooner than `drop_after` ticks from now.
    pub fn aim_at(&mut self, view: &View<'_>, best_first: &[Placement], drop_after: u32) {
        let (Some(start), Some(state), Ok(stack)) =
            (self.start(view), view.piece_state(), view.to_stack::<tetris_core::Full>())
        else {
            return;
        };
        let (board, kind, now) = (stack.board(), state.active().piece().kind(), view.ticks());
        let route_to =
            |placement| self.generator.hurried_route(board, &start, placement, drop_after);
        let wants_hold =
            view.can_hold() && best_first.first().is_some_and(|best| best.kind != kind);
        let route = best_first.first().filter(|_| !wants_hold).and_then(|&best| {
            route_to(best).or_else(|| {
                let reachable = self.generator.moves(board, &start);
                route_to(
                    *best_first
                        .iter()
                        .find(|each| reachable.contains(each))
                        .or(reachable.first())?,
                )
            })
        });
        self.planned = match route {
            Some(route) => {
                route.inputs().iter().map(|&(tick, input)| (now + u64::from(tick), input)).collect()
            }
            None => {
                let releases = Button::ALL
                    .iter()
                    .filter(|&&button| state.is_pressed(button))
                    .map(|&button| Input::Release(button));
                let hold = [Input::Press(Button::Hold), Input::Release(Button::Hold)]
                    .into_iter()
                    .filter(|_| wants_hold);
                releases.chain(hold).map(|input| (now, input)).collect()
            }
        };
    }

    /// Schedules a press of a rotation button as soon as the tap rate allows. The button stays held
    /// until the next route starts, for initial rotation (IRS).
    pub fn keep_rotation_pressed(&mut self, now: u64, turn: Button) {
        self.planned.push_back((now.max(self.ready[1]), Input::Press(turn)));
    }

    /// Sends the inputs that are due to `game`. Returns whether there were any.
    pub fn press_what_is_due(
        &mut self,
        game: &mut (impl Game + ?Sized),
        emit: &mut dyn FnMut(Event),
    ) -> bool {
        let (now, waiting) = (game.view().ticks(), self.planned.len());
        while let Some((_, input)) = self.planned.pop_front_if(|(tick, _)| *tick <= now) {
            if let Some(thumb) = InputSpeed::thumb_for(input) {
                let interval = self.generator.input_speed().ticks_between_taps();
                self.ready[thumb] = now + u64::from(interval);
            }
            game.input(input, emit);
        }
        self.planned.len() < waiting
    }

    /// The ticks from the game's tick `now` until the next input, if one is planned.
    pub fn ticks_until_input(&self, now: u64) -> Option<u32> {
        self.planned.front().map(|&(tick, _)| tick.saturating_sub(now) as u32)
    }
}
