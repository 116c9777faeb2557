//! A weight for each feature, in the order of `features.rs`. The first nine are the papers'.

/// Pierre Dellacherie's.
pub const DELLACHERIE: [f32; 6] = [-1.0, 1.0, -1.0, -1.0, -4.0, -1.0];

/// From Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist's work on approximate modified policy
/// iteration.
pub const DT_10: [f32; 9] = [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27];
pub const DT_20: [f32; 9] = [-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89];

/// As `cargo run --release -p trainer classic` prints them.
pub const TRAINED: [(&str, f32); 24] = [
    ("landing height", -2.18),
    ("eroded cells", 2.42),
    ("row transitions", -2.17),
    ("column transitions", -3.31),
    ("holes", 0.95),
    ("wells", -2.22),
    ("hole depth", -0.81),
    ("rows with a hole", -9.65),
    ("diversity", 1.27),
    ("lines", 0.0),
    ("greatest height", 0.0),
    ("heights at the walls", 0.0),
    ("cells in the top three rows", 0.0),
    ("cells in the top five rows", 0.0),
    ("height of the highest hole", 0.0),
    ("cells over each column's highest hole", 0.0),
    ("steps", 0.0),
    ("steps of three or more", 0.0),
    ("level pairs", 0.0),
    ("wells of two", 0.0),
    ("wells of three or more", 0.0),
    ("a second deep well", 0.0),
    ("no place for O", 0.0),
    ("no place for S or for Z", 0.0),
];
