//! The window with no display: keys, clicks, fingers and pads go in, and the game and labels come out.

mod layout;
mod timing;
mod touch;

use eframe::egui::{
    Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Shape, TouchDeviceId, TouchId,
    TouchPhase, vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use tetris_app::App;
use tetris_app::launch::{GameOptions, Opponent};
use tetris_app::library::Disk;
use tetris_app::present::Surface;
use tetris_core::{Cell, Kind, Mode, View};
use tetris_gui::{Pad, PadEvent, Window};

struct Desk {
    harness: Harness<'static, Option<Window>>,
    home: TempDir,
}

impl Desk {
    /// Each step is 20 ms.
    fn open(options: Option<GameOptions>) -> Self {
        let home = TempDir::new().unwrap();
        let mut app = App::new(Surface::Window, Box::new(Disk::at(home.path())));
        options.iter().for_each(|options| app.play_options(options).unwrap());
        let mut app = Some(app);
        let show = move |ui: &mut eframe::egui::Ui, window: &mut Option<Window>| match window {
            Some(window) => window.show(ui),
            // Its fonts apply from the next frame.
            None => *window = app.take().map(|app| Window::new(app, ui.ctx())),
        };
        let mut harness = Harness::builder()
            .with_size(vec2(960.0, 720.0))
            .with_step_dt(0.02)
            .build_ui_state(show, None);
        harness.event(Event::WindowFocused(true));
        harness.run_steps(2);
        Self { harness, home }
    }

    fn practice(queue: &str) -> Self {
        Self::open(Some(GameOptions {
            mode: Some(Mode::Practice),
            queue: Some(queue.to_owned()),
            ..GameOptions::default()
        }))
    }

    fn window(&mut self) -> &mut Window {
        self.harness.state_mut().as_mut().unwrap()
    }

    fn seat(&mut self, seat: usize) -> View<'_> {
        self.window().app.scene().unwrap().seats[seat].view.clone()
    }

    fn column(&mut self) -> u8 {
        self.seat(0).piece().unwrap().x()
    }

    fn title(&mut self) -> Option<String> {
        self.window().app.menu().map(|menu| menu.title)
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.wait(1)
    }

    /// Sends the events in one frame.
    fn send_together(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.harness.input_mut().events.extend(events);
        self.wait(1)
    }

    fn sized(mut self, width: f32, height: f32) -> Self {
        self.harness.set_size(vec2(width, height));
        self.wait(2);
        self
    }

    /// Each piece of text on the screen, and where it is.
    fn texts(&self) -> Vec<(String, Rect)> {
        let shapes = self.harness.output().shapes.iter();
        let text = |clipped: &eframe::epaint::ClippedShape| match &clipped.shape {
            Shape::Text(text) if !text.galley.text().is_empty() => {
                Some((text.galley.text().to_owned(), text.visual_bounding_rect()))
            }
            _ => None,
        };
        shapes.filter_map(text).collect()
    }

    fn shows(&self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    fn wait(&mut self, steps: usize) -> &mut Self {
        self.harness.run_steps(steps);
        self
    }

    /// With a layout on which every key writes another letter.
    fn key(&mut self, place: Key, pressed: bool) -> &mut Self {
        self.send_together([Event::Key {
            key: Key::M,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        }])
    }

    fn tap(&mut self, places: &[Key]) -> &mut Self {
        places.iter().for_each(|&place| _ = self.key(place, true).key(place, false));
        self
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.harness.get_by_label(label).click();
        self.wait(3)
    }

    /// A point within something, by fractions of its size.
    fn point(&self, label: &str, x: f32, y: f32) -> Pos2 {
        self.harness.get_by_label(label).rect().lerp_inside(vec2(x, y))
    }

    fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.send(Event::PointerMoved(from))
            .send(button(from, true))
            .send(Event::PointerMoved(to))
            .send(button(to, false))
            .wait(1)
    }

    fn pad(&mut self, pads: &[Pad]) -> &mut Self {
        for (&pad, is_down) in pads.iter().flat_map(|pad| [(pad, true), (pad, false)]) {
            self.window().pad_events.push(PadEvent::Button { device: 0, pad, is_down });
            self.wait(1);
        }
        self
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn touch(finger: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None }
}

#[test]
fn keys_go_by_their_place_and_a_held_one_slides_whatever_ctrl_does() {
    let mut desk = Desk::practice("OO");
    assert_eq!(desk.tap(&[Key::ArrowRight]).column(), 5);
    desk.send(Event::Key {
        key: Key::ArrowLeft,
        physical_key: Some(Key::ArrowLeft),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::CTRL,
    });
    desk.send(Event::Key {
        key: Key::ArrowLeft,
        physical_key: None,
        pressed: false,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    assert_eq!(desk.wait(3).column(), 4);
    assert_eq!(desk.wait(20).column(), 0);
    assert_eq!(
        desk.key(Key::Space, true)
            .key(Key::Space, true)
            .wait(9)
            .key(Key::Space, true)
            .seat(0)
            .pieces(),
        1
    );
}

#[test]
fn losing_focus_pauses_and_leaves_no_key_down() {
    let mut desk = Desk::practice("OO");
    desk.key(Key::ArrowLeft, true).send(Event::WindowFocused(false));
    assert_eq!(desk.title().unwrap(), "PAUSED");
    assert_eq!(desk.wait(1).click("Resume").wait(30).column(), 3);
    assert_eq!(desk.tap(&[Key::ArrowLeft]).column(), 2);
}

#[test]
fn the_mouse_changes_a_setting_and_a_key_is_bound_by_pressing_it() {
    let mut desk = Desk::open(None);
    desk.click("Settings").click("less Volume").click("Keys").click("hold").tap(&[Key::ShiftLeft]);
    let file = std::fs::read_to_string(desk.home.path().join("settings.toml")).unwrap();
    assert!(file.contains("volume = 40") && file.contains("hold = [\"LeftShift\"]"), "{file}");
    desk.click("← Back").click("← Back").click("Play").tap(&[Key::ShiftLeft]);
    assert!(desk.seat(0).held().is_some());
}

#[test]
fn a_gamepad_works_the_menus_and_the_game() {
    let mut desk = Desk::open(None);
    desk.pad(&[
        Pad::Down,
        Pad::South,
        Pad::Down,
        Pad::Left,
        Pad::Up,
        Pad::South,
        Pad::Shoulder,
        Pad::Up,
        Pad::Start,
    ]);
    assert_eq!(
        (desk.seat(0).rules().undo, desk.seat(0).pieces(), desk.seat(0).held().is_some()),
        (true, 1, true)
    );
    assert_eq!(desk.title().unwrap(), "PAUSED");
    assert_eq!(desk.pad(&[Pad::East]).title(), None);
}

#[test]
fn unplugging_a_gamepad_pauses_releases_its_buttons_and_leaves_the_other_its_seat() {
    let mut desk =
        Desk::open(Some(GameOptions { versus: Some(Opponent::Friend), ..GameOptions::default() }));
    let press = |device, pad| PadEvent::Button { device, pad, is_down: true };
    desk.wait(70).window().pad_events.extend([press(7, Pad::Left), press(3, Pad::West)]);
    let column = desk.wait(1).column();
    desk.window().pad_events.push(PadEvent::Unplugged { device: 7 });
    assert_eq!(desk.wait(2).title().unwrap(), "PAUSED");
    desk.click("Resume").window().pad_events.push(press(3, Pad::Up));
    assert_eq!(desk.wait(30).column(), column);
    assert_eq!([0, 1].map(|seat| desk.seat(seat).pieces()), [0, 1]);
}

#[test]
fn ctrl_with_a_letter_is_no_game_key() {
    let mut desk = Desk::practice("OO");
    desk.tap(&[Key::Space]);
    for (key, pressed) in [(Key::R, true), (Key::R, false), (Key::C, true), (Key::C, false)] {
        let modifiers = Modifiers::CTRL;
        desk.send(Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers });
    }
    assert_eq!((desk.seat(0).pieces(), desk.seat(0).held()), (1, None));
}

#[test]
fn a_setting_s_arrows_stay_where_they_are() {
    let mut desk = Desk::open(None);
    let arrow = desk.click("New game").point("less Mode", 0.5, 0.5);
    for _ in 0..4 {
        assert_eq!(desk.click("less Mode").point("less Mode", 0.5, 0.5), arrow);
    }
}

#[test]
fn on_a_phone_every_item_is_large_enough_for_a_finger() {
    for size in [vec2(390.0, 664.0), vec2(750.0, 340.0)] {
        let mut desk = Desk::open(None);
        desk.harness.set_size(size);
        desk.send(touch(0, TouchPhase::End, Pos2::ZERO)).wait(2);
        for label in ["Play", "Replays", "Settings", "less DAS", "← Back"] {
            let target = desk.harness.get_by_label(label).rect();
            let is_on_screen = desk.harness.ctx.content_rect().contains_rect(target);
            assert!(target.size().min_elem() >= 43.0 && is_on_screen, "{label}: {target:?}");
            if label == "Settings" {
                desk.click(label);
            }
        }
    }
}

#[test]
fn a_board_is_typed_and_a_game_s_charts_are_drawn() {
    let mut desk = Desk::open(None);
    desk.click("Train").click("Your own board or fumen").send(Event::Text("XXX....XXX".to_owned()));
    assert_eq!(desk.click("Practise").seat(0).stack_height(), 1);

    let mut desk =
        Desk::open(Some(GameOptions { queue: Some("OOO".to_owned()), ..GameOptions::default() }));
    (0..3).for_each(|_| _ = desk.wait(20).tap(&[Key::Space]));
    let shapes = &desk.wait(60).click("Charts").harness.output().shapes;
    let is_line = |shape: &Shape| matches!(shape, Shape::Path(path) if path.points.len() == 3);
    assert_eq!(shapes.iter().filter(|clipped| is_line(&clipped.shape)).count(), 2);
}

#[test]
fn two_people_steer_at_once() {
    let mut desk =
        Desk::open(Some(GameOptions { versus: Some(Opponent::Friend), ..GameOptions::default() }));
    desk.wait(70)
        .key(Key::A, true)
        .key(Key::ArrowRight, true)
        .wait(25)
        .tap(&[Key::Space, Key::Enter]);
    assert!(desk.seat(0).column(0) != 0 && desk.seat(0).column(9) == 0);
    assert!(desk.seat(1).column(9) != 0 && desk.seat(1).column(0) == 0);
}

#[test]
fn two_fingers_steer_and_drop() {
    let mut desk = Desk::practice("OO");
    desk.send(touch(0, TouchPhase::End, Pos2::ZERO)).wait(1);
    let (left, drop) = (desk.point("left", 0.5, 0.5), desk.point("hard drop", 0.5, 0.5));
    desk.send(touch(1, TouchPhase::Start, left)).wait(25).send(touch(2, TouchPhase::Start, drop));
    assert_eq!(desk.seat(0).column(0), 0b11);
}

#[test]
fn a_board_is_painted_copied_pasted_and_played() {
    let mut desk = Desk::open(None);
    desk.click("Board editor").click("Paint S").click("Queue I").click("Queue T");
    let (from, to) = (desk.point("Board", 0.05, 0.98), desk.point("Board", 0.55, 0.98));
    desk.drag(from, to).harness.event(Event::Copy);
    desk.harness.step();
    let commands = &desk.harness.output().platform_output.commands;
    let [OutputCommand::CopyText(fumen)] = &commands.clone()[..] else { panic!("{commands:?}") };

    assert_eq!(desk.click("Clear").seat(0).stack_height(), 0);
    assert!(
        desk.send(Event::Paste("v115@!".to_owned())).window().app.notices()[0]
            .text
            .contains("cannot be pasted")
    );
    desk.send(Event::Paste(fumen.clone())).click("Play from here");
    assert_eq!([5, 6].map(|x| desk.seat(0).cell(x, 0)), [Some(Cell::Piece(Kind::S)), None]);
    desk.tap(&[Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::Space]);
    assert_eq!((desk.seat(0).lines(), desk.seat(0).piece().unwrap().kind()), (1, Kind::T));
}

#[test]
fn a_replay_is_sought_by_its_bar_and_taken_over() {
    let mut desk = Desk::practice("OOO");
    (0..3).for_each(|_| _ = desk.wait(50).tap(&[Key::Space]));
    desk.wait(40).click("Watch replay").click("Pause");
    let middle = desk.point("Seek", 0.5, 0.5);
    assert_eq!(desk.drag(middle, middle).seat(0).pieces(), 1);
    assert_eq!(desk.click("Step on").click("Take over").wait(70).seat(0).pieces(), 2);
    assert_eq!(desk.tap(&[Key::Space]).title().unwrap(), "GAME OVER");
}

#[test]
fn square_cells_fill_any_window_at_any_scale() {
    for (width, height, scale) in
        [(960.0, 720.0, 1.0), (1280.0, 720.0, 1.5), (800.0, 600.0, 2.0), (3840.0, 2160.0, 1.0)]
    {
        let mut desk = Desk::practice("O");
        desk.harness.set_size(vec2(width, height)).set_pixels_per_point(scale);
        let height = desk.wait(3).harness.ctx.content_rect().height();
        let shapes = &desk.harness.output().shapes;
        let is_well = |shape: &&Shape| matches!(shape, Shape::Rect(rect) if rect.rect.height() > height * 0.8);
        let well = shapes
            .iter()
            .map(|clipped| &clipped.shape)
            .filter(is_well)
            .map(Shape::visual_bounding_rect)
            .next_back()
            .unwrap();
        assert!((well.aspect_ratio() - 0.5).abs() < 0.02 && well.height() < height, "{well:?}");
    }
}

#[test]
fn every_page_settles_at_any_size() {
    for size in [vec2(1.0, 1.0), vec2(240.0, 240.0), vec2(390.0, 760.0), vec2(1500.0, 300.0)] {
        for row in 1..9 {
            let mut desk = Desk::open(None);
            desk.harness.set_size(size);
            desk.tap(&vec![Key::ArrowDown; row]).tap(&[Key::Enter]);
            assert_ne!(desk.title().unwrap(), "TETRIS");
            // It panics if frames are still being asked for.
            desk.harness.run();
        }
    }
}
