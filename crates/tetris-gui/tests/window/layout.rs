//! Text is whole, and covers neither other text nor the field.

use eframe::egui::{Color32, Event, Key, Rect, Shape};
use tetris_app::launch::{GameOptions, Opponent};
use tetris_core::{Kind, Mode, Orientation, Rules, Stack};
use tetris_formats::fumen::{self, Page};

use crate::Desk;

/// The colour inside a field.
const WELL: Color32 = Color32::from_rgb(0x08, 0x09, 0x10);

impl Desk {
    fn fields(&self) -> Vec<Rect> {
        let field = |clipped: &eframe::epaint::ClippedShape| match &clipped.shape {
            Shape::Rect(shape) if shape.fill == WELL => Some(shape.rect),
            _ => None,
        };
        self.harness.output().shapes.iter().filter_map(field).collect()
    }

    #[track_caller]
    fn assert_readable(&self) {
        let (texts, fields, screen) =
            (self.texts(), self.fields(), self.harness.ctx.content_rect());
        assert!(!fields.is_empty());
        for (index, (text, area)) in texts.iter().enumerate() {
            let area = area.shrink(1.0);
            let covered = texts[..index].iter().find(|(_, other)| other.intersects(area));
            assert_eq!(covered, None, "{text:?} at {area:?} in {screen:?}");
            assert!(!fields.iter().any(|field| field.intersects(area)), "{text:?} in {screen:?}");
            assert!(screen.contains_rect(area) && !text.contains('…'), "{text:?} in {screen:?}");
        }
    }
}

#[test]
fn a_notice_moves_nothing_so_a_drag_after_it_paints_its_row() {
    let mut desk = Desk::open(None);
    let field = desk.click("Board editor").fields();
    desk.send(Event::Copy).wait(1);
    assert!(desk.shows("Copied") && desk.fields() == field);
    let (from, to) = (desk.point("Board", 0.05, 0.98), desk.point("Board", 0.85, 0.98));
    desk.drag(from, to);
    assert!((0..9).all(|x| desk.seat(0).column(x) == 1));
    assert!(!desk.send(Event::Copy).wait(1).click("Dismiss").shows("Copied"));
}

#[test]
fn a_lesson_s_long_comment_is_shown_beside_or_under_the_field() {
    let comment = "Keep the stack flat. ".repeat(9) + "Then drop T";
    let page = Page::new(&<Stack>::parse("XXX....XXX", 10, 20).unwrap()).unwrap();
    let piece = Rules::guideline().shape(Kind::T, Orientation::North).at(3, 0);
    let fumen = fumen::encode([page.with_piece(piece).with_comment(&comment)]);
    for (width, height) in [(720.0, 340.0), (390.0, 664.0), (960.0, 720.0)] {
        let mut desk = Desk::open(None);
        desk.send(Event::Paste(fumen.clone())).wait(1).click("Follow the fumen's pages");
        let desk = if height < 700.0 { desk.phone(width, height) } else { desk };
        desk.assert_readable();
        assert!(desk.shows(&comment) && desk.fields()[0].height() > height / 2.0);
    }
}

#[test]
fn the_largest_and_smallest_boards_leave_room_for_the_rest() {
    for (width, height) in [(64, 60), (4, 4), (64, 4), (4, 60), (10, 20)] {
        for (rules, mode) in [("guideline", Mode::Practice), ("nes", Mode::Marathon)] {
            let desk = Desk::open(Some(GameOptions {
                rules: Some(rules.into()),
                mode: Some(mode),
                width: Some(width),
                height: Some(height),
                ..GameOptions::default()
            }));
            let desk = desk.sized(800.0, 520.0);
            desk.assert_readable();
            let desk = desk.phone(800.0, 520.0);
            desk.assert_readable();
            desk.phone(390.0, 664.0).assert_readable();
        }
    }
}

#[test]
fn two_players_see_their_keys() {
    let options = GameOptions { versus: Some(Opponent::Friend), ..GameOptions::default() };
    let mut desk = Desk::open(Some(options)).sized(800.0, 520.0);
    desk.wait(70).assert_readable();
    assert!(desk.shows("A\u{a0}D") && desk.shows("Left\u{a0}Right"));
}

#[test]
fn a_cheese_race_s_results_are_whole() {
    let options = GameOptions {
        mode: Some(Mode::Cheese),
        goal: Some(1),
        width: Some(4),
        queue: Some("I".to_owned()),
        ..GameOptions::default()
    };
    let mut desk = Desk::open(Some(options)).sized(800.0, 520.0);
    let hole = (0..4).find(|&x| desk.seat(0).column(x) == 0).unwrap();
    desk.wait(100).tap(&[Key::X]).tap(&[Key::ArrowLeft; 3]);
    desk.tap(&vec![Key::ArrowRight; hole.into()]).tap(&[Key::Space]);
    while desk.wait(1).shows("...") {}
    assert!(desk.shows(", 1 piece") && !desk.shows("…"), "{:?}", desk.texts());
}
