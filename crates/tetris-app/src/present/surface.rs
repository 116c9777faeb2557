//! The kinds of front end, and what only they can do.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Terminal,
    Window,
    Browser,
}

/// Something that the front end is asked to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Copy(String),
    /// Read the clipboard, and pass its text to `App::paste`.
    Paste,
    /// Let the player pick a file, and pass it to `App::open_replay`.
    OpenReplay,
    FullScreen,
}
