//! Files in a browser's local storage, with one character for each byte.

use std::io;

use tetris_app::{Folder, Storage};
use wasm_bindgen::JsValue;

#[derive(Debug)]
pub struct LocalStorage;

fn with_storage<T>(work: impl FnOnce(web_sys::Storage) -> Result<T, JsValue>) -> io::Result<T> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    let storage = storage.ok_or_else(|| io::Error::other("the browser's storage is turned off"))?;
    work(storage).map_err(|_| {
        io::Error::other("the browser's storage is full; download and delete some replays")
    })
}

impl Storage for LocalStorage {
    fn list(&self, folder: Folder) -> io::Result<Vec<String>> {
        let prefix = self.locate(folder, "");
        with_storage(|storage| {
            let keys = (0..storage.length()?).filter_map(|index| storage.key(index).ok()?);
            Ok(keys.filter_map(|key| Some(key.strip_prefix(&prefix)?.to_owned())).collect())
        })
    }

    fn read(&self, folder: Folder, name: &str) -> io::Result<Vec<u8>> {
        let text = with_storage(|storage| storage.get_item(&self.locate(folder, name)))?;
        Ok(text.ok_or(io::ErrorKind::NotFound)?.chars().map(|letter| letter as u8).collect())
    }

    fn write(&self, folder: Folder, name: &str, bytes: &[u8]) -> io::Result<()> {
        let text: String = bytes.iter().copied().map(char::from).collect();
        with_storage(|storage| storage.set_item(&self.locate(folder, name), &text))
    }

    fn remove(&self, folder: Folder, name: &str, new_name: Option<&str>) -> io::Result<()> {
        if let Some(new_name) = new_name {
            self.write(folder, new_name, &self.read(folder, name)?)?;
        }
        with_storage(|storage| storage.remove_item(&self.locate(folder, name)))
    }

    /// It is the key too, so it must never change.
    fn locate(&self, folder: Folder, name: &str) -> String {
        let folder = match folder {
            Folder::Config => "config",
            Folder::Replays => "replays",
            Folder::Saved => "saved",
        };
        format!("tetris/{folder}/{name}")
    }

    fn timestamp(&self) -> String {
        let now = js_sys::Date::new_0();
        let local =
            js_sys::Date::new(&(now.get_time() - now.get_timezone_offset() * 60_000.0).into());
        String::from(local.to_iso_string()).replace('T', " ").replace('Z', "")
    }
}
