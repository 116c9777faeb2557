//! `cargo xtask window`: the real window on an X server, with real key presses.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tetris_core::Game;
use tetris_formats::Replay;

use crate::shell::{Running, command, output, retry_for, run, target_dir};

/// The X keycode of the key that is Z on a US keyboard, and W on a French one.
const BOTTOM_LEFT_KEY: &str = "52";

pub fn check() -> Result<()> {
    let program = &target_dir().join("debug/tetris-gui");
    for features in ["", "--features tetris-gui/devices"] {
        // Building this test also builds the program, and reuses what `cargo test` has compiled.
        run(&mut command(&format!(
            "cargo test --quiet --locked --no-run --test window {features}"
        )))?;
        let home = tempfile::tempdir()?;
        play(program, false)?;
        if !features.is_empty() {
            play(program, true)?;
        }
        let refusal = game(program, home.path()).env_remove("DISPLAY").output()?;
        let message = String::from_utf8_lossy(&refusal.stderr);
        ensure!(
            refusal.status.code() == Some(1) && message.lines().count() == 1,
            "with no display: {message}"
        );
        println!(
            "The window plays {}",
            if features.is_empty() { "as built by default" } else { "with sound and gamepads" }
        );
    }
    Ok(())
}

fn game(program: &Path, home: &Path) -> Command {
    let mut game = Command::new(program);
    game.current_dir(home).env("TETRIS_HOME", home).env_remove("WAYLAND_DISPLAY");
    game.args(
        "--mode practice --width 8 --height 6 --queue OLI --print-data --record game.replay"
            .split(' '),
    );
    game
}

/// Plays a short game in the window and checks the result. If `checks_sound` is set, ALSA writes
/// to a file instead of a sound card, to check that the game makes sound.
pub fn play(program: &Path, checks_sound: bool) -> Result<()> {
    run(&mut command("setxkbmap fr"))?;
    let folder = tempfile::tempdir()?;
    let home = folder.path();
    let mut game = game(program, home);
    if checks_sound {
        let file = "pcm.!default { type file; slave.pcm { type null }; file \"|tr -d '\\\\0' 2>/dev/null | head -c 2000 >sound; cat >/dev/null\" }";
        fs::write(home.join("alsa.conf"), file)?;
        game.env("ALSA_CONFIG_PATH", home.join("alsa.conf"));
    }
    let mut game = Running::start(
        game.stdout(fs::File::create(home.join("data"))?)
            .stderr(fs::File::create(home.join("errors"))?),
    )?;
    let read = |name: &str| {
        String::from_utf8_lossy(&fs::read(home.join(name)).unwrap_or_default()).into_owned()
    };
    let shows = |rows: &str| {
        let shown = retry_for(60, || read("data").ends_with(rows).then_some(()));
        shown.with_context(|| {
            format!("the board never ended in\n{rows}but was\n{}{}", read("data"), read("errors"))
        })
    };
    shows("00000000\n\n")?;
    let window = output(&mut command(&format!(
        "xdotool search --sync --onlyvisible --pid {}",
        game.0.id()
    )))?;
    let keys = |keys: &str| run(&mut command(&format!("xdotool {keys}")));
    keys(&format!("windowfocus --sync {} sleep 0.5", window.trim()))?;

    // Hold Left, with Ctrl down too, long enough for the engine's own DAS to reach the wall.
    keys("keydown Control_L keydown Left sleep 1.5 keyup Control_L keyup Left key space")?;
    shows("11000000\n11000000\n\n")?;
    keys(&format!("sleep 0.2 key {BOTTOM_LEFT_KEY} key space"))?;
    shows("00110000\n11010000\n11010000\n\n")?;
    ensure!(
        !checks_sound || retry_for(20, || (!read("sound").is_empty()).then_some(())).is_some(),
        "it made no sound"
    );

    run(command("sh -c").arg(format!("kill {}", game.0.id())))?;
    let status = retry_for(20, || game.0.try_wait().ok()?).context("it ignored SIGTERM")?;
    let complaints: Vec<_> = read("errors")
        .lines()
        .filter(|line| !line.contains("libEGL") && !line.contains("MESA"))
        .map(String::from)
        .collect();
    ensure!(status.success() && complaints.is_empty(), "it ended with {status}: {complaints:?}");
    let replayed = Replay::from_bytes(&fs::read(home.join("game.replay"))?)?.verify()?;
    ensure!(
        replayed.view().pieces() == 2 && fs::read_dir(home.join("saved"))?.count() == 1,
        "the game was not kept"
    );
    Ok(())
}
