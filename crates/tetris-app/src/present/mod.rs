//! Plain data that describes everything a front end must draw or do. A front end never needs to
//! parse any of its text.

mod chart;
mod feedback;
pub(crate) mod figures;
pub(crate) mod live;
pub(crate) mod notices;
mod scene;
mod surface;
mod theme;
pub(crate) mod touch;
pub(crate) mod track;

pub use chart::{Axis, Chart, Unit};
pub use feedback::{Feedback, Praise};
pub use figures::{DataPrinter, Figure, data_matrix, format_time};
pub use live::LiveFigures;
pub use notices::Notice;
pub use scene::{Advice, EditorTools, Scene, Seat, Timeline, TimelineState, rows_of_sky};
pub use surface::{Request, Surface};
pub use theme::{LOGO, Look, Rgb, Texture, Theme};
pub use touch::touch_label;
pub use track::{Track, tetris_rate};
