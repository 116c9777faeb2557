//! Drawing a game on any embedded-graphics display.

mod layout;
mod palette;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};
pub use palette::Palette;
use tetris_core::rules::LevelSystem;
use tetris_core::{Cell, Kind, Rules, Status, Tile, View};

use self::layout::{DIGITS, Layout};
use crate::Screen;

/// One slot for the held piece, and eight for previews.
const SLOTS: usize = 9;

/// Draws the field, the previews, the held piece and the score, laid out for the display's size.
///
/// The renderer remembers what it drew, in one byte per cell, and redraws only what has changed.
/// The default `CELLS` is enough for every preset of tetrominoes. On a larger board, the extra cells are redrawn
/// every time.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
/// use tetris_core::{Engine, Game, Rules};
/// use tetris_embedded::{Renderer, Screen};
///
/// let mut display = MockDisplay::<BinaryColor>::new();
/// display.set_allow_overdraw(true);
/// let mut renderer = Renderer::new(display);
/// renderer.show(&Engine::new(Rules::guideline(), 1)?.view())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Renderer<D: DrawTarget, const CELLS: usize = 256> {
    display: D,
    palette: Palette<D::Color>,
    /// The layout last drawn. `None` before the first draw and after an error, which forces a full
    /// redraw.
    layout: Option<Layout>,
    tiles: [u8; CELLS],
    slots: [Option<Kind>; SLOTS],
    figures: [Option<(&'static str, u32)>; 3],
}

impl<D: DrawTarget> Renderer<D> {
    /// Creates a renderer with the default palette.
    pub fn new(display: D) -> Self
    where
        D::Color: From<Rgb888>,
    {
        Self::with_palette(display, Palette::default())
    }

    /// Creates a renderer with a custom palette.
    pub fn with_palette(display: D, palette: Palette<D::Color>) -> Self {
        Self::blank(display, palette)
    }
}

impl<D: DrawTarget, const CELLS: usize> Renderer<D, CELLS> {
    fn blank(display: D, palette: Palette<D::Color>) -> Self {
        Self { display, palette, layout: None, tiles: [0; _], slots: [None; _], figures: [None; _] }
    }

    /// Changes how many cells the renderer remembers to `N`. A board needs `width * (height + 1)`.
    pub fn with_memory<const N: usize>(self) -> Renderer<D, N> {
        Renderer::blank(self.display, self.palette)
    }

    /// The display, for instance to flush it. After drawing on it yourself, call
    /// [`invalidate`](Self::invalidate).
    pub fn display_mut(&mut self) -> &mut D {
        &mut self.display
    }

    /// Makes the next draw clear the display and redraw everything.
    pub fn invalidate(&mut self) {
        self.layout = None;
    }

    fn start_afresh(&mut self, layout: &Layout) -> Result<(), D::Error> {
        (self.tiles, self.slots, self.figures) = ([0; _], [None; _], [None; _]);
        self.display.clear(self.palette.background)?;
        let mut walls = layout.walls().into_iter().flatten();
        walls.try_for_each(|wall| self.display.fill_solid(&wall, self.palette.ink))
    }

    fn draw_field(&mut self, layout: &Layout, view: &View<'_>) -> Result<(), D::Error> {
        let top_left = layout.field().top_left;
        let cells = (0..layout.rows).flat_map(|y| (0..layout.columns).map(move |x| (x, y)));
        for (index, (x, y)) in cells.enumerate() {
            let tile = view.tile(x as u8, y as u8);
            let before = self.tiles.get_mut(index).map(|old| core::mem::replace(old, code(tile)));
            if before != Some(code(tile)) {
                let corner = top_left + Size::new(x, layout.rows - 1 - y) * layout.cell;
                self.draw_tile(view.rules(), corner, layout.cell, tile)?;
            }
        }
        Ok(())
    }

    /// Draws one cell so that it is recognisable without colour: the falling piece is solid, locked
    /// cells have gaps between them, and the ghost is an outline.
    fn draw_tile(
        &mut self,
        rules: &Rules,
        corner: Point,
        side: u32,
        tile: Tile,
    ) -> Result<(), D::Error> {
        let square = Rectangle::new(corner, Size::new_equal(side));
        let color = self.palette.color_under(rules, tile);
        match tile {
            Tile::Locked(_) if side >= 3 => {
                self.display.fill_solid(&square, self.palette.background)?;
                self.display.fill_solid(&Rectangle::new(corner, Size::new_equal(side - 1)), color)
            }
            Tile::Ghost(kind) if side >= 3 => {
                self.display.fill_solid(&square, color)?;
                let outline = PrimitiveStyle::with_stroke(
                    self.palette.color_under(rules, Tile::Falling(kind)),
                    1,
                );
                square.offset(-1).into_styled(outline).draw(&mut self.display)
            }
            _ => self.display.fill_solid(&square, color),
        }
    }

    fn draw_slots(&mut self, layout: &Layout, view: &View<'_>) -> Result<(), D::Error> {
        let mut next = view.previews();
        for index in 0..SLOTS {
            let kind = if index == 0 { view.held() } else { next.next() };
            let changed = core::mem::replace(&mut self.slots[index], kind) != kind;
            let Some(slot) = layout.slot(index as u32).filter(|_| changed) else { continue };
            self.display.fill_solid(&slot, self.palette.background)?;
            let Some(kind) = kind else { continue };
            for (x, y) in view.rules().flat_shape(kind).cells() {
                let cell = Point::new(x.into(), i32::from(layout.preview.1) - i32::from(y))
                    * layout.small_cell() as i32;
                let tile = Tile::Locked(Cell::Piece(kind));
                self.draw_tile(view.rules(), slot.top_left + cell, layout.small_cell(), tile)?;
            }
        }
        Ok(())
    }

    fn draw_figures(&mut self, layout: &Layout, view: &View<'_>) -> Result<(), D::Error> {
        let most = 10u32.pow(DIGITS) - 1;
        let headline = match view.status() {
            Status::Playing => "SCORE",
            Status::Won => "WON",
            _ => "OVER",
        };
        let has_levels = view.rules().levels.system != LevelSystem::None;
        let figures = [
            (headline, view.score().min(most.into()) as u32),
            ("LINES", view.lines().min(most)),
            if has_levels { ("LEVEL", view.level()) } else { ("PIECES", view.pieces().min(most)) },
        ];
        let (style, letter) =
            (MonoTextStyle::new(layout.font(), self.palette.ink), layout.font().character_size);
        for (index, (label, number)) in figures.into_iter().enumerate() {
            let before = self.figures[index].replace((label, number));
            let Some(corner) = layout.figure(index as u32) else { continue };
            let mut digits = itoa::Buffer::new();
            for (corner, text, changed) in [
                (corner, label, before.is_none_or(|old| old.0 != label)),
                (
                    corner + letter.y_axis(),
                    digits.format(number),
                    before.is_none_or(|old| old.1 != number),
                ),
            ] {
                if changed {
                    let line =
                        Rectangle::new(corner, Size::new(DIGITS * letter.width, letter.height));
                    self.display.fill_solid(&line, self.palette.background)?;
                    Text::with_baseline(text, corner, style, Baseline::Top)
                        .draw(&mut self.display)?;
                }
            }
        }
        Ok(())
    }
}

impl<D: DrawTarget, const CELLS: usize> Screen for Renderer<D, CELLS> {
    type Error = D::Error;

    fn show(&mut self, view: &View<'_>) -> Result<(), D::Error> {
        let layout = Layout::new(self.display.bounding_box(), view.rules());
        if self.layout.take() != Some(layout) {
            self.start_afresh(&layout)?;
        }
        self.draw_field(&layout, view)?;
        self.draw_slots(&layout, view)?;
        self.draw_figures(&layout, view)?;
        self.layout = Some(layout);
        Ok(())
    }
}

/// Encodes a tile as one byte, for detecting changes. An empty tile is 0.
fn code(tile: Tile) -> u8 {
    match tile {
        Tile::Locked(Cell::Piece(kind)) => 32 + kind as u8,
        Tile::Falling(kind) => 64 + kind as u8,
        Tile::Ghost(kind) => 96 + kind as u8,
        Tile::Locked(_) => 1,
        Tile::Clearing => 2,
        _ => 0,
    }
}
