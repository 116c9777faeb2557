//! One frame: take the input, let time pass, draw, and say when the next is due.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{self, Context, FontData, FontDefinitions, FontFamily, Ui};
use tetris_app::App;
use tetris_app::input::EditorControl;

use crate::draw::{self, Drawing};
use crate::input::timing::{INSTANT, Stamp, press_or_release, take_stamp};
use crate::input::{Keyboard, PadEvent, PadSeats, Touches};
use crate::platform::grant;
use crate::sound::{Sound, Speaker};

/// A frame is late if it comes this long after the game was due to change.
const LATE: Duration = Duration::from_millis(50);

pub struct Window {
    pub app: App,
    /// Gamepad events that the next frame will take.
    pub pad_events: Vec<PadEvent>,
    /// The times of the next frame's presses and releases, where the system gives them.
    pub stamps: Vec<Stamp>,
    /// A time on egui's clock that the next frame must not pass, because events that happened just
    /// after it have not been delivered yet.
    pub time_limit: Option<f64>,
    pub(crate) speaker: Speaker,
    has_had_focus: bool,
    keyboard: Keyboard,
    pad_seats: PadSeats,
    touches: Touches,
    drawing: Drawing,
    /// What egui's clock said at the first frame.
    origin: Option<f64>,
    /// When the last frame began. The app's time, `now`, can be behind it.
    last_frame: Duration,
    /// Whether the system has given the time of an input.
    has_had_stamps: bool,
    now: Duration,
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.app.fmt(f)
    }
}

impl Window {
    /// Creates a window, which is silent until it is given a speaker.
    pub fn new(app: App, context: &Context) -> Self {
        let mut fonts = FontDefinitions::empty();
        fonts.font_data.insert(
            "Hack".to_owned(),
            Arc::new(FontData::from_static(epaint_default_fonts::HACK_REGULAR)),
        );
        fonts.families = [FontFamily::Proportional, FontFamily::Monospace]
            .map(|family| (family, vec!["Hack".to_owned()]))
            .into();
        context.set_fonts(fonts);
        // Turn off Ctrl-key zoom: everything scales with the window, and Ctrl may be a game key.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        // egui times a click by its frames, so slow frames would turn a tap into a long press.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Self {
            app,
            pad_events: Vec::new(),
            stamps: Vec::new(),
            time_limit: None,
            speaker: Speaker::default(),
            has_had_focus: cfg!(target_family = "wasm"),
            keyboard: Keyboard::default(),
            pad_seats: PadSeats::default(),
            touches: Touches::default(),
            drawing: Drawing::default(),
            origin: None,
            last_frame: Duration::ZERO,
            has_had_stamps: false,
            now: Duration::ZERO,
        }
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let (time, events) = ui.input(|input| (input.time, input.events.clone()));
        let previous = self.now;
        let is_behind = self.advance(time, &events, ui.ctx());
        let now = self.now;
        self.play_sounds(now - previous);

        let is_moving = draw::all(ui, &mut self.app, &mut self.drawing, &mut self.touches, now);
        self.app
            .take_requests()
            .into_iter()
            .for_each(|request| grant(request, &mut self.app, ui.ctx()));
        match self.app.next_change() {
            _ if is_moving || is_behind => ui.ctx().request_repaint(),
            Some(due) => ui.ctx().request_repaint_after(due.saturating_sub(now)),
            None => {}
        }
    }

    /// Gives the app each event at the time when it happened, and then brings the app up to `time`
    /// if that is safe. Returns whether the app was left behind.
    fn advance(&mut self, time: f64, events: &[egui::Event], context: &Context) -> bool {
        let origin = *self.origin.get_or_insert(time);
        let on_our_clock = |time: f64| Duration::from_secs_f64((time - origin).max(0.0));
        self.now += INSTANT;
        self.has_had_stamps |= !self.stamps.is_empty();
        let end = on_our_clock(self.time_limit.take().unwrap_or(time).min(time)).max(self.now);
        for event in events {
            if let Some(input @ (_, is_down)) = press_or_release(event) {
                self.now = match take_stamp(&mut self.stamps, input) {
                    Some(time) => on_our_clock(time).clamp(self.now, end),
                    None if is_down => end,
                    None => self.time_of_unstamped_release(end),
                };
            }
            self.take(event, context);
        }
        self.stamps.clear();
        for event in std::mem::take(&mut self.pad_events) {
            let is_release = matches!(event, PadEvent::Button { is_down: false, .. });
            self.now = if is_release { self.time_of_unstamped_release(end) } else { end };
            self.pad_seats.take(event, &mut self.app, self.now);
        }

        // A busy browser can run a frame before it delivers a release that happened earlier. So
        // while something is held, a late frame goes only as far as the frame before it.
        let last_frame = std::mem::replace(&mut self.last_frame, on_our_clock(time));
        let is_late = self.app.next_change().is_some_and(|due| end > due + LATE);
        let is_held = self.keyboard.has_a_key_down() || self.touches.has_a_button_down();
        let awaits_release = self.has_had_stamps && is_late && is_held;
        self.now = if awaits_release { last_frame.clamp(self.now, end) } else { end };
        self.app.catch_up(self.now);
        self.now < self.last_frame
    }

    /// A release with no time of its own happened at some moment since the last frame. It is placed
    /// before the game's next change, so that a late frame slides no piece that nobody saw sliding.
    fn time_of_unstamped_release(&self, now: Duration) -> Duration {
        let before_the_change = self.app.next_change().map(|due| due.saturating_sub(INSTANT));
        before_the_change.unwrap_or(now).clamp(self.now, now)
    }

    fn take(&mut self, event: &egui::Event, context: &Context) {
        match event {
            egui::Event::WindowFocused(true) => self.has_had_focus = true,
            // A new window reports losing focus just before it first gains it, so ignore that
            // report.
            egui::Event::WindowFocused(false) if self.has_had_focus => {
                self.keyboard = Keyboard::default();
                self.app.pause(self.now);
            }
            egui::Event::Paste(text) => self.app.paste(text),
            egui::Event::Text(text) if self.app.is_typing() => self.app.type_text(text),
            egui::Event::Copy => self.app.control_editor(EditorControl::Copy),
            egui::Event::Touch { id, phase, pos, .. } => {
                self.touches.take(&mut self.app, *id, *phase, *pos, self.now)
            }
            _ => self
                .keyboard
                .take(event, &mut self.app, self.now)
                .into_iter()
                .for_each(|request| grant(request, &mut self.app, context)),
        }
    }

    /// Plays the sounds for the events since the last frame.
    fn play_sounds(&self, frame_length: Duration) {
        let (Some(scene), volume @ 1..) = (self.app.scene(), self.app.settings().volume) else {
            return;
        };
        let fresh = scene.seats[0].feedback.recent().filter(|&(_, age)| age < frame_length);
        let mut sounds: Vec<Sound> = fresh.filter_map(|(event, _)| Sound::of(event)).collect();
        sounds.sort();
        sounds.dedup();
        sounds.into_iter().for_each(|sound| self.speaker.play(sound, volume));
    }
}
