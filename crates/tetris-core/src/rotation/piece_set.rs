//! A set of pieces: their shapes, colours and spawn positions, and how often each is dealt.

use core::fmt;

use super::entry::Slot;
use super::picture::Picture;
use super::{SRS, Shape, Table};
use crate::custom::Source;
use crate::piece::{Kind, Kinds, Orientation};

/// How many pieces of each kind are in one bag. There are 1 to 255 in all.
pub(crate) type Deal = [u8; Kind::COUNT];

/// Up to 32 kinds of piece, for [`Rules::with_pieces`](crate::Rules::with_pieces). The pictures are
/// checked and turned as the set is built, so in a `static` a mistake is a compile error.
///
/// ```
/// use tetris_core::rotation::{PieceSet, SRS};
/// use tetris_core::{Engine, Kind, Rules};
///
/// static WITH_A_PLUS: PieceSet = PieceSet::builder()
///     .tetrominoes(&SRS)
///     .piece(Kind::P, ".#./###/.#.")
///     .colour(Kind::P, [0xff, 0x88, 0xcc])
///     .build();
///
/// let game = Engine::new(Rules::guideline().with_pieces(&WITH_A_PLUS), 7)?;
/// assert_eq!(game.rules().kinds().to_string(), "IJLOSTZP");
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
///
/// A set takes a few kilobytes and needs no allocator. Unless it is the seven tetrominoes, dealt evenly,
/// its engine needs the [`Full`](crate::Full) capacity, which is the default.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PieceSet {
    entries: [[Slot; 4]; Kind::COUNT],
    pub(crate) kinds: Kinds,
    pub(crate) colours: [Option<[u8; 3]>; Kind::COUNT],
    /// How far right and up of the usual place each kind spawns.
    pub(crate) spawns: [(i8, i8); Kind::COUNT],
    /// `None` if each kind is dealt equally often.
    pub(crate) own_deal: Option<Deal>,
    // The engine asks for these two at every lock, so they are worked out once.
    pub(super) is_the_tetrominoes: bool,
    pub(super) is_srs: bool,
}

impl PieceSet {
    pub(crate) const EMPTY: Self = Self {
        entries: {
            let (mut entries, mut index) =
                ([[Slot::missing(Kind::I, Orientation::North); 4]; _], 0);
            while index < 4 * Kind::COUNT {
                let (kind, facing) = (Kind::from_index(index / 4), Orientation::ALL[index % 4]);
                (entries[index / 4][index % 4], index) = (Slot::missing(kind, facing), index + 1);
            }
            entries
        },
        kinds: Kinds(0),
        colours: [None; Kind::COUNT],
        spawns: [(0, 0); Kind::COUNT],
        own_deal: None,
        is_the_tetrominoes: false,
        is_srs: false,
    };

    #[inline(always)]
    pub(crate) const fn shape(self: Source<'_, Self>, kind: Kind, facing: Orientation) -> Shape {
        Shape(self.entries[kind as usize][facing as usize].handle())
    }

    /// One kind's pictures, clockwise from the spawn orientation.
    pub(crate) const fn pictures(&self, kind: Kind) -> [Picture; 4] {
        let [a, b, c, d] = &self.entries[kind as usize];
        [a.picture(), b.picture(), c.picture(), d.picture()]
    }

    /// Adds a kind or redraws it, from pictures that have been checked.
    pub(crate) const fn draw(&mut self, kind: Kind, pictures: [Picture; 4]) {
        let mut turns = 0;
        while turns < 4 {
            self.entries[kind as usize][turns] =
                Slot::new(kind, Orientation::ALL[turns], pictures[turns]);
            turns += 1;
        }
        self.kinds = self.kinds.with(kind);
        self.classify();
    }

    /// Adds the seven tetrominoes, or redraws them.
    pub(crate) const fn draw_table(&mut self, table: &Table) {
        let mut kinds = Kinds::TETROMINOES;
        while let Some(kind) = kinds.pop() {
            self.draw(kind, table.pictures(kind));
        }
    }

    /// Whether the set draws this tetromino as `table` does.
    const fn draws_like(&self, table: &Table, kind: Kind) -> bool {
        let ([a, b, c, d], [e, f, g, h]) = (self.pictures(kind), table.pictures(kind));
        a.is_same_as(e) && b.is_same_as(f) && c.is_same_as(g) && d.is_same_as(h)
    }

    pub(super) const fn classify(&mut self) {
        let has_the_seven = self.kinds.0 == Kinds::TETROMINOES.0;
        (self.is_the_tetrominoes, self.is_srs) = (has_the_seven, has_the_seven);
        let mut kinds = self.kinds;
        while self.is_the_tetrominoes
            && let Some(kind) = kinds.pop()
        {
            self.is_the_tetrominoes = self.entries[kind as usize][0].picture().shows(kind);
            self.is_srs = self.is_srs
                && matches!(self.spawns[kind as usize], (0, 0))
                && self.draws_like(&SRS, kind);
        }
    }
}

impl fmt::Debug for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |kind: Kind| {
            let pictures = self.pictures(kind);
            let drawn = fmt::from_fn(move |f| pictures.iter().try_for_each(|p| write!(f, "{p} ")));
            let (index, deal) = (kind as usize, self.own_deal.as_ref());
            (kind, (drawn, self.colours[index], self.spawns[index], deal.map(|deal| deal[index])))
        };
        f.debug_map().entries(self.kinds.map(describe)).finish()
    }
}
