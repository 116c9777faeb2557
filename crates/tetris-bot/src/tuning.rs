//! The bots' weights, as a starting point for training others.
//!
//! The features behind the weights come and go between releases, so look a weight up by its name.

pub use crate::classic::weights::TRAINED as CLASSIC;
pub use crate::modern::weights::{Style, TUNED as MODERN};
pub use crate::real_time::weights::TUNED as REAL_TIME;
