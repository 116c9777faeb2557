//! Two games that send each other garbage.

use tetris_core::factory::Holes;
use tetris_core::{Event, Game, Garbage, Input, Status, View};

/// How a [`Duel`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This seat won.
    Winner(usize),
    /// Both games ended alike, on one tick.
    Draw,
}

/// Two seats, 0 and 1, on one clock. What a clear has left after cancelling goes to the other seat.
///
/// Neither seat has an advantage. Attack crosses only as the next tick begins, so the order of
/// inputs within a tick makes no difference, and both seats get the same sequence of holes.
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
    /// The packets of this tick, by the seat that sent them.
    sent: [Vec<u16>; 2],
}

impl<G: Game> Duel<G> {
    /// The seed chooses the holes.
    pub fn new(games: [G; 2], seed: u64) -> Self {
        Self { games, holes: [Holes::new(seed), Holes::new(seed)], sent: Default::default() }
    }

    /// Both games.
    pub fn games(&self) -> &[G; 2] {
        &self.games
    }

    /// Seat 0 or 1, to play as any other game. Advancing it advances both.
    pub fn seat(&mut self, seat: usize) -> DuelSeat<'_, G> {
        DuelSeat { duel: self, seat: seat.min(1) }
    }

    /// `None` while both games go on.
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

    /// Lets ticks pass, until there is a verdict. Each event comes with its seat.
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
            self.sent[seat].extend(self.games[seat].view().rules().packets_sent(&outcome));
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

    /// The seat that is left standing has won.
    fn view(&self) -> View<'_> {
        let view = self.duel.games[self.seat].view();
        let Some(verdict) = self.duel.verdict() else { return view };
        // The clock has stopped, and a caller who waits for the next change must be told so.
        let view = view.clone().with_ticks(view.ticks(), None);
        if verdict == Verdict::Winner(self.seat) { view.with_status(Status::Won) } else { view }
    }
}
