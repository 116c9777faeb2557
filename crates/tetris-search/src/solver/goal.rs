//! What a queue must do while it builds a set-up, such as a T-spin.

use tetris_core::{Kind, Spin};

/// What a queue must do, beyond placing every piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Nothing more.
    #[default]
    Build,
    /// A T-spin, which may be a mini, that clears at least this many lines.
    AnyTSpin(u8),
    /// A T-spin that is not a mini, and clears at least this many lines.
    TSpin(u8),
    /// A clear of four lines.
    Tetris,
    /// Every clear, if there is any, is a tetris or a T-spin, minis included.
    BackToBack,
}

impl Goal {
    /// The goals that have a name, as in solution-finder.
    pub const NAMED: [(&'static str, Goal); 7] = [
        ("build", Self::Build),
        ("tsm", Self::AnyTSpin(1)),
        ("tss", Self::TSpin(1)),
        ("tsd", Self::TSpin(2)),
        ("tst", Self::TSpin(3)),
        ("tetris", Self::Tetris),
        ("b2b", Self::BackToBack),
    ];

    /// Whether the goal is met unless some clear spoils it.
    pub(super) fn starts_met(self) -> bool {
        matches!(self, Self::Build | Self::BackToBack)
    }

    /// Whether the spin of a piece that clears these lines can matter.
    pub(super) fn looks_at_spin(self, kind: Kind, lines: u8) -> bool {
        kind == Kind::T
            && match self {
                Self::AnyTSpin(least) | Self::TSpin(least) => lines >= least,
                Self::BackToBack => lines > 0,
                Self::Build | Self::Tetris => false,
            }
    }

    /// Whether a lock meets the goal. `spin` is `Spin::None` unless the goal looks at it.
    pub(super) fn is_met_by(self, lines: u8, spin: Spin) -> bool {
        match self {
            Self::Build => true,
            Self::AnyTSpin(_) => spin != Spin::None,
            Self::TSpin(_) => spin == Spin::Full,
            Self::Tetris => lines == 4,
            Self::BackToBack => lines == 0 || lines == 4 || spin != Spin::None,
        }
    }
}

impl std::str::FromStr for Goal {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::NAMED.iter().find(|each| each.0.eq_ignore_ascii_case(name.trim()));
        let names = || Self::NAMED.map(|each| each.0).join(", ");
        found.map(|each| each.1).ok_or_else(|| format!("the goals are {}", names()))
    }
}
