//! Keys in frames that take much longer than DAS.

use eframe::egui::Key;
use tetris_gui::{Control, Stamp};

use crate::Desk;

/// How far Left moves a piece, when it is released during a frame of half a second. The system may
/// say how many seconds after the press that was.
fn columns_moved(released_after: Option<f64>) -> u8 {
    let mut desk = Desk::practice("OO");
    let start = desk.column();
    let pressed_at = desk.key(Key::ArrowLeft, true).harness.ctx.input(|input| input.time);
    let (control, is_down) = (Control::Key(Key::ArrowLeft), false);
    let stamp =
        released_after.map(|seconds| Stamp { control, is_down, time: pressed_at + seconds });
    desk.window().stamps.extend(stamp);
    desk.harness.input_mut().time = Some(pressed_at + 0.5);
    start - desk.key(Key::ArrowLeft, false).column()
}

#[test]
fn a_release_in_a_long_frame_counts_from_its_own_time() {
    assert_eq!([0.05, 0.19, 0.45].map(|seconds| columns_moved(Some(seconds))), [1, 2, 4]);
}

#[test]
fn a_release_with_no_time_slides_nothing_unseen() {
    assert_eq!(columns_moved(None), 1);
}

#[test]
fn a_release_that_arrives_after_a_late_frame_still_counts_from_its_own_time() {
    let mut desk = Desk::practice("OO");
    let (start, control) = (desk.column(), Control::Key(Key::ArrowLeft));
    let time = desk.harness.ctx.input(|input| input.time) + 0.01;
    desk.window().stamps.push(Stamp { control, is_down: true, time });
    desk.key(Key::ArrowLeft, true).harness.input_mut().time = Some(time + 0.7);
    desk.wait(1).window().stamps.push(Stamp { control, is_down: false, time: time + 0.05 });
    assert_eq!(desk.key(Key::ArrowLeft, false).wait(20).column(), start - 1);
}
