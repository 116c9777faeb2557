//! Measures the CPU time of a frame: input, game logic, layout and tessellation. Also counts the
//! repaints that an idle menu requests, which should be none.

use std::path::Path;
use std::time::Duration;

use criterion::Criterion;
use eframe::egui::{Context, Event, Key, Modifiers, RawInput, Rect, ViewportId, pos2};
use tetris_app::App;
use tetris_app::launch::{GameOptions, Opponent};
use tetris_app::library::Disk;
use tetris_app::present::Surface;
use tetris_core::Mode;
use tetris_gui::Window;

/// Returns a closure that runs one 1920 by 1080 frame, optionally tapping a key, and returns the
/// delay until the next repaint.
fn frames(home: &Path, options: Option<GameOptions>) -> impl FnMut(Option<Key>) -> Duration {
    let (context, mut app) =
        (Context::default(), App::new(Surface::Window, Box::new(Disk::at(home))));
    options.iter().for_each(|options| app.play_options(options).unwrap());
    let (mut window, mut time) = (Window::new(app, &context), 0.0);
    move |key| {
        time += 1.0 / 60.0;
        let event = |key, pressed| Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        // A game that has ended starts again, so that every frame is one of play.
        let key = key.map(|key| if window.app.is_playing() { key } else { Key::R });
        let events =
            key.into_iter().flat_map(|key| [event(key, true), event(key, false)]).collect();
        let screen_rect = Some(Rect::from_two_pos(pos2(0.0, 0.0), pos2(1920.0, 1080.0)));
        let mut output = context.run_ui(
            RawInput { time: Some(time), screen_rect, events, ..RawInput::default() },
            |ui| window.show(ui),
        );
        output.textures_delta.clear();
        std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
        output.viewport_output[&ViewportId::ROOT].repaint_delay
    }
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    let mut menu = frames(home.path(), None);
    let asked =
        (0..600).map(|_| menu(None)).skip(5).filter(|&delay| delay != Duration::MAX).count();
    println!("An idle menu asked for {asked} frames in ten seconds");

    let mut criterion = Criterion::default().configure_from_args();
    for (name, versus) in [("a dig", None), ("a dig for two", Some(Opponent::Friend))] {
        let options =
            GameOptions { mode: Some(Mode::Dig), goal: Some(12), versus, ..GameOptions::default() };
        let mut frame = frames(home.path(), Some(options));
        let mut keys = [Key::ArrowLeft, Key::A, Key::Space, Key::ArrowUp, Key::W]
            .into_iter()
            .flat_map(|key| [Some(key)].into_iter().chain([None; 9]))
            .cycle();
        criterion.bench_function(&format!("frame/{name}"), |bencher| {
            bencher.iter(|| frame(keys.next().flatten()))
        });
    }
    criterion.final_summary();
}
