//! Plays the guideline image in QEMU with key presses, and checks its screen against the same game
//! played on the host.

use std::convert::Infallible;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::pixelcolor::Gray4;
use embedded_graphics::prelude::*;
use tetris_core::{Engine, Game, Rules};
use tetris_embedded::{Renderer, Screen};
use tetris_formats::Script;

use super::Image;
use crate::shell::{Running, retry_for, root};

/// QEMU's name for each key, and the script word that the image must print in response.
const STEERING: [(&str, &str); 6] = [
    ("left", "left"),
    ("up", "cw"),
    ("ctrl", "hard"),
    ("right", "right"),
    ("down", "soft"),
    ("ctrl", "hard"),
];

/// QEMU's screen dump is scaled up by this factor in each direction.
const ZOOM: usize = 4;

pub fn check(image: &Image) -> Result<()> {
    let mut emulator = Emulator::start(image)?;
    ensure!(emulator.prints("# ready", 1, 30), "the image did not start");
    emulator.press("ctrl", "# seed")?;
    for (key, word) in STEERING.iter().cycle().take(300) {
        if emulator.printed().contains("# over") {
            break;
        }
        emulator.press(key, &format!("-{word}\n"))?;
    }

    let script = emulator.printed();
    let seed = script.lines().find_map(|line| line.strip_prefix("# seed ")).context("no seed")?;
    let mut game = Engine::new(Rules::guideline(), seed.parse()?)?;
    for step in Script::parse(&script, &Rules::guideline())?.steps() {
        step.apply(&mut game, &mut |_| {});
    }
    ensure!(game.is_over() && game.view().pieces() > 5, "the host played another game:\n{script}");
    let mut renderer = Renderer::new(Picture(vec![0; 128 * 64]));
    let Ok(()) = renderer.show(&game.view());

    let dump = root().join("target/firmware/screen.ppm");
    ensure!(
        emulator.screen(&dump)? == renderer.display_mut().0,
        "{} differs from\n{}",
        dump.display(),
        game.stack()
    );
    println!(
        "The guideline image played {} pieces by its keys, and its screen is right",
        game.view().pieces()
    );
    Ok(())
}

struct Emulator {
    qemu: Running,
    serial: tempfile::NamedTempFile,
}

impl Emulator {
    fn start(image: &Image) -> Result<Self> {
        let serial = tempfile::NamedTempFile::new()?;
        let mut qemu = super::qemu("lm3s6965evb", image);
        qemu.args(["-display", "none", "-monitor", "stdio", "-serial"]);
        qemu.arg(format!("file:{}", serial.path().display()));
        qemu.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { qemu: Running::start(&mut qemu)?, serial })
    }

    fn tell(&mut self, command: &str) -> Result<()> {
        Ok(writeln!(self.qemu.0.stdin.as_ref().context("no monitor")?, "{command}")?)
    }

    fn printed(&self) -> String {
        fs::read_to_string(self.serial.path()).unwrap_or_default()
    }

    fn prints(&self, text: &str, times: usize, seconds: u64) -> bool {
        retry_for(seconds, || (self.printed().matches(text).count() >= times).then_some(()))
            .is_some()
    }

    /// Presses a key and waits for the image to print `answer`. A busy host can stall the emulator
    /// for a whole press, so a lost press is sent again.
    fn press(&mut self, key: &str, answer: &str) -> Result<()> {
        let times = self.printed().matches(answer).count() + 1;
        for _ in 0..5 {
            self.tell(&format!("sendkey {key} 50"))?;
            if self.prints(answer, times, 3) {
                return Ok(());
            }
        }
        bail!("{key} did not make the image print {answer:?}:\n{}", self.printed())
    }

    /// Dumps the screen to the file `dump`, and returns the grey level of each pixel.
    fn screen(&mut self, dump: &Path) -> Result<Vec<u8>> {
        const BYTES: usize = 128 * 64 * ZOOM * ZOOM * 3;
        _ = fs::remove_file(dump);
        self.tell(&format!("screendump \"{}\"", dump.display()))?;
        let whole = |file: &Vec<u8>| file.len() == "P6\n512 256\n255\n".len() + BYTES;
        let file =
            retry_for(30, || fs::read(dump).ok().filter(whole)).context("QEMU dumped no screen")?;
        let rows = file[file.len() - BYTES..].chunks(128 * ZOOM * 3).step_by(ZOOM);
        Ok(rows.flat_map(|row| row.iter().step_by(ZOOM * 3)).map(|red| red / 17).collect())
    }
}

struct Picture(Vec<u8>);

impl OriginDimensions for Picture {
    fn size(&self) -> Size {
        Size::new(128, 64)
    }
}

impl DrawTarget for Picture {
    type Color = Gray4;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray4>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, grey) in pixels {
            self.0[point.y as usize * 128 + point.x as usize] = grey.luma();
        }
        Ok(())
    }
}
