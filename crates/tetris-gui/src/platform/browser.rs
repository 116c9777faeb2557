//! Runs the game in a web page.

use std::cell::RefCell;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Once;

use eframe::egui::{self, Context, Modifiers, TouchId, Ui};
use tetris_app::App;
use tetris_app::present::{Request, Surface};
use tetris_formats::ReplayError;
use tetris_formats::text::LARGE_FILE_LIMIT;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Document, File, HtmlInputElement, KeyboardEvent, TouchEvent};

use super::browser_storage::LocalStorage;
use super::browser_text::{self, Answer};
use crate::input::gamepads::Gamepads;
use crate::input::keyboard::{is_shortcut, named};
use crate::sound::Speaker;
use crate::{Control, Stamp, Window};

const PAD_POLL_MS: i32 = 10;

/// The game's window, shared between eframe and the page's DOM event handlers.
#[derive(Clone)]
struct SharedWindow(Rc<RefCell<Window>>);

type Handler = Box<dyn FnMut(&SharedWindow, &Context)>;

pub(super) fn browser() -> Result<(web_sys::Window, Document), JsValue> {
    let window = web_sys::window().ok_or("there is no window")?;
    let document = window.document().ok_or("there is no document")?;
    Ok((window, document))
}

pub(super) fn element<T: JsCast>(id: &str) -> Result<T, JsValue> {
    Ok(browser()?.1.get_element_by_id(id).ok_or("index.html lacks an element")?.unchecked_into())
}

pub fn run() -> ExitCode {
    spawn_local(async {
        let result = start().await;
        if let Ok(notice) = element::<web_sys::Element>("notice") {
            match result {
                Ok(()) => notice.remove(),
                Err(error) => notice.set_text_content(Some(&format!(
                    "The game cannot start: {}",
                    error.as_string().unwrap_or_default()
                ))),
            }
        }
    });
    ExitCode::SUCCESS
}

async fn start() -> Result<(), JsValue> {
    let create: eframe::AppCreator<'static> = Box::new(|creation| {
        let mut window =
            Window::new(App::new(Surface::Browser, Box::new(LocalStorage)), &creation.egui_ctx);
        window.speaker = Speaker::open();
        let page = SharedWindow(Rc::new(RefCell::new(window)));
        page.listen(&creation.egui_ctx).map_err(|error| format!("{error:?}"))?;
        Ok(Box::new(page))
    });
    eframe::WebRunner::new().start(element("game")?, eframe::WebOptions::default(), create).await?;
    element::<web_sys::HtmlCanvasElement>("game")?.focus()
}

impl SharedWindow {
    fn listen(&self, context: &Context) -> Result<(), JsValue> {
        let handler = |mut handle: Handler| -> js_sys::Function {
            let (page, context) = (self.clone(), context.clone());
            Closure::<dyn FnMut()>::new(move || handle(&page, &context))
                .into_js_value()
                .unchecked_into()
        };
        let (window, document) = browser()?;
        // Save when the page is hidden, as the browser may then close it without warning.
        let save = handler(Box::new(|page, context| {
            _ = page.0.try_borrow_mut().map(|mut window| window.app.checkpoint());
            context.request_repaint();
        }));
        document.add_event_listener_with_callback("visibilitychange", &save)?;
        window.add_event_listener_with_callback("pagehide", &save)?;

        // Listen in the capture phase, because the canvas stops key events from propagating.
        let capture = |names: &[&str], handle: fn(&Self, &web_sys::Event)| {
            let page = self.clone();
            let listener = Closure::<dyn FnMut(_)>::new(move |event| handle(&page, &event));
            let listener = listener.into_js_value().unchecked_into();
            names.iter().try_for_each(|name| {
                document.add_event_listener_with_callback_and_bool(name, &listener, true)
            })
        };
        capture(&["keydown"], |page, event| page.claim_if_bound(event.unchecked_ref()))?;
        capture(&["keydown", "keyup"], Self::stamp_key)?;
        capture(&["touchstart", "touchend", "touchcancel"], Self::stamp_touches)?;
        // eframe runs a frame from inside these events, before the touch event that goes with them.
        capture(&["pointerdown", "pointerup"], |page, event| {
            _ = page.0.try_borrow_mut().map(|mut window| window.time_limit = Some(time_of(event)));
        })?;

        let open = handler(Box::new(|page, context| _ = page.open_chosen_file(context)));
        element::<HtmlInputElement>("file")?.add_event_listener_with_callback("change", &open)?;

        // Browsers send no events for gamepad buttons, so poll them once a gamepad connects.
        let mut pads = None;
        let poll = handler(Box::new(move |page, context| {
            if let (Some(pads), Ok(mut window)) =
                (pads.get_or_insert_with(Gamepads::open), page.0.try_borrow_mut())
            {
                while let Some(events) = pads.next_events() {
                    window.pad_events.extend(events);
                    context.request_repaint();
                }
            }
        }));
        let (timers, mut timer) = (window.clone(), None);
        let connected = handler(Box::new(move |_, _| {
            timer.get_or_insert_with(|| {
                timers.set_interval_with_callback_and_timeout_and_arguments_0(&poll, PAD_POLL_MS)
            });
        }));
        window.add_event_listener_with_callback("gamepadconnected", &connected)
    }

    fn stamp_key(&self, event: &web_sys::Event) {
        let key = egui::Key::from_name(&event.unchecked_ref::<KeyboardEvent>().code());
        self.stamp(key.map(Control::Key), event.type_() == "keydown", event);
    }

    fn stamp_touches(&self, event: &web_sys::Event) {
        let touches = event.unchecked_ref::<TouchEvent>().changed_touches();
        let touches = (0..touches.length()).filter_map(|index| touches.item(index));
        let fingers = touches.map(|touch| Control::Finger(TouchId::from(touch.identifier())));
        self.stamp(fingers, event.type_() == "touchstart", event);
    }

    fn stamp(
        &self,
        controls: impl IntoIterator<Item = Control>,
        is_down: bool,
        event: &web_sys::Event,
    ) {
        if let Ok(mut window) = self.0.try_borrow_mut() {
            let stamp = |control| Stamp { control, is_down, time: time_of(event) };
            window.stamps.extend(controls.into_iter().map(stamp));
        }
    }

    /// Keeps the browser from acting on a key that the game uses, as Firefox would on `/`.
    fn claim_if_bound(&self, event: &KeyboardEvent) {
        let modifiers = Modifiers {
            ctrl: event.ctrl_key(),
            alt: event.alt_key(),
            mac_cmd: event.meta_key(),
            ..Modifiers::NONE
        };
        if let (Some(key), Ok(window)) =
            (egui::Key::from_name(&event.code()).and_then(named), self.0.try_borrow())
            && window.app.is_playing()
            && window.app.is_bound(key)
            && !is_shortcut(key, modifiers, &window.app)
        {
            event.prevent_default();
        }
    }

    fn open_chosen_file(&self, context: &Context) -> Result<(), JsValue> {
        let input: HtmlInputElement = element("file")?;
        let file = input.files().and_then(|files| files.get(0)).ok_or("no file was chosen")?;
        input.set_value("");
        self.open(file, context);
        Ok(())
    }

    fn open(&self, file: File, context: &Context) {
        let (page, context) = (self.clone(), context.clone());
        spawn_local(async move {
            let bytes = read(&file).await;
            let app = &mut page.0.borrow_mut().app;
            match bytes {
                Ok(bytes) => app.open_file(&file.name(), &bytes),
                Err(cause) => {
                    app.dismiss_notices();
                    app.report_fault(&format!("{}: {cause}", file.name()));
                }
            }
            context.request_repaint();
        });
    }
}

/// When an event happened, on egui's clock.
fn time_of(event: &web_sys::Event) -> f64 {
    event.time_stamp() / 1000.0
}

async fn read(file: &File) -> Result<Vec<u8>, String> {
    if file.size() > LARGE_FILE_LIMIT as f64 {
        return Err(ReplayError::TooLarge.to_string());
    }
    let buffer = JsFuture::from(file.array_buffer()).await.or(Err("it cannot be read"))?;
    Ok(js_sys::Uint8Array::new(&buffer).to_vec())
}

impl eframe::App for SharedWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            file.web_file().into_iter().for_each(|file| self.open(file.clone(), ui.ctx()));
        }
        let mut window = self.0.borrow_mut();
        for answer in browser_text::take_answers() {
            match answer {
                Answer::Copied => window.app.confirm_copy(),
                Answer::Pasted(text) => window.app.paste(&text),
                Answer::Edited(text) => window.app.replace_text(&text),
            }
        }
        let was_playing = window.app.is_playing();
        window.show(ui);
        // Firefox asks the player about this, so wait for the first break in play.
        static ASKED: Once = Once::new();
        if was_playing && !window.app.is_playing() {
            ASKED.call_once(|| spawn_local(async { _ = ask_to_keep_storage().await }));
        }
    }
}

/// Asks the browser not to erase the page's storage when the disk is full or the page is unused. It
/// may refuse, and a page that is served over plain HTTP cannot ask.
async fn ask_to_keep_storage() -> Result<(), JsValue> {
    let window = browser()?.0;
    if window.is_secure_context() {
        JsFuture::from(window.navigator().storage().persist()?).await?;
    }
    Ok(())
}

pub fn grant(request: Request, app: &mut App, context: &Context) {
    if let Err(error) = try_to_grant(request, context) {
        app.report_fault(&format!("The browser refused: {error:?}"));
    }
}

fn try_to_grant(request: Request, context: &Context) -> Result<(), JsValue> {
    let document = browser()?.1;
    match request {
        Request::Copy(text) => browser_text::copy(text, context)?,
        // A page may not read the clipboard unasked, and a phone has no Ctrl-V.
        Request::Paste => browser_text::ask("Paste or type it here", "", Answer::Pasted, context)?,
        Request::EditText { label, text } => {
            browser_text::ask(label, &text, Answer::Edited, context)?
        }
        Request::OpenReplay => element::<HtmlInputElement>("file")?.click(),
        Request::FullScreen if document.fullscreen_element().is_some() => {
            document.exit_fullscreen()
        }
        Request::FullScreen => {
            document.document_element().ok_or("there is no page")?.request_fullscreen()?
        }
    }
    Ok(())
}
