//! Finds the legal actions of many games, with one move search for each kind of piece.

use std::array;

use tetris_core::rules::LockOut;
use tetris_core::{ActivePiece, Capacity, Game, Kind, Piece, Placement, Spin};

use super::drops::action_of_drop;
use super::episode::Episode;
use super::legal::Legal;
use super::start::LiveEngine;
use super::task::{Actions, Task};
use super::timed::{NextTaps, Timing};
use super::versus::end_stuck_matches;

/// Finds the legal actions of each game that has changed. A game with no legal action is
/// terminated.
pub(super) fn refresh<C: Capacity>(task: &Task, episodes: &mut [Episode<C>]) {
    if task.uses_buttons() {
        return;
    }
    // For each kind, the games that need a move search for that kind. Each entry is the game's
    // index and the number of the piece's first drop action.
    let mut searches: [Vec<(usize, usize)>; Kind::COUNT] = array::from_fn(|_| Vec::new());
    task.rules.kinds().for_each(|kind| searches[kind as usize].reserve(episodes.len()));
    for (index, Episode { engine, legal, result, driver, .. }) in episodes.iter_mut().enumerate() {
        if std::mem::replace(&mut legal.is_current, true) {
            continue;
        }
        let view = engine.view();
        let can_act = !result.terminated;
        let in_play = view.piece().map(Piece::kind).filter(|_| can_act);
        let offers_hold = can_act && task.settings.actions == Actions::Placements;
        let from_hold = view.kind_from_hold().filter(|&kind| offers_hold && Some(kind) != in_play);
        (legal.kinds, legal.has_left_out) = ([in_play, from_hold], false);
        legal.spares.clear();
        legal.mask.clear();
        let stack_height = legal.heights.measure(engine.board());
        if let (Some(timing), Some(driver)) = (&task.timing, driver) {
            allow_within_reach(task, legal, engine, timing, driver.next_taps);
            continue;
        }
        let only_drops = in_play.filter(|_| task.settings.actions == Actions::Drops);
        match only_drops.and_then(|kind| task.drops.known_mask(stack_height, kind)) {
            Some(mask) => legal.mask.extend_from_slice(mask),
            None => {
                legal.mask.resize(task.action_count, 0);
                for (kind_index, kind) in legal.kinds.into_iter().enumerate() {
                    kind.into_iter().for_each(|kind| {
                        searches[kind as usize].push((index, kind_index * task.drops.count))
                    });
                }
            }
        }
    }

    let mut boards = Vec::with_capacity(searches.iter().map(Vec::len).fold(0, usize::max));
    for (kind, searches) in task.rules.kinds().map(|kind| (kind, &searches[kind as usize])) {
        boards.clear();
        boards.extend(searches.iter().map(|&(index, _)| episodes[index].engine.board().clone()));
        task.generator.for_each_move(
            &boards,
            kind,
            #[inline(always)]
            |search, placement| {
                let (index, first_drop) = searches[search];
                allow(task, &mut episodes[index].legal, first_drop, placement);
            },
        );
        // That search finds nothing for a blocked spawn, but the clutch may have lifted the piece.
        for &(index, first_drop) in searches.iter().filter(|_| task.rules.spawn.clutch) {
            let Episode { engine, legal, .. } = &mut episodes[index];
            let spawn =
                ActivePiece::enter(&task.rules, engine.board(), task.rules.spawn_piece(kind));
            if spawn.is_none() && engine.view().clears_in_a_row() > 0 {
                for placement in task.generator.moves_after_a_clear(engine.board(), kind) {
                    allow(task, legal, first_drop, placement);
                }
            }
        }
    }
    for Episode { legal, result, .. } in episodes.iter_mut() {
        if task.rules.top_out.lock_out == LockOut::BeforeClears {
            legal.forbid_lock_outs(task);
        }
        result.terminated |= !legal.mask.contains(&1);
    }
    if task.settings.opponent.is_some() {
        end_stuck_matches(task, episodes);
    }
}

/// Makes each placement legal that there is time to reach.
#[inline(never)]
fn allow_within_reach<C: Capacity>(
    task: &Task,
    legal: &mut Legal,
    engine: &LiveEngine<C>,
    timing: &Timing,
    next_taps: NextTaps,
) {
    legal.mask.resize(task.action_count, 0);
    for (kind_index, _) in legal.kinds.into_iter().enumerate().filter(|(_, kind)| kind.is_some()) {
        for placement in timing.moves(engine, next_taps, kind_index == 1) {
            allow(task, legal, kind_index * task.drops.count, placement);
        }
    }
}

/// Makes a placement legal. `first_drop` is the number of its piece's first drop action.
#[inline(always)]
fn allow(task: &Task, legal: &mut Legal, first_drop: usize, placement: Placement) {
    let Placement { kind, orientation, x, y, spin, .. } = placement;
    let underside = task.drops.undersides[kind as usize][orientation as usize];
    if spin == Spin::None && legal.heights.is_open_above(underside, x, y) {
        legal.mask[first_drop + action_of_drop(task.rules.width, placement)] = 1;
    } else {
        legal.add_spare(task, placement);
    }
}
