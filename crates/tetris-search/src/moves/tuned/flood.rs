//! The flood: from the start, through every shift, fall and turn, until nothing is new.
//!
//! A place is the bottom left of the piece's bounding box. Everything here is inlined, so that it
//! is compiled for the vectors that were chosen at run time.

use fearless_simd::Simd;
use tetris_core::rotation::{SRS, Shape};
use tetris_core::{Kind, Orientation, Turn};

use super::kicks::{Family, PLUS_I, SRS_I, THREE_WIDE, Tests};
use super::lanes::Lanes;
use super::planes::{Plane, Planes, Stack};
use super::search::{Search, Start};
use super::word::{WIDTH, Word};

const FIFTH_TEST: usize = 4;

pub(super) struct Flood<'a, S: Simd, W: Word> {
    pub search: &'a Search,
    pub zero: Lanes<S, W>,
    /// Where the piece overlaps nothing.
    pub fits: &'a mut Planes<S, W>,
    pub reached: &'a mut Planes<S, W>,
    /// For each orientation, the columns in which some board has a place that is not yet reached.
    unfinished: [u16; 4],
    /// The columns into which a way may have opened since they were last looked at.
    pending: [u16; 4],
}

impl<'a, S: Simd, W: Word> Flood<'a, S, W> {
    /// The planes must be empty.
    #[inline(always)]
    pub fn new(search: &'a Search, [fits, reached]: [&'a mut Planes<S, W>; 2]) -> Self {
        Self { search, zero: fits.at(0, 0), fits, reached, unfinished: [0; 4], pending: [0; 4] }
    }

    #[inline(always)]
    pub fn run(&mut self, stack: &Stack<S, W>) {
        let kind = self.search.kind();
        self.unfinished = [0; 4];
        for orientation in 0..if kind == Kind::O { 1 } else { 4 } {
            self.find_fits(stack, SRS.shape(kind, Orientation::ALL[orientation]));
            self.sweep(orientation, self.first_places(orientation));
        }
        self.pending = self.unfinished;
        match self.search.family() {
            SRS_I => self.finish::<SRS_I>(),
            PLUS_I => self.finish::<PLUS_I>(),
            _ => self.finish::<THREE_WIDE>(),
        }
    }

    /// Where the piece can lock. The opposite orientation counts too if it has the same cells.
    #[inline(always)]
    pub fn landings(&self, orientation: usize, x: usize) -> Lanes<S, W> {
        let twin = orientation + self.search.distinct_orientations();
        (self.reached.at(orientation, x) | self.reached.at(twin, x)).lowest_of_each_run()
    }

    /// A place is blocked if the stack has a cell under any of the piece's four.
    #[inline(always)]
    fn find_fits(&mut self, stack: &Stack<S, W>, shape: &Shape) {
        let mut blocked = [self.zero; WIDTH];
        for (right, up) in shape.cells() {
            for (x, blocked) in blocked.iter_mut().enumerate() {
                *blocked |= stack[x + usize::from(right % 4)].down(up % 4);
            }
        }
        let fits = self.fits.plane_mut(shape.orientation() as usize);
        for (fits, blocked) in fits.iter_mut().zip(blocked) {
            *fits = !blocked;
        }
        for (room, fits) in (1..4).zip(fits.iter_mut().rev()) {
            if shape.width() > room {
                *fits = self.zero;
            }
        }
    }

    /// Reaches those of these places that fit, and all that shifts and falls lead to: from wall to
    /// wall and back, until nothing is left to the right.
    #[inline(always)]
    fn sweep(&mut self, orientation: usize, mut reached: Plane<S, W>) {
        let fits = self.fits.plane_mut(orientation);
        loop {
            let (mut previous, mut left_over) = (self.zero, self.zero);
            for x in 0..WIDTH {
                reached[x] = ((reached[x] | previous) & fits[x]).fall_through(fits[x]);
                previous = reached[x];
            }
            for x in (0..WIDTH - 1).rev() {
                reached[x] = (reached[x] | reached[x + 1] & fits[x]).fall_through(fits[x]);
                left_over |= reached[x] & (fits[x + 1] ^ reached[x + 1]);
            }
            if !left_over.any() {
                break;
            }
        }
        self.unfinished[orientation] = differing_columns(fits, &reached);
        *self.reached.plane_mut(orientation) = reached;
    }

    /// Places that are reached if the piece fits there.
    #[inline(always)]
    fn first_places(&self, orientation: usize) -> Plane<S, W> {
        if self.search.start == Start::Sky {
            return [(!self.zero).row(W::ROWS - 1); WIDTH];
        }
        let mut places = [self.zero; WIDTH];
        if orientation == 0 {
            for (x, places) in (0..).zip(&mut places) {
                *places = if x == self.search.spawn.x() { self.entering() } else { self.zero };
            }
        } else {
            let (right, up) = self.search.turn_in_place(orientation - 1);
            for (x, places) in places.iter_mut().enumerate() {
                *places = self.reached.beside(orientation - 1, x, -right).up(up);
            }
        }
        places
    }

    /// The place of the piece as the player gets hold of it, on the boards where it can enter.
    #[inline(always)]
    pub fn entering(&self) -> Lanes<S, W> {
        let fits = self.fits.at(0, self.search.spawn.x().into());
        let spawned = fits.row(self.search.spawn.y() - self.search.floor);
        if self.search.start != Start::SpawnAndDrop {
            return spawned;
        }
        let dropped = spawned.down(1) & fits;
        dropped | spawned & !dropped.up(1)
    }

    /// Looks for ways into the few places that the sweeps left, until no look can find more.
    #[inline(always)]
    fn finish<const FAMILY: Family>(&mut self) {
        while self.pending != [0; 4] {
            self.visit_pending::<FAMILY, 0>();
            self.visit_pending::<FAMILY, 1>();
            self.visit_pending::<FAMILY, 3>();
            self.visit_pending::<FAMILY, 2>();
        }
    }

    /// Whether a column gains anything is hard to predict, so this does not branch on it.
    #[inline(always)]
    fn visit_pending<const FAMILY: Family, const O: usize>(&mut self) {
        let (mut gained, mut finished) = (0, 0);
        for x in columns(std::mem::take(&mut self.pending[O])) {
            let (fits, before) = (self.fits.at(O, x), self.reached.at(O, x));
            let [turned, by_fifth_test] = self.turned_into::<FAMILY, O>(x);
            let reached = (before | (turned | by_fifth_test) & fits).fall_through(fits);
            self.reached.plane_mut(O)[x] = reached;
            gained |= u16::from(reached.differs_from(before)) << x;
            finished |= u16::from(!reached.differs_from(fits)) << x;
        }
        if gained == 0 {
            return;
        }
        self.unfinished[O] &= !finished;
        if (gained << 1 | gained >> 1) & self.unfinished[O] != 0 {
            let before = *self.reached.plane_mut(O);
            self.sweep(O, before);
            gained |= differing_columns(&before, self.reached.plane_mut(O));
        }
        self.alert(gained, &const { Tests::from(FAMILY, O, Turn::Clockwise) });
        self.alert(gained, &const { Tests::from(FAMILY, O, Turn::Anticlockwise) });
        if self.search.tuned.half_turn {
            self.alert(gained, &const { Tests::from(FAMILY, O, Turn::Half) });
        }
    }

    /// Asks for another look at the columns to which a turn leads from these.
    #[inline(always)]
    fn alert(&mut self, columns: u16, tests: &Tests) {
        self.pending[tests.to] |= tests.columns_from(columns) & self.unfinished[tests.to];
    }

    /// The places of a column that a shift leads to, if the piece fits there.
    #[inline(always)]
    pub fn shifted_into(&self, orientation: usize, x: usize) -> Lanes<S, W> {
        self.reached.beside(orientation, x, -1) | self.reached.beside(orientation, x, 1)
    }

    /// The places of a column that a turn leads to, if the piece fits there: first those by any
    /// other test, and then those by a quarter turn's fifth.
    #[inline(always)]
    pub fn turned_into<const FAMILY: Family, const O: usize>(&self, x: usize) -> [Lanes<S, W>; 2] {
        let mut turned = self.kicked_into(x, &const { Tests::into(FAMILY, O, Turn::Clockwise) });
        if self.search.tuned.anticlockwise {
            let more = self.kicked_into(x, &const { Tests::into(FAMILY, O, Turn::Anticlockwise) });
            turned = [turned[0] | more[0], turned[1] | more[1]];
        }
        if self.search.tuned.half_turn {
            let more = self.kicked_into(x, &const { Tests::into(FAMILY, O, Turn::Half) });
            turned[0] |= more[0] | more[1];
        }
        turned
    }

    /// A test is made from the places that were reached, and that every earlier test refused.
    #[inline(always)]
    fn kicked_into(&self, x: usize, tests: &Tests) -> [Lanes<S, W>; 2] {
        let mut kicked = [self.zero; 2];
        for test in 0..tests.len {
            let (right, up) = tests.moves[test];
            let mut sources = self.reached.beside(tests.from, x, -right);
            for earlier in 0..test {
                let (other_right, other_up) = tests.moves[earlier];
                sources =
                    sources & !self.fits.beside(tests.to, x, other_right - right).up(-other_up);
            }
            kicked[usize::from(test == FIFTH_TEST)] |= sources.up(up);
        }
        kicked
    }
}

#[inline(always)]
fn columns(mask: u16) -> impl Iterator<Item = usize> {
    crate::bits::ones(mask.into()).map(|x| x.min(WIDTH - 1))
}

#[inline(always)]
fn differing_columns<S: Simd, W: Word>(a: &Plane<S, W>, b: &Plane<S, W>) -> u16 {
    let mut columns = 0;
    for x in (0..WIDTH).rev() {
        columns = columns * 2 + u16::from(a[x].differs_from(b[x]));
    }
    columns
}
