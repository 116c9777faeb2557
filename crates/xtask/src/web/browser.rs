//! Headless Chromium, through the few WebDriver calls that the check needs.

use std::net::TcpListener;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::shell::{Running, command, retry_for};

pub struct Browser {
    agent: ureq::Agent,
    session: String,
    _driver: Running,
}

impl Browser {
    /// Starts a browser that emulates a phone's screen. Its profile and downloads go in `folder`.
    pub fn start(folder: &Path) -> Result<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let driver =
            Running::start(command(&format!("chromedriver --port={port}")).stdout(Stdio::null()))?;
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let mut browser =
            Self { agent, session: format!("http://127.0.0.1:{port}/session"), _driver: driver };
        retry_for(30, || std::net::TcpStream::connect(("127.0.0.1", port)).ok())
            .context("chromedriver did not start")?;

        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --enable-unsafe-swiftshader --disable-dev-shm-usage";
        let mut flags: Vec<String> = flags.split_whitespace().map(String::from).collect();
        flags.push(format!("--user-data-dir={}", folder.join("profile").display()));
        // Chromium's sandbox does not work for root, and Chromium will not start as root unless the
        // sandbox is turned off.
        #[cfg(unix)]
        flags.extend(
            (std::os::unix::fs::MetadataExt::uid(&folder.metadata()?) == 0)
                .then(|| "--no-sandbox".to_owned()),
        );
        let options = json!({
            "args": flags,
            "prefs": {"download.default_directory": folder},
            "mobileEmulation": {"deviceMetrics": {"width": 390, "height": 760, "pixelRatio": 1, "touch": true}},
        });
        let session = browser
            .call("", &json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": options}}}))?;
        browser.session += &format!("/{}", session["sessionId"].as_str().context("no session")?);
        Ok(browser)
    }

    pub fn call(&self, path: &str, body: &Value) -> Result<Value> {
        let mut response =
            self.agent.post(format!("{}{path}", self.session)).send(body.to_string())?;
        let mut answer: Value = serde_json::from_str(&response.body_mut().read_to_string()?)?;
        ensure!(response.status().is_success(), "{path}: {}", answer["value"]["message"]);
        Ok(answer["value"].take())
    }

    pub fn evaluate(&self, expression: &str) -> Result<Value> {
        self.call("/execute/sync", &json!({"script": format!("return {expression}"), "args": []}))
    }

    pub fn wait_for(&self, expression: &str) -> Result<()> {
        retry_for(60, || self.evaluate(expression).ok().filter(|value| *value == true))
            .map(drop)
            .with_context(|| format!("never true: {expression}"))
    }

    /// Presses and releases each key in turn, and pauses for a few frames after each.
    pub fn type_keys(&self, keys: &str) -> Result<()> {
        let pause = json!({"type": "pause", "duration": 70});
        let press = |key: char| {
            [
                json!({"type": "keyDown", "value": key}),
                json!({"type": "keyUp", "value": key}),
                pause.clone(),
            ]
        };
        self.key_actions(keys.chars().flat_map(press).collect())
    }

    /// Presses a key while a modifier is down. The page gets the same events as from a keyboard.
    pub fn type_with(&self, modifier: char, key: char) -> Result<()> {
        let steps = [("keyDown", modifier), ("keyDown", key), ("keyUp", key), ("keyUp", modifier)];
        let pause = json!({"type": "pause", "duration": 70});
        let with_pause = |(motion, key)| [json!({"type": motion, "value": key}), pause.clone()];
        self.key_actions(steps.into_iter().flat_map(with_pause).collect())
    }

    fn key_actions(&self, actions: Vec<Value>) -> Result<()> {
        self.call(
            "/actions",
            &json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}),
        )
        .map(drop)
    }

    pub fn touch(&self, x: u32, y: u32, millis: u32) -> Result<()> {
        let actions = json!([
            {"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pause", "duration": millis},
            {"type": "pointerUp", "button": 0}, {"type": "pause", "duration": 300},
        ]);
        let finger = json!({"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": actions});
        self.call("/actions", &json!({"actions": [finger]})).map(drop)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.agent.delete(&self.session).call();
    }
}
