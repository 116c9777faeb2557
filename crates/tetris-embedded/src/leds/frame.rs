//! A monochrome picture of a game, with one bit per cell.

use tetris_core::{Status, View};

const MAX_COLUMNS: u8 = 16;
const MAX_ROWS: u8 = 32;

/// A monochrome picture of a game. The stack and the falling piece are lit, and the picture is
/// inverted once the game has ended. A frame holds up to 16 by 32 cells, and shows only the bottom
/// left of a larger board.
///
/// Two MAX7219 modules, through the `max7219` crate:
///
/// ```
/// use max7219::{DataError, MAX7219, connectors::Connector};
/// use tetris_core::View;
/// use tetris_embedded::{Frame, Screen};
///
/// struct Modules<C>(MAX7219<C>);
///
/// impl<C: Connector> Screen for Modules<C> {
///     type Error = DataError;
///
///     fn show(&mut self, view: &View<'_>) -> Result<(), DataError> {
///         let frame = Frame::of(view);
///         for (module, rows) in frame.rows().as_chunks::<8>().0.iter().enumerate() {
///             self.0.write_raw(module, &rows.map(|row| (row as u8).reverse_bits()))?;
///         }
///         Ok(())
///     }
/// }
/// ```
///
/// An addressable strip, through `smart-leds`. For the pieces' colours, see
/// [`Palette::color_of`](crate::Palette::color_of).
///
/// ```
/// use smart_leds::{RGB8, SmartLedsWrite, colors};
/// use tetris_core::View;
/// use tetris_embedded::{Frame, Screen};
///
/// struct Strip<S>(S);
///
/// impl<S: SmartLedsWrite<Color = RGB8>> Screen for Strip<S> {
///     type Error = S::Error;
///
///     fn show(&mut self, view: &View<'_>) -> Result<(), S::Error> {
///         let frame = Frame::of(view).zigzag();
///         self.0.write(frame.pixels().map(|lit| if lit { colors::TEAL } else { colors::BLACK }))
///     }
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    rows: [u16; MAX_ROWS as usize],
    width: u8,
    height: u8,
}

impl Frame {
    /// Captures the current picture of a game.
    #[inline]
    pub fn of(view: &View<'_>) -> Self {
        let mut frame = Self::default();
        frame.paint(view);
        frame
    }

    #[inline]
    pub(super) fn paint(&mut self, view: &View<'_>) {
        (self.width, self.height) = (view.width().min(MAX_COLUMNS), view.height().min(MAX_ROWS));
        let rows = &mut self.rows[..usize::from(self.height)];
        rows.fill(0);
        for x in 0..self.width {
            let mut column = view.column(x) as u32;
            if view.status() != Status::Playing {
                column = !column;
            }
            for row in rows.iter_mut().rev() {
                *row |= (column as u16 & 1) << x;
                column >>= 1;
            }
        }
        let Some(piece) = view.piece() else { return };
        let visible = !u16::MAX.unbounded_shl(self.width.into());
        for (row, cells) in rows.iter_mut().rev().skip(piece.y().into()).zip(piece.shape().rows()) {
            *row |= u16::from(cells).unbounded_shl(piece.x().into()) & visible;
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// The rows from the top, with bit `x` for column `x`.
    #[inline]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..usize::from(self.height.min(MAX_ROWS))]
    }

    /// Every cell, row by row from the top left.
    pub fn pixels(&self) -> impl Iterator<Item = bool> + Clone {
        self.rows().iter().flat_map(|row| (0..self.width).map(move |x| row >> x & 1 != 0))
    }

    /// Mirrors every second row, for a strip that runs back and forth.
    #[must_use]
    pub fn zigzag(mut self) -> Self {
        for row in self.rows.iter_mut().skip(1).step_by(2) {
            *row = row.reverse_bits().unbounded_shr((MAX_COLUMNS - self.width).into());
        }
        self
    }
}
