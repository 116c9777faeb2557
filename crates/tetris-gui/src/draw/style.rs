//! The interface's colours, and helpers that draw text and buttons.

use std::sync::Arc;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Color32, CursorIcon, FontId, Galley, Id, Painter, Pos2, Rect, Response, Role,
    Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::Click;

pub const NIGHT: Color32 = Color32::from_rgb(0x0e, 0x10, 0x18);
pub const DUSK: Color32 = Color32::from_rgb(0x1b, 0x1f, 0x36);
pub const WELL: Color32 = Color32::from_rgb(0x08, 0x09, 0x10);
pub const PANEL: Color32 = Color32::from_rgb(0x1f, 0x24, 0x3a);
pub const EDGE: Color32 = Color32::from_rgb(0x3c, 0x44, 0x68);
pub const INK: Color32 = Color32::from_rgb(0xe8, 0xea, 0xf2);
pub const FAINT: Color32 = Color32::from_rgb(0x96, 0x9e, 0xbc);
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xd2, 0x4a);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0x6b, 0x6b);

/// The width of a character, as a fraction of the font size.
pub const LETTER: f32 = 0.61;

/// In points: the smallest touch target, and the smallest text that is legible on a phone.
const FINGER: f32 = 44.0;
const SMALLEST_TEXT: f32 = 11.0;

/// Draws text, panels and buttons for one frame, and collects the clicks on them.
pub struct Pen<'a> {
    pub ui: &'a Ui,
    pub painter: Painter,
    /// The layout unit, in points. It scales with the window, and most sizes are multiples of it.
    pub unit: f32,
    /// Whether the screen has been touched, or is small enough to be a phone's. If so, the layout
    /// assumes that there is no keyboard.
    pub is_for_fingers: bool,
    pub clicks: Vec<Click>,
}

impl<'a> Pen<'a> {
    pub fn new(ui: &'a Ui, screen: Rect, has_been_touched: bool) -> Self {
        let painter = ui.ctx().layer_painter(ui.layer_id());
        let fitting = (screen.height() / 23.0).min(screen.width() / 15.0);
        // On a short screen, menus scroll and spread sideways rather than shrink.
        let unit = fitting.max(24f32.min(screen.size().min_elem() / 14.0)).max(1.0);
        let is_for_fingers = has_been_touched || screen.size().min_elem() < 480.0;
        Self { ui, painter, unit, is_for_fingers, clicks: Vec::new() }
    }

    /// The size of a button, in points: `units` layout units, but at least a finger's width on a
    /// touch screen.
    pub fn target(&self, units: f32) -> f32 {
        (units * self.unit).max(if self.is_for_fingers { FINGER } else { 0.0 })
    }

    /// Where the button in the top left corner goes.
    pub fn corner_area(&self, screen: Rect) -> Rect {
        Rect::from_min_size(
            screen.min + Vec2::splat(self.unit * 0.2),
            vec2(self.unit * 2.8, self.target(1.1)),
        )
    }

    /// A button in the top left corner. Returns where it is.
    pub fn corner_button(&mut self, screen: Rect, text: &str, click: Click) -> Rect {
        let area = self.corner_area(screen);
        self.button(area, text, click);
        area
    }

    /// The width of a character of this size.
    pub fn letter_width(&self, size: f32) -> f32 {
        self.font(size).size * LETTER
    }

    /// Rounds the size to whole points, so that resizing the window does not fill the font atlas.
    fn font(&self, size: f32) -> FontId {
        FontId::monospace((size * self.unit).round().clamp(SMALLEST_TEXT, 200.0))
    }

    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        self.painter.text(at, anchor, text, self.font(size), colour)
    }

    /// Draws text that fits in `width`, by shrinking it and then, if necessary, truncating it.
    pub fn fitted(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        (size, width): (f32, f32),
        colour: Color32,
    ) {
        let fitting = width / self.unit / LETTER / text.chars().count().max(1) as f32;
        let room = (width / (SMALLEST_TEXT * LETTER) + 0.5) as usize;
        let shown: String = match text.chars().nth(room) {
            Some(_) => text.chars().take(room.saturating_sub(1)).chain(['…']).collect(),
            None => text.to_owned(),
        };
        self.text(at, anchor, &shown, size.min(fitting), colour);
    }

    /// Lays out wrapped, centred text. Its origin is the middle of its top edge.
    pub fn wrapped(&self, text: &str, size: f32, colour: Color32, width: f32) -> Arc<Galley> {
        let job = LayoutJob::simple(text.to_owned(), self.font(size), colour, width);
        self.painter.layout_job(LayoutJob { halign: Align::Center, ..job })
    }

    pub fn panel(&self, area: Rect, fill: Color32, edge: Color32) {
        self.painter.rect(
            area,
            self.unit * 0.22,
            fill,
            Stroke::new((self.unit / 24.0).max(1.0), edge),
            StrokeKind::Inside,
        );
    }

    /// Makes an area respond to the pointer. The area never takes keyboard focus, as the game
    /// handles every key itself.
    pub fn sense(&self, area: Rect, label: &str, sense: Sense) -> Response {
        let response = self.ui.interact(
            area,
            Id::unique((label, area.min.x as i32, area.min.y as i32)),
            sense,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    pub fn button(&mut self, area: Rect, text: &str, click: Click) {
        let response = self.sense(area, text, Sense::CLICK);
        self.panel(
            area.shrink(self.unit * 0.05),
            if response.hovered() { EDGE } else { PANEL },
            EDGE,
        );
        self.fitted(area.center(), Align2::CENTER_CENTER, text, (0.55, area.width() * 0.9), INK);
        self.clicks.extend(response.clicked().then_some(click));
    }
}
