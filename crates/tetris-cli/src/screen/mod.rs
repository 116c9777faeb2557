//! Drawing. Nothing here changes a game.

mod chart;
mod grid;
mod logo;
mod menu;
mod palette;
mod scene;
mod seat;
mod text;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};
use tetris_app::App;
use tetris_app::present::Notice;

pub use self::palette::Palette;
use self::text::{put_lines, wrapped};
use crate::terminal::Abilities;

const NOTICE_ROWS: usize = 4;

/// Draws the whole screen. Returns `false` if a game is being shown and does not fit.
pub fn draw(buffer: &mut Buffer, app: &App, abilities: Abilities, data_panel: bool) -> bool {
    let (palette, screen, menu) =
        (&Palette::new(app.settings().theme, abilities), buffer.area, app.menu());
    let style =
        |notice: &Notice| if notice.is_warning { palette.warning() } else { palette.accent() };
    let mut notices: Vec<_> = app
        .notices()
        .iter()
        .flat_map(|notice| wrapped(&notice.text, screen.width, style(notice)))
        .collect();
    notices.truncate(NOTICE_ROWS.min(usize::from(screen.height / 4)));
    let above_notices = Rect { height: screen.height - notices.len() as u16, ..screen };

    match (app.scene(), &menu) {
        (_, Some(menu)) if !menu.is_dialog => menu::draw_page(buffer, palette, above_notices, menu),
        (Some(scene), _) => {
            match scene::draw(buffer, palette, &scene, app.settings(), data_panel) {
                Ok(field) => {
                    menu.iter().for_each(|menu| menu::draw_dialog(buffer, palette, field, menu))
                }
                Err(least) => {
                    let text = format!(
                        "Paused: too small. This game needs {} by {}, and the terminal is {} by {}.",
                        least.width, least.height, screen.width, screen.height
                    );
                    let lines = wrapped(&text, screen.width, Style::new());
                    put_lines(
                        buffer,
                        screen.centered_vertically(Constraint::Length(lines.len() as u16)),
                        0,
                        lines,
                    );
                    return false;
                }
            }
        }
        (None, _) => {}
    }
    let first_row = screen.height - notices.len() as u16;
    Clear.render(Rect { y: first_row, ..screen }.intersection(screen), buffer);
    put_lines(buffer, screen, first_row, notices);
    true
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;
    use tetris_app::input::{Key, KeyEvent, KeyPhase};
    use tetris_app::library::Disk;
    use tetris_app::present::Surface;

    use super::*;
    use crate::terminal::Colours;

    const KEYS: [&str; 16] = [
        "Enter", "Enter", "Down", "Down", "Down", "Up", "Left", "Right", "Esc", " ", " ", "v", "t",
        "r", ".", "Delete",
    ];

    proptest! {
        #![proptest_config(thorough::random_cases(40))]

        #[test]
        fn any_keys_at_any_size_leave_something_on_show(
            steps in prop::collection::vec((0..KEYS.len(), 1..130u16, 1..50u16, 0..3000u64), 150),
            unicode: bool,
        ) {
            let home = tempfile::tempdir().unwrap();
            let (mut app, mut at) = (App::new(Surface::Terminal, Box::new(Disk::at(home.path()))), Duration::ZERO);
            for (key, width, height, millis) in steps {
                at += Duration::from_millis(millis);
                app.key(KeyEvent { key: Key::from_name(KEYS[key]).unwrap(), phase: KeyPhase::Tap, at });
                let blank = Buffer::empty(Rect::new(0, 0, width, height));
                let mut buffer = blank.clone();
                draw(&mut buffer, &app, Abilities { colours: Colours::True, unicode }, false);
                prop_assert!(buffer != blank);
            }
            prop_assert_eq!(app.faults(), &[] as &[String]);
        }
    }
}
