//! Plain descriptions of all that a front end draws or must do. None needs its text parsed.

mod feedback;
pub(crate) mod figures;
mod menu;
pub(crate) mod notices;
mod scene;
mod surface;
mod theme;

pub use feedback::{Feedback, Praise};
pub use figures::{DataPrinter, data_matrix, figures, format_time};
pub use menu::{Item, Menu};
pub use notices::Notice;
pub use scene::{Advice, EditorTools, Scene, Seat, Timeline, TimelineState};
pub use surface::{Request, Surface};
pub use theme::{LOGO, Rgb, Texture, Theme};
