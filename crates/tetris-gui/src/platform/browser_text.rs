//! Text in and out of the page: the clipboard, and a box in which to type, paste or copy. The box is
//! the page's own, because the browser's `prompt` cuts long text and loses line breaks.

use std::cell::RefCell;

use eframe::egui::Context;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Element, HtmlCanvasElement, HtmlDialogElement, HtmlTextAreaElement};

use super::browser::{browser, element};

/// The result of a request. It comes some time after the frame that asked.
pub enum Answer {
    Copied,
    Pasted(String),
    Edited(String),
}

thread_local! {
    static ANSWERS: RefCell<Vec<Answer>> = const { RefCell::new(Vec::new()) };
}

pub fn take_answers() -> Vec<Answer> {
    ANSWERS.take()
}

fn deliver(answer: Option<Answer>, context: &Context) {
    ANSWERS.with_borrow_mut(|answers| answers.extend(answer));
    context.request_repaint();
}

/// Copies text to the clipboard. If the browser does not allow that, shows the text in the box.
pub fn copy(text: String, context: &Context) -> Result<(), JsValue> {
    let (window, context) = (browser()?.0, context.clone());
    // A page that is served over plain HTTP has no clipboard.
    let writing =
        window.is_secure_context().then(|| window.navigator().clipboard().write_text(&text));
    spawn_local(async move {
        if let Some(writing) = writing
            && JsFuture::from(writing).await.is_ok()
        {
            deliver(Some(Answer::Copied), &context);
        } else {
            let label =
                "The browser keeps this page from its clipboard, so copy the text from here";
            _ = show_box(label, &text, None, &context);
        }
    });
    Ok(())
}

/// Shows text for the player to change. Cancelling gives no answer.
pub fn ask(
    label: &str,
    text: &str,
    answer: fn(String) -> Answer,
    context: &Context,
) -> Result<(), JsValue> {
    show_box(label, text, Some(answer), context)
}

fn show_box(
    label: &str,
    text: &str,
    answer: Option<fn(String) -> Answer>,
    context: &Context,
) -> Result<(), JsValue> {
    let (dialog, field): (HtmlDialogElement, HtmlTextAreaElement) =
        (element("box")?, element("text")?);
    if dialog.open() {
        return Ok(());
    }
    element::<Element>("label")?.set_text_content(Some(label));
    field.set_value(text);
    field.set_read_only(answer.is_none());
    dialog.set_return_value("");
    dialog.show_modal()?;
    field.select();

    let (closed, context) = (dialog.clone(), context.clone());
    let on_close = Closure::once_into_js(move || {
        let answer = answer.filter(|_| closed.return_value() == "ok");
        deliver(answer.map(|answer| answer(field.value())), &context);
        _ = element::<HtmlCanvasElement>("game").map(|game| game.focus());
    });
    dialog.set_onclose(Some(on_close.unchecked_ref()));
    Ok(())
}
