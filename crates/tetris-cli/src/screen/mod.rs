//! Drawing. Nothing here changes a game.

mod grid;
mod look;
mod seat;
mod text;

pub use look::Look;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tetris_app::{Action, Bindings, Play, data_matrix, ending};

use self::grid::Scale;
use self::seat::Seat;
use self::text::{dialog, notice, put, put_pair};

const HELP_WIDTH: u16 = 18;
const GAP: u16 = 3;

/// Returns whether the game fits on the screen.
pub fn draw(
    buffer: &mut Buffer,
    look: &Look,
    play: &Play,
    bindings: &Bindings,
    data_panel: bool,
) -> bool {
    let (view, screen) = (play.view(), buffer.area);
    let data_width = if data_panel { u16::from(view.width()) + 1 } else { 0 };
    let seats: Vec<_> = Scale::choices(look).map(|scale| Seat::new(view.rules(), scale)).collect();
    let fits = |seat: &&Seat<'_>| {
        seat.least_size().width + data_width <= screen.width
            && seat.least_size().height <= screen.height
    };
    let Some(seat) = seats.iter().find(fits) else {
        let least = seats[seats.len() - 1].least_size();
        let (width, height) = (least.width + data_width, least.height);
        notice(
            buffer,
            &format!(
                "Paused: too small. This game needs {width} by {height}, and the terminal is {} by {}.",
                screen.width, screen.height
            ),
        );
        return false;
    };

    let needed = seat.least_size().width + data_width;
    let help_width = if needed + GAP + HELP_WIDTH <= screen.width { GAP + HELP_WIDTH } else { 0 };
    let area = screen
        .centered(Constraint::Length(needed + help_width), Constraint::Length(seat.best_height()));
    let field = seat.draw(buffer, look, area, &view);
    let beside = Rect { y: field.y.min(area.y + 2), ..area }.intersection(area);
    if data_panel {
        let panel = Rect { x: area.x + needed + 1 - data_width, ..beside };
        data_matrix(&view).lines().zip(0..).for_each(|(line, row)| put(buffer, panel, row, line));
    }
    if help_width > 0 {
        draw_help(
            buffer,
            look,
            Rect { x: area.right() - HELP_WIDTH, width: HELP_WIDTH, ..beside },
            play,
            bindings,
        );
    }

    let again = format!("{} restart  Q quit", bindings.keys_text(Action::Restart));
    if play.is_over() {
        let (headline, cause) = ending(&view);
        dialog(
            buffer,
            look,
            field,
            vec![Line::styled(headline, look.strong()), cause.into(), "".into(), again.into()],
        );
    } else if play.is_paused() {
        let resume = format!("{} resume", bindings.keys_text(Action::Pause));
        dialog(
            buffer,
            look,
            field,
            vec![Line::styled("PAUSED", look.strong()), "".into(), resume.into(), again.into()],
        );
    }
    true
}

fn draw_help(buffer: &mut Buffer, look: &Look, area: Rect, play: &Play, bindings: &Bindings) {
    let choice = play.choice();
    put(
        buffer,
        area,
        0,
        Span::styled(format!("{} {}", choice.rules_name, choice.mode), look.strong()),
    );
    let help =
        bindings.help(&choice.setup.rules).into_iter().chain([("quit", "Ctrl-C".to_owned())]);
    for ((label, keys), row) in help.zip(2..) {
        put_pair(buffer, area, row, (label, look.faint()), (&keys, Style::new()));
    }
}
