//! What the terminal and the system tell the game.

use super::keys::ReportedKey;

#[derive(Debug)]
#[cfg_attr(not(unix), expect(dead_code, reason = "no signals, and no marks around a paste"))]
pub enum Message {
    Key(ReportedKey),
    Paste(String),
    /// The terminal will report key releases.
    ReportsReleases,
    Resized,
    FocusLost,
    Suspend,
    /// Another program may have used the terminal, so set it up and draw it again.
    Repaint,
    Quit,
}
