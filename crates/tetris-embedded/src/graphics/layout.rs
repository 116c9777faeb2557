//! Where things go on a display of a given size.

use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::ascii::{FONT_4X6, FONT_6X10, FONT_10X20};
use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use tetris_core::Rules;

/// The most digits that a figure, such as the score, can show.
pub(super) const DIGITS: u32 = 7;

/// The inputs from which every position is computed. Equal layouts put everything in the same
/// place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    screen: Rectangle,
    panels: Panels,
    pub columns: u32,
    /// The rows drawn. Includes one spawn row above the visible rows, if that does not shrink the
    /// cells.
    pub rows: u32,
    /// The side of a cell, in pixels.
    pub cell: u32,
    /// The columns and rows of the largest preview.
    pub preview: (u8, u8),
}

/// Where the figures (score, lines and level), the held piece and the previews go, relative to the
/// field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Panels {
    Beside,
    Above,
    Nowhere,
}

impl Layout {
    /// Picks the layout with the largest cells. The panels are left out only if they would leave
    /// too little room for the field.
    pub fn new(screen: Rectangle, rules: &Rules) -> Self {
        let (columns, rows) = (rules.width.max(1).into(), rules.height.max(1).into());
        let preview = rules.preview_size();
        let with =
            |panels| Self { screen, panels, columns, rows, cell: 0, preview }.with_largest_cells();
        let (beside, above) = (with(Panels::Beside), with(Panels::Above));
        let best = if above.cell > beside.cell { above } else { beside };
        let bare = with(Panels::Nowhere);
        let best = if best.cell >= bare.cell.clamp(1, 2) { best } else { bare };
        let taller = Self { rows: rows + 1, ..best }.with_largest_cells();
        if taller.cell == best.cell && best.cell > 0 {
            taller
        } else {
            Self { cell: best.cell.max(1), ..best }
        }
    }

    fn with_largest_cells(self) -> Self {
        let room = self.screen.size.saturating_sub(self.margins());
        Self { cell: (room.width / self.columns).min(room.height / self.rows), ..self }
    }

    /// The space that the walls and panels take up.
    fn margins(&self) -> Size {
        match self.panels {
            Panels::Beside => {
                Size::new(2 + self.panel_width() + self.slot_size().width + self.small_cell(), 1)
            }
            Panels::Above if self.screen.size.width < self.panel_width() * 2 => self.screen.size,
            Panels::Above => Size::new(2, 1 + 2 * self.line_height() + self.slot_size().height),
            Panels::Nowhere => Size::zero(),
        }
    }

    pub fn font(&self) -> &'static MonoFont<'static> {
        match self.screen.size.width.min(self.screen.size.height) {
            ..128 => &FONT_4X6,
            128..320 => &FONT_6X10,
            _ => &FONT_10X20,
        }
    }

    fn line_height(&self) -> u32 {
        self.font().character_size.height
    }

    fn panel_width(&self) -> u32 {
        (DIGITS + 1) * self.font().character_size.width
    }

    /// The side of a preview's cell, in pixels.
    pub fn small_cell(&self) -> u32 {
        self.line_height() / 2
    }

    fn slot_size(&self) -> Size {
        Size::new(u32::from(self.preview.0) + 1, u32::from(self.preview.1) + 2) * self.small_cell()
    }

    pub fn field(&self) -> Rectangle {
        let size = Size::new(self.columns, self.rows) * self.cell;
        let spare = self.screen.size.saturating_sub(size + self.margins());
        let centred = self.screen.size.width.saturating_sub(size.width) / 2;
        let left =
            centred.max(if self.panels == Panels::Beside { 1 + self.panel_width() } else { 0 });
        let floor = self.screen.size.height - spare.height / 2;
        let top = floor as i32 - size.height as i32 - i32::from(self.panels != Panels::Nowhere);
        Rectangle::new(self.screen.top_left + Point::new(left as i32, top), size)
    }

    /// The left wall, the right wall and the floor.
    pub fn walls(&self) -> Option<[Rectangle; 3]> {
        let Rectangle { top_left, size } = self.field();
        let (corner, side) = (top_left - Point::new(1, 0), Size::new(1, size.height));
        (self.panels != Panels::Nowhere).then(|| {
            [
                Rectangle::new(corner, side),
                Rectangle::new(top_left + size.x_axis(), side),
                Rectangle::new(corner + size.y_axis(), Size::new(size.width + 2, 1)),
            ]
        })
    }

    /// The top left of a figure's label, if there is room for it and for the number below it.
    pub fn figure(&self, index: u32) -> Option<Point> {
        let (line, width) = (self.line_height(), self.panel_width());
        let corner = match self.panels {
            Panels::Beside => self.left_panel() + Size::new(0, index * (2 * line + line / 3)),
            Panels::Above => self.screen.top_left + Size::new(index * width, 0),
            Panels::Nowhere => return None,
        };
        self.if_on_screen(Rectangle::new(corner, Size::new(width, 2 * line))).map(|_| corner)
    }

    /// The area for the held piece (slot 0) or a preview (slots 1 and up), if it fits on the
    /// screen.
    pub fn slot(&self, index: u32) -> Option<Rectangle> {
        let (size, field) = (self.slot_size(), self.field());
        let corner = match self.panels {
            Panels::Beside if index == 0 => self.figure(3)?,
            Panels::Beside => {
                let inset = field.size.width + 1 + self.small_cell();
                field.top_left + Size::new(inset, (index - 1) * size.height)
            }
            Panels::Above => {
                let gap = index.min(1) * self.small_cell();
                self.screen.top_left + Size::new(index * size.width + gap, 2 * self.line_height())
            }
            Panels::Nowhere => return None,
        };
        self.if_on_screen(Rectangle::new(corner, size))
    }

    fn left_panel(&self) -> Point {
        self.field().top_left - Size::new(1 + self.panel_width(), 0)
    }

    fn if_on_screen(&self, area: Rectangle) -> Option<Rectangle> {
        (self.screen.intersection(&area) == area).then_some(area)
    }
}
