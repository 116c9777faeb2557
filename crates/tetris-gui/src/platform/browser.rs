//! Runs the game in a web page.

use std::cell::RefCell;
use std::process::ExitCode;
use std::rc::Rc;

use eframe::egui::{self, Context, Modifiers, Ui};
use tetris_app::App;
use tetris_app::present::{Request, Surface};
use tetris_formats::ReplayError;
use tetris_formats::text::LARGE_FILE_LIMIT;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Document, HtmlInputElement, KeyboardEvent};

use super::browser_storage::LocalStorage;
use crate::Window;
use crate::input::gamepads::Gamepads;
use crate::input::keyboard::{is_shortcut, named};
use crate::sound::Speaker;

const PAD_POLL_MS: i32 = 10;

/// The game's window, shared between eframe and the page's DOM event handlers.
#[derive(Clone)]
struct SharedWindow(Rc<RefCell<Window>>);

type Handler = Box<dyn FnMut(&SharedWindow, &Context)>;

fn browser() -> Result<(web_sys::Window, Document), JsValue> {
    let window = web_sys::window().ok_or("there is no window")?;
    let document = window.document().ok_or("there is no document")?;
    Ok((window, document))
}

fn element<T: JsCast>(id: &str) -> Result<T, JsValue> {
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
        let page = self.clone();
        let claim = Closure::<dyn FnMut(_)>::new(move |event| page.claim_if_bound(&event));
        document.add_event_listener_with_callback_and_bool(
            "keydown",
            claim.into_js_value().unchecked_ref(),
            true,
        )?;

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
        self.open(file.name(), context, async move {
            if file.size() > LARGE_FILE_LIMIT as f64 {
                return Err(ReplayError::TooLarge.to_string());
            }
            let buffer = JsFuture::from(file.array_buffer()).await.or(Err("it cannot be read"))?;
            Ok(js_sys::Uint8Array::new(&buffer).to_vec())
        });
        Ok(())
    }

    fn open(
        &self,
        name: String,
        context: &Context,
        bytes: impl Future<Output = Result<Vec<u8>, String>> + 'static,
    ) {
        let (page, context) = (self.clone(), context.clone());
        spawn_local(async move {
            let bytes = bytes.await;
            let app = &mut page.0.borrow_mut().app;
            match bytes {
                Ok(bytes) => app.open_replay(&name, &bytes),
                Err(cause) => app.report_fault(&format!("{name}: {cause}")),
            }
            context.request_repaint();
        });
    }
}

impl eframe::App for SharedWindow {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            self.open(file.path().display().to_string(), ui.ctx(), async move {
                file.bytes_async().await
            });
        }
        self.0.borrow_mut().show(ui);
    }
}

pub fn grant(request: Request, app: &mut App, context: &Context) {
    if let Err(error) = try_to_grant(request, app, context) {
        app.report_fault(&format!("The browser refused: {error:?}"));
    }
}

fn try_to_grant(request: Request, app: &mut App, context: &Context) -> Result<(), JsValue> {
    let (window, document) = browser()?;
    match request {
        Request::Copy(text) => context.copy_text(text),
        // A page may not read the clipboard unasked, and a phone has no Ctrl-V.
        Request::Paste => window
            .prompt_with_message("Paste or type it here")?
            .iter()
            .for_each(|text| app.paste(text)),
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
