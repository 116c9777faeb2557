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
    /// It answers with `App::paste`.
    Paste,
    /// It answers with `App::open_replay`.
    OpenReplay,
    FullScreen,
}
