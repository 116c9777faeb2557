//! Games that send each other garbage.

use core::hash::{Hash, Hasher};

use crate::board::Garbage;
use crate::checksum::Fnv;
use crate::event::{Event, Status};
use crate::factory::Holes;
use crate::game::Game;
use crate::list::List;
use crate::rules::Outcome;
use crate::sim::input::Input;
use crate::view::View;

/// How a [`Duel`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// This seat reached its goal first, or outlasted the others.
    Winner(usize),
    /// Several games were won on the same tick, or the last ones were lost on the same tick.
    Draw,
}

/// Two or more games, in seats from 0, that share a clock. Any attack that is left after cancelling a
/// seat's own queued garbage is sent to its [target](Self::target).
///
/// No seat has an advantage. Garbage is delivered only at the start of the next tick, so the order
/// of inputs within a tick makes no difference. Every seat gets the same sequence of garbage holes.
///
/// A duel can be cloned, compared, hashed and, with the `serde` feature, saved, if its games can.
///
/// ```
/// use tetris_core::duel::{Duel, Verdict};
/// use tetris_core::{Button, Engine, Game, Rules};
///
/// let game = Engine::new(Rules::guideline(), 1)?;
/// let mut duel = Duel::new([game.clone(), game], 1);
/// while duel.verdict().is_none() {
///     duel.seat(1).tap(Button::HardDrop);
///     duel.advance(100, &mut |_seat, _event| {});
/// }
/// assert_eq!(duel.verdict(), Some(Verdict::Winner(0)));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Duel<G, const SEATS: usize = 2> {
    pub(crate) games: [G; SEATS],
    pub(crate) garbage: [SeatGarbage; SEATS],
}

/// One seat's part in the exchange.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SeatGarbage {
    /// The holes of the garbage that this seat receives.
    pub holes: Holes,
    /// The packets that it has sent during this tick. Any beyond 32 are added to the last.
    pub sent: List<u16, 32>,
    /// The seat that it aims at. Its own number stands for no choice.
    pub target: usize,
}

/// Hashes the packets one by one, so that a checksum is the same on any machine.
impl Hash for SeatGarbage {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.holes, self.target).hash(state);
        self.sent.iter().for_each(|rows| rows.hash(state));
    }
}

impl<G: Game, const SEATS: usize> Duel<G, SEATS> {
    /// A duel between these games, which should have the same tick rate. `seed` chooses the garbage
    /// holes.
    pub fn new(games: [G; SEATS], seed: u64) -> Self {
        const { assert!(SEATS >= 2, "a duel needs at least two games") };
        let garbage =
            |target| SeatGarbage { holes: Holes::new(seed), sent: List::default(), target };
        Self { games, garbage: core::array::from_fn(garbage) }
    }

    /// Every seat's game.
    pub fn games(&self) -> &[G; SEATS] {
        &self.games
    }

    /// The games, to edit. Send inputs through [`seat`](Self::seat), or their attack goes nowhere.
    pub fn games_mut(&mut self) -> &mut [G; SEATS] {
        &mut self.games
    }

    /// One seat, as a [`Game`] that can be played like any other. A number past the last seat means
    /// the last.
    pub fn seat(&mut self, seat: usize) -> Seat<'_, G, SEATS> {
        Seat { duel: self, seat: seat.min(SEATS - 1) }
    }

    /// Who receives this seat's attack: the seat that it [aims at](Seat::aim_at) while that one
    /// plays, and otherwise the next seat that still does. `None` if no other seat plays.
    pub fn target(&self, seat: usize) -> Option<usize> {
        let chosen = self.garbage.get(seat)?.target;
        let mut seats = [chosen].into_iter().chain((1..SEATS).map(|step| (seat + step) % SEATS));
        seats.find(|&other| other != seat && !self.games[other].is_over())
    }

    /// The result, or `None` while no game has been won and at least two are being played.
    pub fn verdict(&self) -> Option<Verdict> {
        let statuses = self.games.each_ref().map(|game| game.view().status());
        let first_two_with = |status| {
            let mut seats = (0..SEATS).filter(|&seat| statuses[seat] == status);
            (seats.next(), seats.next())
        };
        match (first_two_with(Status::Won), first_two_with(Status::Playing)) {
            ((Some(seat), None), _) | ((None, _), (Some(seat), None)) => {
                Some(Verdict::Winner(seat))
            }
            ((None, _), (_, Some(_))) => None,
            _ => Some(Verdict::Draw),
        }
    }

    /// Advances every game by `ticks`, or until there is a verdict. `emit` receives each event with
    /// its seat.
    pub fn advance(&mut self, mut ticks: u32, emit: &mut dyn FnMut(usize, Event)) {
        while ticks > 0 && self.verdict().is_none() {
            (0..SEATS).for_each(|sender| self.deliver(sender, emit));
            let changes = self.games.iter().filter_map(|game| game.view().ticks_until_change());
            let passing = changes.fold(ticks, u32::min).max(1);
            for seat in 0..SEATS {
                self.play(seat, &mut |event| emit(seat, event), |game, emit| {
                    game.advance(passing, emit)
                });
            }
            ticks -= passing;
        }
    }

    /// Like [`Engine::checksum`](crate::Engine::checksum), for every game and the garbage between
    /// them.
    pub fn checksum(&self) -> u32
    where
        G: Hash,
    {
        Fnv::of(self)
    }

    fn deliver(&mut self, sender: usize, emit: &mut dyn FnMut(usize, Event)) {
        if self.garbage[sender].sent.is_empty() {
            return;
        }
        let packets = core::mem::take(&mut self.garbage[sender].sent);
        let Some(target) = self.target(sender) else { return };
        for rows in packets {
            let game = &mut self.games[target];
            let hole = self.garbage[target].holes.next_for_packet(game.view().rules());
            game.input(Input::Garbage(Garbage::new(rows, hole)), &mut |event| emit(target, event));
        }
    }

    /// Runs an input or a wait on one game, and posts the attack of each piece that locks.
    fn play(
        &mut self,
        seat: usize,
        emit: &mut dyn FnMut(Event),
        step: impl FnOnce(&mut G, &mut dyn FnMut(Event)),
    ) {
        // An engine locks at most one piece in a step. Any more, from a wrapper, are one packet.
        let (mut first, mut later_rows) = (None::<Outcome>, 0u16);
        step(&mut self.games[seat], &mut |event| {
            match event {
                Event::Locked(lock) if lock.sent > 0 && first.is_none() => first = Some(lock),
                Event::Locked(lock) => later_rows = later_rows.saturating_add(lock.sent),
                _ => {}
            }
            emit(event);
        });
        let Some(lock) = first else { return };
        let (view, sent) = (self.games[seat].view(), &mut self.garbage[seat].sent);
        let later = (later_rows > 0).then_some(later_rows);
        for rows in view.rules().packets_sent(&lock, view.ticks()).chain(later) {
            if !sent.extend(&[rows])
                && let Some(last) = sent.last_mut()
            {
                *last = last.saturating_add(rows);
            }
        }
    }
}

/// One seat of a [`Duel`]. It ignores undo and redo.
///
/// Advancing it advances every game, but emits only this seat's events. [`Duel::advance`] emits all.
#[derive(Debug)]
pub struct Seat<'a, G, const SEATS: usize = 2> {
    duel: &'a mut Duel<G, SEATS>,
    seat: usize,
}

impl<G, const SEATS: usize> Seat<'_, G, SEATS> {
    /// Sends this seat's attack to `target` from now on. A number past the last seat means the last.
    pub fn aim_at(&mut self, target: usize) {
        self.duel.garbage[self.seat].target = target.min(SEATS - 1);
    }
}

impl<G: Game, const SEATS: usize> Game for Seat<'_, G, SEATS> {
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

    /// Reseeds only this seat's game, and not the holes of the garbage that it will receive.
    fn reseed(&mut self, seed: u64) {
        self.duel.games[self.seat].reseed(seed);
    }

    /// The winning seat's status is `Won`, even if it won only by outlasting the others.
    fn view(&self) -> View<'_> {
        let view = self.duel.games[self.seat].view();
        let Some(verdict) = self.duel.verdict() else { return view };
        // The duel is over, so report that no change is coming. Otherwise a caller could wait for
        // one for ever.
        let view = view.clone().with_ticks(view.ticks(), None);
        if verdict == Verdict::Winner(self.seat) { view.with_status(Status::Won) } else { view }
    }
}
