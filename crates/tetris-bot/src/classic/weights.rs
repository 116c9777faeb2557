//! The published weights, in the order of `features.rs`.

/// Pierre Dellacherie's weights.
pub const DELLACHERIE: [f32; 6] = [-1.0, 1.0, -1.0, -1.0, -4.0, -1.0];

/// From Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist's work on approximate modified policy
/// iteration.
pub const DT_10: [f32; 9] = [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27];
pub const DT_20: [f32; 9] = [-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89];
