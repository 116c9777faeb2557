//! A weight for each feature, in the order of `features.rs`. The first nine are the papers'.

/// Pierre Dellacherie's.
pub const DELLACHERIE: [f32; 6] = [-1.0, 1.0, -1.0, -1.0, -4.0, -1.0];

/// From Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist's work on approximate modified policy
/// iteration.
pub const DT_10: [f32; 9] = [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27];
pub const DT_20: [f32; 9] = [-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89];

/// As `cargo run --release -p trainer classic` prints them.
pub const TRAINED: [(&str, f32); 24] = [
    ("landing height", -4.893),
    ("eroded cells", 2.080),
    ("row transitions", -4.836),
    ("column transitions", -3.478),
    ("holes", -8.802),
    ("wells", -7.531),
    ("hole depth", -2.607),
    ("rows with a hole", -16.823),
    ("diversity", -0.034),
    ("lines", 1.628),
    ("greatest height", -1.164),
    ("heights at the walls", 0.741),
    ("cells in the top three rows", 0.004),
    ("cells in the top five rows", -0.069),
    ("height of the highest hole", -6.300),
    ("cells over each column's highest hole", -2.817),
    ("steps", -3.968),
    ("steps of three or more", 1.130),
    ("level pairs", -5.711),
    ("wells of two", 5.764),
    ("wells of three or more", -5.068),
    ("a second deep well", -3.657),
    ("no place for O", -2.843),
    ("no place for S or for Z", -4.498),
];
