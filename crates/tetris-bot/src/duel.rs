//! Two games that send each other garbage.

use tetris_core::factory::Holes;
use tetris_core::{Event, Game, Garbage, Input, Status, View};

/// How a [`Duel`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This seat won.
    Winner(usize),
    /// Both games were won, or both lost, on the same tick.
    Draw,
}

/// Two games, seats 0 and 1, that share a clock. Any attack that is left after cancelling a seat's
/// own queued garbage is sent to the other seat.
///
/// Neither seat has an advantage. Garbage is delivered only at the start of the next tick, so the
/// order of inputs within a tick makes no difference. Both seats get the same sequence of garbage
/// holes.
///
/// ```
/// use tetris_bot::{Duel, Verdict};
/// use tetris_core::{Button, Engine, Game, Rules};
///
/// let game = Engine::new(Rules::guideline(), 1)?;
/// let mut duel = Duel::new([game.clone(), game], 1);
/// while duel.verdict().is_none() {
///     duel.seat(1).tap(Button::HardDrop);
///     duel.advance(100, &mut |_, _| {});
/// }
/// assert_eq!(duel.verdict(), Some(Verdict::Winner(0)));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Duel<G> {
    games: [G; 2],
    holes: [Holes; 2],
    /// The garbage packets sent during this tick and not yet delivered, indexed by sender.
    sent: [Vec<u16>; 2],
}

impl<G: Game> Duel<G> {
    /// A duel between two games. `seed` chooses the garbage holes.
    pub fn new(games: [G; 2], seed: u64) -> Self {
        Self { games, holes: [Holes::new(seed), Holes::new(seed)], sent: Default::default() }
    }

    /// Both games.
    pub fn games(&self) -> &[G; 2] {
        &self.games
    }

    /// Seat 0 or 1, as a [`Game`] that can be played like any other. Advancing either seat advances
    /// both.
    pub fn seat(&mut self, seat: usize) -> DuelSeat<'_, G> {
        DuelSeat { duel: self, seat: seat.min(1) }
    }

    /// The result, or `None` while both games are still being played.
    pub fn verdict(&self) -> Option<Verdict> {
        let [first, second] = self.games.each_ref().map(|game| match game.view().status() {
            Status::Won => 1,
            Status::Playing => 0,
            _ => -1,
        });
        (first != 0 || second != 0).then(|| {
            if first == second { Verdict::Draw } else { Verdict::Winner((second > first).into()) }
        })
    }

    /// Advances both games by `ticks`, or until there is a verdict. `emit` receives each event with
    /// its seat.
    pub fn advance(&mut self, mut ticks: u32, emit: &mut dyn FnMut(usize, Event)) {
        while ticks > 0 && self.verdict().is_none() {
            for (sent, target) in self.sent.iter_mut().zip([1, 0]) {
                for rows in sent.drain(..) {
                    let hole =
                        self.holes[target].next_for_packet(self.games[target].view().rules());
                    self.games[target]
                        .input(Input::Garbage(Garbage::new(rows, hole)), &mut |event| {
                            emit(target, event)
                        });
                }
            }
            let changes = self.games.iter().filter_map(|game| game.view().ticks_until_change());
            let passing = changes.fold(ticks, u32::min).max(1);
            for seat in [0, 1] {
                self.play(seat, &mut |event| emit(seat, event), |game, emit| {
                    game.advance(passing, emit)
                });
            }
            ticks -= passing;
        }
    }

    fn play(
        &mut self,
        seat: usize,
        emit: &mut dyn FnMut(Event),
        step: impl FnOnce(&mut G, &mut dyn FnMut(Event)),
    ) {
        let mut attacks = Vec::new();
        step(&mut self.games[seat], &mut |event| {
            if let Event::Locked(outcome) = event
                && outcome.sent > 0
            {
                attacks.push(outcome);
            }
            emit(event);
        });
        for outcome in attacks {
            let view = self.games[seat].view();
            self.sent[seat].extend(view.rules().packets_sent(&outcome, view.ticks()));
        }
    }
}

/// One seat of a [`Duel`]. It ignores undo and redo.
#[derive(Debug)]
pub struct DuelSeat<'a, G> {
    duel: &'a mut Duel<G>,
    seat: usize,
}

impl<G: Game> Game for DuelSeat<'_, G> {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        if !matches!(input, Input::Undo | Input::Redo) {
            self.duel.play(self.seat, emit, |game, emit| game.input(input, emit));
        }
    }

    fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
        self.duel.advance(ticks, &mut |seat, event| {
            if seat == self.seat {
                emit(event);
            }
        });
    }

    /// The winning seat's status is `Won`, even if it won only by outlasting the other.
    fn view(&self) -> View<'_> {
        let view = self.duel.games[self.seat].view();
        let Some(verdict) = self.duel.verdict() else { return view };
        // The duel is over, so report that no change is coming. Otherwise a caller could wait for
        // one for ever.
        let view = view.clone().with_ticks(view.ticks(), None);
        if verdict == Verdict::Winner(self.seat) { view.with_status(Status::Won) } else { view }
    }
}
