//! Tests the browser game by playing it with touches and keys, on an emulated phone screen.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tetris_core::Game;
use tetris_formats::{LiveGame, Replay, fumen};

use super::browser::Browser;
use crate::shell::retry_for;

/// WebDriver's characters for these keys.
const CONTROL: char = '\u{e009}';
const ENTER: &str = "\u{e006}";
const ESCAPE: &str = "\u{e00c}";
const RIGHT: &str = "\u{e014}";
const DOWN: &str = "\u{e015}";

pub fn play(address: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let browser = Browser::start(folder.path())?;
    let load = || {
        browser.call("/url", &json!({"url": address}))?;
        browser.wait_for("!document.getElementById('notice')")
    };
    let files = |folder: &str| {
        format!("Object.keys(localStorage).filter(key => key.startsWith('tetris/{folder}/'))")
    };
    let stored = |folder: &str| -> Result<LiveGame> {
        browser.wait_for(&format!("{}.length == 1", files(folder)))?;
        let bytes = browser.evaluate(&format!(
            "[...localStorage[{}[0]]].map(letter => letter.charCodeAt(0))",
            files(folder)
        ))?;
        Ok(Replay::from_bytes(&serde_json::from_value::<Vec<u8>>(bytes)?)?.verify()?)
    };

    // Start a game by touch, hold left and drop. Leaving the page must save the game.
    load()?;
    browser.touch(195, 248, 100)?;
    browser.touch(40, 700, 1200)?;
    browser.touch(112, 630, 100)?;
    load()?;
    let saved = stored("saved")?;
    ensure!(
        saved.view().pieces() == 1 && saved.view().column(0) != 0,
        "the touches played\n{}",
        saved.inner().stack()
    );

    // Resume the game with keys. Ctrl-R must not restart it, and Ctrl-C must not hold.
    let resume = format!("{ENTER}{}", "m".repeat(20));
    browser.type_keys(&format!("{resume} "))?;
    "cr".chars().try_for_each(|letter| browser.type_with(CONTROL, letter))?;
    load()?;
    let (after, restarts) = (stored("saved")?, browser.evaluate(&files("restarted"))?);
    ensure!(
        after.view().pieces() == 2 && after.view().held().is_none() && restarts == json!([]),
        "Ctrl-C or Ctrl-R was played"
    );

    // Check that the game autosaves while running. Then top out, and download the replay.
    browser.type_keys(&format!("{resume} "))?;
    retry_for(20, || stored("saved").ok().filter(|game| game.view().pieces() == 3))
        .context("the running game was not saved")?;
    while browser.evaluate(&format!("{}.length", files("replays")))? == 0 {
        browser.type_keys(" ")?;
        ensure!(browser.evaluate("performance.now() < 90000")? == true, "the game never ended");
    }
    let finished = stored("replays")?;
    browser.type_keys(&format!("{}{DOWN}{DOWN}{ENTER}", "m".repeat(25)))?;
    let is_replay =
        |path: &std::path::PathBuf| path.extension().is_some_and(|ending| ending == "replay");
    let download = retry_for(30, || {
        fs::read_dir(folder.path()).ok()?.flatten().map(|entry| entry.path()).find(is_replay)
    });
    let download = download.context("no replay was downloaded")?;
    let downloaded = Replay::from_bytes(&fs::read(&download)?)?.verify()?;
    ensure!(
        downloaded.is_over() && downloaded.inner().stack() == finished.inner().stack(),
        "another game was downloaded"
    );

    // Open the downloaded file, and take over near the start of the game.
    load()?;
    let input = browser.call("/element", &json!({"using": "css selector", "value": "#file"}))?;
    let input =
        input.as_object().and_then(|ids| ids.values().next()?.as_str()).context("no file input")?;
    browser.call(&format!("/element/{input}/value"), &json!({"text": download}))?;
    browser.type_keys("mmmmm 0.t")?;
    load()?;
    ensure!(stored("saved")?.inner().stack() == saved.inner().stack(), "the file did not open");

    // Check that a setting survives a reload, and that the bot plays without freezing the page.
    browser.type_keys(&format!("{DOWN}{DOWN}{DOWN}{ENTER}{DOWN}{}{ESCAPE}", RIGHT.repeat(4)))?;
    load()?;
    browser.type_keys(&format!("{DOWN}{DOWN}{DOWN}{ENTER}{ENTER}{}", "m".repeat(80)))?;
    load()?;
    browser.wait_for(&format!(
        "{}.some(key => localStorage[key].includes('\"player\":\"full\"'))",
        files("saved")
    ))?;
    let bot = browser.evaluate(&format!(
        "[...{}.map(key => localStorage[key]).find(file => file.includes('\"player\":\"full\"'))].map(letter => letter.charCodeAt(0))",
        files("saved")
    ))?;
    let pieces =
        Replay::from_bytes(&serde_json::from_value::<Vec<u8>>(bot)?)?.verify()?.view().pieces();
    ensure!(pieces >= 3, "the bot placed only {pieces} pieces");
    edit_by_touch(&browser, load)?;
    println!("The page plays by touch and by keys, keeps its files, and its replays verify here");
    Ok(())
}

/// Paints one cell with a finger, and copies the board on a page that has no clipboard.
fn edit_by_touch(browser: &Browser, load: impl Fn() -> Result<()>) -> Result<()> {
    load()?;
    browser.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false}) && 0")?;
    // The main menu starts with Resume by now.
    browser.type_keys(&format!("{}{ENTER}", DOWN.repeat(5)))?;
    browser.touch(195, 300, 100)?;
    browser.type_with(CONTROL, 'c')?;
    browser.wait_for("document.getElementById('box').open")?;
    let text = browser.evaluate("document.getElementById('text').value")?;
    let page = fumen::decode(text.as_str().unwrap_or_default())?.next().context("no page")?;
    let stack = page.stack();
    let cells: u32 = (0..20).map(|y| stack.board().row(y).count_ones()).sum();
    ensure!(cells == 1, "a touch in the editor painted\n{stack}");
    Ok(())
}
