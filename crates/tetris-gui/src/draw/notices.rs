//! The notices. They lie over the rest of the screen, so that nothing moves under the pointer as
//! they come and go.

use eframe::egui::{Align, Align2, Rect, Sense, vec2};
use tetris_app::present::Notice;

use super::Click;
use super::style::{ACCENT, EDGE, NIGHT, Pen, WARNING};

const NOTICES_SHOWN: usize = 2;

/// Draws the newest notices against the top or the bottom of `room`. A click on them dismisses
/// them, to uncover what is beneath.
pub fn draw(pen: &mut Pen<'_>, (room, side): (Rect, Align), notices: &[Notice]) {
    let margin = pen.unit / 6.0;
    let newest = &notices[notices.len().saturating_sub(NOTICES_SHOWN)..];
    let texts = Vec::from_iter(newest.iter().map(|notice| {
        let colour = if notice.is_warning { WARNING } else { ACCENT };
        (pen.wrapped(&notice.text, 0.5, colour, room.width() - 4.0 * margin), colour)
    }));
    let Some(width) = texts.iter().map(|(text, _)| text.size().x).reduce(f32::max) else { return };
    let height: f32 = texts.iter().map(|(text, _)| text.size().y + margin).sum();
    let size = vec2(width + 4.0 * margin, height + margin);
    let area = Align2([Align::Center, side]).align_size_within_rect(size, room);
    pen.panel(area, NIGHT, EDGE);
    let mut at = area.center_top() + vec2(0.0, margin);
    for (text, colour) in texts {
        pen.painter.galley(at, text.clone(), colour);
        at.y += text.size().y + margin;
    }
    let is_clicked = pen.sense(area, "Dismiss", Sense::CLICK).clicked();
    pen.clicks.extend(is_clicked.then_some(Click::DismissNotices));
}
