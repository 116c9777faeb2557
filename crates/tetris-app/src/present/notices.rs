//! Messages for the player, shown until they move on.

use tetris_formats::text::printable;

/// A message for the player. The text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    /// Whether this reports a problem, rather than confirming an action.
    pub is_warning: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Notices {
    pub on_show: Vec<Notice>,
    /// Every error of this run, without duplicates, to print when the program ends.
    pub faults: Vec<String>,
}

impl Notices {
    pub fn show(&mut self, text: &str, is_warning: bool) {
        let notice = Notice { text: printable(text), is_warning };
        self.on_show.retain(|earlier| *earlier != notice);
        self.on_show.push(notice);
    }

    pub fn report_fault(&mut self, text: &str) {
        self.show(text, true);
        self.keep_for_exit(text);
    }

    pub fn keep_for_exit(&mut self, text: &str) {
        let text = printable(text);
        self.faults.retain(|earlier| *earlier != text);
        self.faults.push(text);
    }
}
