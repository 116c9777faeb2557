//! Adds soft and hard drops to a route, so that the piece locks sooner. Each candidate route is
//! simulated, and kept only if it still ends in the same placement.

use tetris_core::sim::PieceState;
use tetris_core::{Button, Input, PieceSimulator};

use super::TimedGenerator;
use super::input_speed::InputSpeed;
use super::route::{Route, in_play, tap};
use super::start::{RouteStart, TURN};

const DOWN: Button = Button::SoftDrop;

type Inputs = Vec<(u32, Input)>;

pub(super) fn quickest(
    generator: &TimedGenerator,
    simulator: &PieceSimulator<'_>,
    start: &RouteStart,
    route: Route,
    not_before: u32,
) -> Route {
    let interval = generator.input_speed.ticks_between_taps();
    let shortened = start
        .state(simulator, route.initial_turn)
        .filter(|_| !generator.input_speed.holds_directions());
    let shortened = shortened.and_then(|state| {
        without_long_waits(simulator, (state, start.ready), &route.inputs, interval, not_before)
    });
    let mut ideas = Vec::new();
    for steering in [route.inputs.clone()].into_iter().chain(shortened) {
        let done = steering
            .iter()
            .rfind(|(_, input)| matches!(input, Input::Press(_)))
            .map_or(0, |&(tick, _)| tick + 1);
        let with = |from: u32, extra: &[Input]| {
            let mut inputs = steering.clone();
            inputs.extend(extra.iter().map(|&input| (from.max(not_before), input)));
            inputs.sort_by_key(|&(tick, _)| tick);
            inputs
        };
        ideas.extend(generator.rules.drops.hard.then(|| with(done, &tap(Button::HardDrop))));
        for earlier in 0..=done.div_ceil(interval).min(3) {
            ideas.push(with(done.saturating_sub(earlier * interval), &[Input::Press(DOWN)]));
        }
        ideas.push(steering);
    }
    let goal = (route.placement, route.initial_turn);
    let quicker = ideas
        .into_iter()
        .filter_map(|inputs| Route::tried(generator, simulator, start, goal, inputs));
    quicker.fold(route, |best, other| if other.ticks < best.ticks { other } else { best })
}

/// Rewrites a route to make the same presses on the same rows, but with soft drop held wherever the
/// original has a long wait for gravity. `None` if there is no such wait, or if the piece locks
/// before the last press.
fn without_long_waits(
    simulator: &PieceSimulator<'_>,
    (first, mut ready): (PieceState, [u32; 2]),
    inputs: &[(u32, Input)],
    interval: u32,
    not_before: u32,
) -> Option<Inputs> {
    let row = |state: &PieceState| state.active().piece().y();
    // `slow` follows the original route, and `quick` follows the one being written.
    let ((mut slow, mut slow_now), (mut quick, mut now)) = ((first, 0), (first, 0));
    let (mut written, mut has_dropped) = (Vec::new(), false);
    for together in inputs.chunk_by(|a, b| a.0 == b.0) {
        let (tick, presses) = (together[0].0, together.iter().map(|&(_, input)| input));
        slow = in_play(simulator.step(&slow, None, tick - slow_now))?;
        // A drop needs no thumb, but is spaced like a rotation, which errs on the slow side.
        let thumbs = presses.clone().filter(|input| matches!(input, Input::Press(_)));
        let thumbs = thumbs.map(|press| InputSpeed::thumb_for(press).unwrap_or(TURN));
        let is_long_wait = tick.saturating_sub(slow_now.max(not_before)) > 2 * interval;
        if is_long_wait && row(&quick) > row(&slow) {
            let wait = not_before.saturating_sub(now).max(1);
            (quick, now) = (in_play(simulator.step(&quick, None, wait))?, now + wait);
            written.push((now, Input::Press(DOWN)));
            quick = in_play(simulator.step(&quick, [Input::Press(DOWN)], 0))?;
            while row(&quick) > row(&slow) && !quick.active().is_resting() {
                let ticks = simulator.ticks_until_change(&quick)?;
                (quick, now) = (in_play(simulator.step(&quick, None, ticks))?, now + ticks);
            }
            written.push((now, Input::Release(DOWN)));
            (quick, has_dropped) =
                (in_play(simulator.step(&quick, [Input::Release(DOWN)], 0))?, true);
        }
        let earliest = if is_long_wait { now + 1 } else { now + (tick - slow_now) };
        let at = thumbs.clone().map(|thumb| ready[thumb]).fold(earliest, u32::max);
        thumbs.for_each(|thumb| ready[thumb] = at + interval);
        written.extend(presses.clone().map(|input| (at, input)));
        quick = in_play(simulator.step(&quick, None, at - now))?;
        (quick, now) = (in_play(simulator.step(&quick, presses.clone(), 0))?, at);
        (slow, slow_now) = (in_play(simulator.step(&slow, presses, 0))?, tick);
    }
    has_dropped.then_some(written)
}
