//! Reads the keyboard, on a thread that blocks until input arrives.

use super::message::Message;

/// Calls `send` with each message, until the input ends or `send` returns `false`.
#[cfg(unix)]
pub fn read_until_closed(mut send: impl FnMut(Message) -> bool) {
    use std::io::{self, ErrorKind, Read};
    use std::time::{Duration, Instant};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    /// How long the rest of an escape code may take to follow its `ESC`.
    const ESC_WAIT: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };
    const SILENCE: Duration = Duration::from_secs(1);

    let (mut decoder, mut bytes, mut last_read) =
        (super::decoder::Decoder::default(), Vec::new(), Instant::now());
    // Larger than stdin's own buffer, so that no byte waits there unseen by `poll`.
    let mut chunk = vec![0; 1 << 16];
    loop {
        match io::stdin().read(&mut chunk) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(length) => bytes.extend(&chunk[..length]),
        }
        if std::mem::replace(&mut last_read, Instant::now()).elapsed() > SILENCE {
            decoder.start_afresh();
        }
        let more_comes =
            || poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&ESC_WAIT)) == Ok(1);
        if bytes.ends_with(b"\x1b") && bytes.len() < chunk.len() && more_comes() {
            continue;
        }
        if !decoder.decode(&std::mem::take(&mut bytes)).into_iter().all(&mut send) {
            return;
        }
    }
}

/// The Windows version. Its console sends events instead of bytes, and always reports releases.
#[cfg(not(unix))]
pub fn read_until_closed(mut send: impl FnMut(Message) -> bool) {
    use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
    use tetris_app::input::{Key, KeyPhase};

    use super::keys::ReportedKey;

    let message = |event| match event {
        Event::Key(event) => {
            let key = match event.code {
                KeyCode::Char(letter) => Key::from_char(letter),
                KeyCode::F(number) => Key::from_name(&format!("F{number}"))?,
                named => Key::from_name(&format!("{named:?}"))?,
            };
            let phase = if event.kind == KeyEventKind::Release {
                KeyPhase::Release
            } else {
                KeyPhase::Press
            };
            let has_control = event.modifiers.contains(KeyModifiers::CONTROL);
            let text = event.code.as_char();
            Some(Message::Key(ReportedKey { has_control, text, ..ReportedKey::new(key, phase) }))
        }
        Event::Resize(..) => Some(Message::Resized),
        Event::FocusLost => Some(Message::FocusLost),
        _ => None,
    };
    send(Message::ReportsReleases);
    while event::read().is_ok_and(|event| message(event).is_none_or(&mut send)) {}
}
