//! Thinking in slices.
//!
//! The search is written as `async` functions, so that the compiler keeps its place between two
//! slices. No runtime is involved: it is polled once for each slice.

use std::fmt;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use tetris_core::Placement;

use super::Modern;
use crate::Position;

/// The nodes that a search may still evaluate before it must pause.
pub(super) struct Slice(AtomicU64);

impl Slice {
    /// Runs a search to its end, without a pause.
    pub fn whole<T>(search: impl AsyncFnOnce(&Self) -> T) -> T {
        let slice = Self(AtomicU64::new(u64::MAX));
        poll(pin!(search(&slice))).expect("no search can evaluate 2^64 nodes")
    }

    /// The nodes left. If there are none, pauses until the next slice.
    pub async fn nodes_left(&self) -> u64 {
        poll_fn(|_| match self.0.load(Relaxed) {
            0 => Poll::Pending,
            nodes => Poll::Ready(nodes),
        })
        .await
    }

    /// Pauses if the slice is spent, and then counts work that is about to be done.
    pub async fn spend(&self, nodes: u64) {
        self.0.store(self.nodes_left().await.saturating_sub(nodes), Relaxed);
    }
}

fn poll<T>(search: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match search.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// A search that runs a slice at a time, from [`Modern::think`].
pub struct Thinking {
    slice: Arc<Slice>,
    search: Pin<Box<dyn Future<Output = Vec<Placement>> + Send>>,
    ranked: Option<Vec<Placement>>,
}

impl Modern {
    /// Starts a search that runs only when you [step](Thinking::step) it, so that a game without
    /// threads can think a little in each frame. With a budget of nodes, the result is that of
    /// [`rank`](Self::rank), however it is sliced. A budget of time runs on between the slices.
    ///
    /// ```
    /// use tetris_bot::{Budget, Modern, Position};
    /// use tetris_core::{Engine, Game, Rules};
    ///
    /// let mut game = Engine::new(Rules::guideline(), 1)?;
    /// let mut thinking = Modern::new(Budget::Nodes(100_000)).think(Position::of(&game.view()));
    /// let best = loop {
    ///     if let Some(ranked) = thinking.step(20_000) {
    ///         break ranked[0];
    ///     }
    ///     // Draw a frame here.
    /// };
    /// game.place(best)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn think(&self, position: Position) -> Thinking {
        let (bot, slice) = (self.clone(), Arc::new(Slice(AtomicU64::new(0))));
        let shared = Arc::clone(&slice);
        let search = Box::pin(async move { bot.rank_in_slices(&position, &shared).await });
        Thinking { slice, search, ranked: None }
    }
}

impl Thinking {
    /// Evaluates about `nodes` more boards, and returns the ranked placements once the search has
    /// ended. The shortest slice is a few thousand nodes, or a fiftieth of the budget if that is more.
    pub fn step(&mut self, nodes: u64) -> Option<&[Placement]> {
        if self.ranked.is_none() {
            self.slice.0.store(nodes.max(1), Relaxed);
            self.ranked = poll(self.search.as_mut());
        }
        self.ranked()
    }

    /// The placements, best first, if the search has ended.
    pub fn ranked(&self) -> Option<&[Placement]> {
        self.ranked.as_deref()
    }
}

impl fmt::Debug for Thinking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thinking").field("ranked", &self.ranked).finish_non_exhaustive()
    }
}
