//! A weight for each feature, in the order of `features.rs`. The first nine features are the
//! published ones.

/// Pierre Dellacherie's weights.
pub const DELLACHERIE: [f32; 6] = [-1.0, 1.0, -1.0, -1.0, -4.0, -1.0];

/// From Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist's work on approximate modified policy
/// iteration.
pub const DT_10: [f32; 9] = [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27];
pub const DT_20: [f32; 9] = [-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89];

/// Each feature's name and weight, as printed by `cargo run --release -p trainer classic`.
pub const TRAINED: [(&str, f32); 24] = [
    ("landing height", -5.088),
    ("eroded cells", 1.945),
    ("row transitions", -6.512),
    ("column transitions", -5.771),
    ("holes", -9.236),
    ("wells", -7.976),
    ("hole depth", -2.708),
    ("rows with a hole", -20.402),
    ("diversity", 1.089),
    ("lines", 5.286),
    ("greatest height", 0.869),
    ("heights at the walls", 0.292),
    ("cells in the top three rows", -0.744),
    ("cells in the top five rows", 0.296),
    ("height of the highest hole", -7.955),
    ("cells over each column's highest hole", -0.843),
    ("steps", -3.886),
    ("steps of three or more", 1.296),
    ("level pairs", -5.820),
    ("wells of two", 5.865),
    ("wells of three or more", -6.871),
    ("a second deep well", -6.041),
    ("no place for O", -2.569),
    ("no place for S or for Z", -7.076),
];
