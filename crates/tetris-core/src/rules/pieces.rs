//! The pieces of a rule set, and how they are dealt.

use core::fmt;

use crate::custom::Custom;
use crate::piece::{Kind, Kinds, Orientation, Piece, Placement};
use crate::rotation::{Deal, PieceSet, SRS, Shape, Shapes};
use crate::rules::Rules;

/// The colours of the kinds after the tetrominoes, for those that their set gives none. Neighbours
/// in the list differ widely, and so do those that the pentominoes use.
#[rustfmt::skip]
const SPARE_COLOURS: [u32; Kind::COUNT - 7] = [
    0xff9ec7, 0xb08a5a, 0x1f9e8e, 0xe8e8f0, 0xb5e61d, 0xff8fb8, 0x0f9b8e, 0xf5f5f5, 0x8c6bb1,
    0xa0693a, 0xffe14d, 0x9db4ff, 0xffc9a3, 0xe0249a, 0x7f8f2a, 0x8ff0c0, 0x2f7fb5, 0xc9b458,
    0xd96c5f, 0x5fb3a1, 0xd7b5f5, 0x4f7942, 0xffb3a7, 0x7fd4ff, 0x9e2b4f,
];

/// Which of the seeded [factories](crate::factory) deals the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum RandomizerKind {
    /// [`Uniform`](crate::factory::Uniform).
    Uniform,
    /// [`SevenBag`](crate::factory::SevenBag), or a bag of the rules' own [deal](Rules::deal).
    SevenBag,
    /// [`History`](crate::factory::History).
    History,
    /// [`Nes`](crate::factory::Nes). It deals only the seven tetrominoes.
    Nes,
}

/// The error of a tool that is only for the seven tetrominoes. Its message names the pieces at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotTetrominoes {
    tool: &'static str,
    others: Kinds,
    missing: Kinds,
}

impl fmt::Display for NotTetrominoes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is only for the seven tetrominoes, but these rules ", self.tool)?;
        match self.others.len() {
            0 => write!(f, "lack {}", self.missing),
            _ => write!(f, "have other pieces: {}", self.others),
        }
    }
}

impl core::error::Error for NotTetrominoes {}

impl Rules {
    /// Plays with this set of pieces. It fills `rotation.shapes`, so assigning to that field
    /// afterwards replaces the set.
    #[must_use]
    pub const fn with_pieces(mut self, pieces: &'static PieceSet) -> Rules {
        self.rotation.shapes = Shapes::Own(Custom::of(pieces));
        self
    }

    /// Like [`with_pieces`](Self::with_pieces), for a set built at run time. Requires the
    /// `owned-tables` feature.
    #[cfg(feature = "owned-tables")]
    #[must_use]
    pub const fn with_owned_pieces(mut self, pieces: PieceSet) -> Rules {
        self.rotation.shapes = Shapes::Own(Custom::of(&pieces));
        self
    }

    /// The kinds of piece that these rules have.
    #[inline]
    pub const fn kinds(&self) -> Kinds {
        if let Some(set) = self.rotation.shapes.own() { set.kinds } else { Kinds::TETROMINOES }
    }

    /// Whether the pieces are the seven tetrominoes and no others, however they turn.
    #[inline]
    pub const fn has_only_tetrominoes(&self) -> bool {
        self.rotation.shapes.are_the_tetrominoes()
    }

    /// [`has_only_tetrominoes`](Self::has_only_tetrominoes), as an error that names `tool`.
    ///
    /// ```
    /// let error = tetris_core::Rules::pentomino().require_tetrominoes("fumen").unwrap_err();
    /// assert!(error.to_string().starts_with("fumen is only for the seven tetrominoes"));
    /// ```
    pub fn require_tetrominoes(&self, tool: &'static str) -> Result<(), NotTetrominoes> {
        if self.has_only_tetrominoes() {
            return Ok(());
        }
        let is_other = |&kind: &Kind| !self.shape(kind, Orientation::North).is_tetromino();
        let missing = Kinds::TETROMINOES.filter(|&kind| !self.kinds().contains(kind)).collect();
        Err(NotTetrominoes { tool, others: self.kinds().filter(is_other).collect(), missing })
    }

    /// Whether the pieces are those of [`SRS`] and spawn where they do, be they built in or your own.
    #[inline]
    pub const fn has_srs_shapes(&self) -> bool {
        self.rotation.shapes.are_srs()
    }

    /// The pieces of one bag, in the order of their kinds. A kind may repeat.
    pub fn deal(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        let counts = self.deal_counts();
        self.kinds().flat_map(move |kind| core::iter::repeat_n(kind, counts[kind as usize].into()))
    }

    pub(crate) fn deal_counts(&self) -> Deal {
        let once = |index| self.kinds().contains(Kind::from_index(index)).into();
        let own = self.rotation.shapes.own().and_then(|set| set.own_deal);
        own.unwrap_or_else(|| core::array::from_fn(once))
    }

    /// Whether a bag holds I, J, L, O, S, T and Z once each, and nothing else.
    #[inline]
    pub const fn deals_the_seven(&self) -> bool {
        match self.rotation.shapes.own() {
            Some(set) => set.kinds.0 == Kinds::TETROMINOES.0 && set.own_deal.is_none(),
            None => true,
        }
    }

    /// A kind's colour as red, green and blue. `None` for I, J, L, O, S, T or Z unless the set gives
    /// it a colour, because front ends have colours of their own for those.
    pub fn colour(&self, kind: Kind) -> Option<[u8; 3]> {
        let own = self.rotation.shapes.own().and_then(|set| set.colours[kind as usize]);
        own.or_else(|| {
            let [_, rgb @ ..] = SPARE_COLOURS[(kind as usize).checked_sub(7)?].to_be_bytes();
            Some(rgb)
        })
    }

    /// The shape of one kind in one orientation. A kind that these rules do not
    /// [have](Self::kinds) gives a shape with no cells.
    #[inline(always)]
    pub const fn shape(&self, kind: Kind, orientation: Orientation) -> Shape {
        self.rotation.shapes.shape(kind, orientation)
    }

    /// A shape of this kind that is no taller than it is wide, for drawing a preview or the hold
    /// box. The spawn shape is not always suitable, because some rules spawn pieces upright.
    #[inline]
    pub const fn flat_shape(&self, kind: Kind) -> Shape {
        match (self.shape(kind, Orientation::North), self.shape(kind, Orientation::East)) {
            (north, _) if north.height() <= north.width() => north,
            (_, east) if east.height() <= east.width() => east,
            (north, _) if north.is_tetromino() => SRS.shape(kind, Orientation::North),
            (north, _) => north,
        }
    }

    /// The width and height of the smallest box that holds every [flat shape](Self::flat_shape). It
    /// is at least 4 by 2, as for the tetrominoes.
    pub fn preview_size(&self) -> (u8, u8) {
        let Some(set) = self.rotation.shapes.own() else { return (4, 2) };
        set.kinds.map(|kind| self.flat_shape(kind)).fold((4, 2), |(width, height), shape| {
            (width.max(shape.width()), height.max(shape.height()))
        })
    }

    /// Converts a placement to a piece with these rules' shapes.
    ///
    /// ```
    /// use tetris_core::{Kind, Orientation, Placement, Rules};
    ///
    /// let piece = Rules::guideline().piece(Placement::new(Kind::I, Orientation::East, 9, 0));
    /// assert_eq!(piece.cells(), [(9, 3), (9, 2), (9, 1), (9, 0)]);
    /// ```
    #[inline]
    pub const fn piece(&self, placement: Placement) -> Piece {
        self.shape(placement.kind, placement.orientation).at(placement.x, placement.y)
    }
}
