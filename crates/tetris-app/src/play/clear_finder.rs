//! Searches for a perfect clear in short slices, so that input is never delayed.

use std::ops::ControlFlow;

use tetris_core::{Kind, Spin, Stack, View};
use tetris_search::{PerfectClear, Search, Solution};

use super::routes::keys_for_hint;
use crate::present::Advice;

/// Search steps per call to `think`. Together they take under a millisecond.
const SLICES_AT_A_TIME: usize = 3;

/// A stack of pending searches, one for each clear height. The last runs next.
#[derive(Debug, Default)]
pub(crate) struct ClearFinder(Vec<Search<Option<Solution>>>);

impl ClearFinder {
    /// Tries each clear height in `lines` in turn, using the held piece, the active piece and the
    /// `following` pieces.
    pub fn new(
        view: &View<'_>,
        following: impl IntoIterator<Item = Kind>,
        lines: impl DoubleEndedIterator<Item = u8>,
    ) -> Self {
        let in_hand = view.held().into_iter().chain(view.piece().map(|piece| piece.kind()));
        let queue = Vec::from_iter(in_hand.chain(following));
        let Ok(stack): Result<Stack, _> = view.to_stack() else { return Self::default() };
        // The solver clears full rows before the first piece, but the game clears them after it.
        if stack.board().full_rows() != 0 {
            return Self::default();
        }
        let solver = PerfectClear::new(view.rules(), stack.board());
        let solver = if view.held().is_some() && !view.can_hold() {
            solver.with_hold_used()
        } else {
            solver
        };
        Self(
            lines
                .rev()
                .filter_map(|lines| solver.clone().lines(lines).solve(&queue).ok())
                .collect(),
        )
    }

    /// Breaks with a solution, or with none once every search has failed.
    pub fn think(&mut self) -> ControlFlow<Option<Solution>> {
        for _ in 0..SLICES_AT_A_TIME {
            match self.0.pop().map(Search::step) {
                None => return ControlFlow::Break(None),
                Some(ControlFlow::Continue(rest)) => self.0.push(rest),
                Some(ControlFlow::Break(Ok(found @ Some(_)))) => return ControlFlow::Break(found),
                Some(ControlFlow::Break(_)) => {}
            }
        }
        ControlFlow::Continue(())
    }
}

/// Advice that outlines a solution's next piece, and shows all its pieces as ghosts.
pub(crate) fn advice_for(solution: &Solution, view: &View<'_>) -> Option<Advice> {
    let (next, mut plan) =
        (*solution.placements().first()?, Stack::new(view.width(), view.height()).ok()?);
    solution.draw_on(&mut plan);
    let holding = (view.piece()?.kind() != next.kind).then(|| "hold first".to_owned());
    let piece = view.rules().piece(next);
    let keys = keys_for_hint(view, piece, Spin::None);
    Some(Advice {
        plan: Some(Box::new(plan)),
        words: ["perfect clear".to_owned()].into_iter().chain(holding).chain(keys).collect(),
        ..Advice::new("next piece", piece)
    })
}
