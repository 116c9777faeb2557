//! Writes the pictures read from the Uno's pins as an animated GIF, for the docs.

use std::fs::File;
use std::path::Path;

use anyhow::Result;

use super::player::{BEAT_MS, Picture};

/// The side of one LED's square, in pixels.
const LED: usize = 12;
/// The RGB colours of the circuit board, an unlit LED and a lit LED.
const COLOURS: [u8; 9] = [16, 16, 16, 56, 32, 32, 255, 64, 48];

pub fn write(pictures: &[Picture], path: &Path) -> Result<()> {
    let (width, height) = (8 * LED, 16 * LED);
    let mut gif = gif::Encoder::new(File::create(path)?, width as u16, height as u16, &COLOURS)?;
    gif.set_repeat(gif::Repeat::Infinite)?;
    // Keep only every second picture, so that the file is small. The GIF plays at double speed.
    for picture in pictures.iter().step_by(2) {
        let colour = |pixel: usize| {
            let (x, y) = (pixel % width, pixel / width);
            let [across, down] = [x, y].map(|at| (2 * (at % LED) + 1).abs_diff(LED));
            let is_on_led = across * across + down * down < (LED - 2) * (LED - 2);
            if is_on_led { 1 + (picture[y / LED] >> (x / LED) & 1) } else { 0 }
        };
        let pixels = Vec::from_iter((0..width * height).map(colour));
        let frame = gif::Frame::from_indexed_pixels(width as u16, height as u16, pixels, None);
        gif.write_frame(&gif::Frame { delay: BEAT_MS as u16 / 10, ..frame })?;
    }
    Ok(())
}
