//! The rule for the ghost piece.

/// When to show the ghost piece, which marks where the falling piece would land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Ghost {
    /// Never.
    Never,
    /// Always.
    Always,
    /// Until this level is reached.
    BelowLevel(u32),
}
