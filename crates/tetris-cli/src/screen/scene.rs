//! Draws a game or a replay: each player's seat at the largest scale that fits, and the help,
//! timeline and countdown around them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use tetris_app::present::{Scene, Timeline, data_matrix, format_time};
use tetris_app::settings::Settings;

use super::grid::Scale;
use super::palette::Palette;
use super::seat::{Panels, SeatLayout};
use super::text::{frame, put, put_lines, put_pair, wrapped};

const HELP_WIDTH: u16 = 20;
const GAP: u16 = 3;
/// The rows that a seat may use at the top of its left panel.
const ROWS_OF_FIGURES: u16 = 13;

/// Draws the scene, and returns the area of the first field. If the scene does not fit, the error
/// is the screen size that it needs.
pub fn draw(
    buffer: &mut Buffer,
    palette: &Palette,
    scene: &Scene<'_>,
    settings: &Settings,
    data_panel: bool,
) -> Result<Rect, Size> {
    let (screen, view) = (buffer.area, &scene.seats[0].view);
    let extra = Size::new(
        if data_panel { u16::from(view.width()) + 1 } else { 0 },
        scene.timeline.is_some().into(),
    );
    let (layouts, needed) = arrange(palette, scene, extra, screen.as_size())?;
    let help_width =
        if needed.width + GAP + HELP_WIDTH <= screen.width { GAP + HELP_WIDTH } else { 0 };
    let height = Constraint::Length(layouts[0].best_height() + extra.height);
    let whole = screen.centered(Constraint::Length(needed.width + help_width), height);
    let area = Rect { height: whole.height - extra.height, ..whole };

    let (mut x, mut fields) = (area.x, Vec::new());
    for (layout, seat) in layouts.iter().zip(&scene.seats) {
        fields.push(layout.draw(buffer, palette, Rect { x, ..area }, seat, settings.effects));
        x += layout.least_size().width + 1;
    }
    let beside = Rect { y: fields[0].y.min(area.y + 2), ..area }.intersection(area);
    if data_panel {
        put_lines(buffer, Rect { x, ..beside }, 0, data_matrix(view).lines().map(Line::raw));
    }
    let help_panel = (help_width > 0).then(|| Rect {
        x: area.right() - HELP_WIDTH,
        width: HELP_WIDTH,
        ..beside
    });
    let left_panel = Rect { width: (fields[0].x - area.x).saturating_sub(1), ..area };
    // The rows above the seats, or else the floor, which hides no cell.
    let spare_rows = match area.y {
        0 => Rect { y: area.bottom() - 1, height: 1, ..screen },
        height => Rect { height, ..screen },
    };
    let note_area = scene.note.map(|note| area_for_note(note, spare_rows, help_panel));
    if let Some(panel) = help_panel {
        let title = textwrap::wrap(&scene.title, usize::from(HELP_WIDTH));
        put_lines(
            buffer,
            panel,
            0,
            title.iter().map(|line| Line::styled(&**line, palette.strong())),
        );
        // A long note leaves room for only the last keys, which are this screen's own.
        let first_row = title.len() as u16 + 1;
        let rows = note_area
            .filter(|area| area.width == HELP_WIDTH)
            .map_or(u16::MAX, |area| area.y.saturating_sub(panel.y + first_row + 1));
        let help = &scene.help[scene.help.len().saturating_sub(rows.into())..];
        put_help(buffer, palette, panel, first_row, help);
    } else if scene.timeline.is_some() && scene.seats.iter().all(|seat| seat.advice.is_none()) {
        // A replay has no menu that lists its keys. When there is no room for the help panel, as in
        // a duel, list the keys under the statistics.
        put_help_under_figures(buffer, palette, left_panel, &scene.help);
    } else if let [left, right] = &scene.seats[..]
        && let Some(right_keys) = right.keys_in_a_line()
    {
        // The right player may have no panel, so their keys go in a line.
        put_help_under_figures(buffer, palette, left_panel, &left.keys);
        let row = Rect { y: spare_rows.bottom() - 1, height: 1, ..area };
        if area.y > 0 && scene.note.is_none() {
            put(buffer, row, 0, Line::styled(right_keys, palette.faint()).right_aligned());
        }
    }
    if let Some((note, area)) = scene.note.zip(note_area) {
        Clear.render(area.intersection(screen), buffer);
        put_lines(buffer, area, 0, wrapped(note, area.width, palette.accent()));
    }
    if let Some(timeline) = &scene.timeline {
        put(buffer, whole, area.height, timeline_line(palette, timeline, whole.width));
    }
    if let Some(count) = scene.countdown {
        let inside = frame(buffer, palette, fields[0], Size::new(2, 1));
        put(buffer, inside, 0, Span::styled(format!("{count}."), palette.accent()));
    }
    Ok(fields[0])
}

/// The note goes in the spare rows, or at the foot of the help panel if it is too long for them.
fn area_for_note(note: &str, spare_rows: Rect, help_panel: Option<Rect>) -> Rect {
    let rows_in = |area: Rect| wrapped(note, area.width, Style::new()).len().min(999) as u16;
    let room = help_panel.filter(|_| rows_in(spare_rows) > spare_rows.height).unwrap_or(spare_rows);
    let height = room.height.min(rows_in(room));
    Rect { y: room.bottom() - height, height, ..room }
}

fn put_help_under_figures(
    buffer: &mut Buffer,
    palette: &Palette,
    panel: Rect,
    help: &[(&str, String)],
) {
    let first_row = panel.height.saturating_sub(help.len() as u16);
    if first_row >= ROWS_OF_FIGURES {
        Clear.render(Rect { y: panel.y + first_row, ..panel }.intersection(panel), buffer);
        put_help(buffer, palette, panel, first_row, help);
    }
}

fn put_help(
    buffer: &mut Buffer,
    palette: &Palette,
    panel: Rect,
    first_row: u16,
    help: &[(&str, String)],
) {
    for ((label, keys), row) in help.iter().zip(first_row..) {
        put_pair(buffer, panel, row, (label, palette.faint()), (keys, Style::new()));
    }
}

/// Picks the largest layout that fits, and returns it with its size. If none fits, the error is the
/// size of the smallest layout.
fn arrange<'a>(
    palette: &Palette,
    scene: &Scene<'a>,
    extra: Size,
    screen: Size,
) -> Result<(Vec<SeatLayout<'a>>, Size), Size> {
    let mut least = Size::ZERO;
    for scale in Scale::choices(palette) {
        let is_large = matches!(scale, Scale::Times(2..));
        let choices = [
            [Panels::Both; 2],
            [Panels::Both, Panels::Previews],
            [Panels::Tight, Panels::Previews],
        ];
        for panels in choices.into_iter().take(if is_large { 2 } else { 3 }) {
            let seats = scene.seats.iter().zip(panels);
            let layouts: Vec<_> = seats
                .map(|(seat, panels)| SeatLayout { rules: seat.view.rules(), scale, panels })
                .collect();
            let width = layouts.iter().map(|layout| layout.least_size().width + 1).sum::<u16>() - 1;
            least = Size::new(width + extra.width, layouts[0].least_size().height + extra.height);
            if least.width <= screen.width && least.height <= screen.height {
                return Ok((layouts, least));
            }
        }
    }
    Err(least)
}

fn timeline_line(palette: &Palette, timeline: &Timeline, width: u16) -> Line<'static> {
    let [at, length] = [timeline.at, timeline.length].map(|time| format_time(time, false));
    let words = format!("{:6} {at} / {length} ", timeline.state);
    let bar = usize::from(width).saturating_sub(words.len());
    let played = (timeline.fraction() * bar as f32) as usize;
    Line::from(vec![
        Span::styled(words, palette.strong()),
        Span::styled(palette.either(["━", "="]).repeat(played), palette.accent()),
        Span::styled(palette.either(["─", "-"]).repeat(bar - played), palette.faint()),
    ])
}
