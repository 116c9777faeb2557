//! Panels of 8 by 8 LEDs, lit one row at a time.

use core::fmt;

use tetris_core::View;

use super::{Frame, ShiftRegisters};
use crate::Screen;

const MAX_PANELS: usize = 4;

/// How one panel of 8 by 8 LEDs is wired to the chain of shift registers.
///
/// Outputs are numbered from 0, which is QA of the register nearest the processor. Output 8 is QA
/// of the next register.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panel {
    anodes: [u8; 8],
    cathodes: [u8; 8],
}

impl Panel {
    /// Two panels on four registers: the upper one's anodes and cathodes, then the lower one's.
    pub const TWO_IN_ORDER: [Panel; 2] = [
        Panel::new([0, 1, 2, 3, 4, 5, 6, 7], [8, 9, 10, 11, 12, 13, 14, 15]),
        Panel::new([16, 17, 18, 19, 20, 21, 22, 23], [24, 25, 26, 27, 28, 29, 30, 31]),
    ];

    /// Takes the output numbers of the column anodes, left to right, and of the row cathodes, top
    /// to bottom.
    pub const fn new(anodes: [u8; 8], cathodes: [u8; 8]) -> Self {
        Self { anodes, cathodes }
    }
}

/// Why a list of [`Panel`]s cannot be driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WiringError {
    /// There must be one to four panels.
    PanelCount,
    /// This output is past the end of the chain, which has two registers for each panel.
    NoSuchOutput(u8),
    /// This output is assigned twice. Only the anodes of different panels may share an output.
    SharedOutput(u8),
}

impl fmt::Display for WiringError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PanelCount => f.write_str("there must be one to four panels"),
            Self::NoSuchOutput(output) => write!(f, "output {output} is past the end of the chain"),
            Self::SharedOutput(output) => {
                write!(f, "output {output} is assigned to more than one LED row or column")
            }
        }
    }
}

impl core::error::Error for WiringError {}

/// A column of LED panels behind shift registers. Each [`refresh`](Screen::refresh) lights the next
/// row: its lit anodes high, its cathode low, and the other cathodes high.
///
/// The game's bottom row is shown on the bottom row of LEDs. See the [crate docs](crate) for an
/// example.
#[derive(Debug)]
pub struct LedGrid<'a, C> {
    chain: C,
    panels: &'a [Panel],
    frame: Frame,
    /// The outputs with no row lit.
    dark: Outputs,
    row: u8,
}

/// The bytes of the longest chain, in the order they are sent.
#[derive(Clone, Copy, Debug, Default)]
struct Outputs([u8; 2 * MAX_PANELS]);

impl Outputs {
    /// Toggles an output, and returns whether it was high before.
    #[inline]
    fn flip(&mut self, output: u8) -> bool {
        let (byte, bit) = (&mut self.0[7 - usize::from(output / 8 % 8)], 1 << (output % 8));
        *byte ^= bit;
        *byte & bit == 0
    }
}

impl<'a, C: ShiftRegisters> LedGrid<'a, C> {
    /// Creates a grid from panels listed top to bottom. Panels may share their anode outputs.
    pub fn new(chain: C, panels: &'a [Panel]) -> Result<Self, WiringError> {
        Ok(Self { chain, panels, frame: Frame::default(), dark: dark_outputs(panels)?, row: 0 })
    }

    /// Turns every LED off until the next refresh. Call this before you stop refreshing, or one row
    /// stays lit.
    pub fn blank(&mut self) -> Result<(), C::Error> {
        self.send(self.dark)
    }

    fn send(&mut self, outputs: Outputs) -> Result<(), C::Error> {
        self.chain.write(&outputs.0[2 * MAX_PANELS.saturating_sub(self.panels.len())..])
    }
}

fn dark_outputs(panels: &[Panel]) -> Result<Outputs, WiringError> {
    if !(1..=MAX_PANELS).contains(&panels.len()) {
        return Err(WiringError::PanelCount);
    }
    let claim = |taken: &mut Outputs, lines: &[u8; 8]| {
        lines.iter().try_for_each(|&output| match output {
            _ if usize::from(output) >= 16 * panels.len() => Err(WiringError::NoSuchOutput(output)),
            _ if taken.flip(output) => Err(WiringError::SharedOutput(output)),
            _ => Ok(()),
        })
    };
    let mut dark = Outputs::default();
    panels.iter().try_for_each(|panel| claim(&mut dark, &panel.cathodes))?;
    panels.iter().try_for_each(|panel| claim(&mut { dark }, &panel.anodes))?;
    Ok(dark)
}

impl<C: ShiftRegisters> Screen for LedGrid<'_, C> {
    type Error = C::Error;

    #[inline]
    fn show(&mut self, view: &View<'_>) -> Result<(), C::Error> {
        self.frame.paint(view);
        Ok(())
    }

    fn refresh(&mut self) -> Result<(), C::Error> {
        let (row, rows) = (usize::from(self.row), 8 * self.panels.len());
        self.row = if row + 1 < rows { self.row + 1 } else { 0 };
        let cells = self.frame.rows().iter().nth_back(rows - 1 - row).copied().unwrap_or(0);
        let mut outputs = self.dark;
        if let Some(panel) = self.panels.get(row / 8) {
            outputs.flip(panel.cathodes[row % 8]);
            for (x, &anode) in panel.anodes.iter().enumerate() {
                if cells >> x & 1 != 0 {
                    outputs.flip(anode);
                }
            }
        }
        self.send(outputs)
    }
}
