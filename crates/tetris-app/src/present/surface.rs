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
    /// Put the text on the clipboard and call `App::confirm_copy`, or else show it to be copied.
    Copy(String),
    /// Let the player change a field's text, and pass the result to `App::replace_text`.
    EditText {
        label: &'static str,
        text: String,
    },
    /// Read the clipboard, and pass its text to `App::paste`.
    Paste,
    /// Let the player pick a file, and pass it to `App::open_file`.
    OpenReplay,
    FullScreen,
}
