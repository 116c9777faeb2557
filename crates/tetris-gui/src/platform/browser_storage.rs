//! Files in a browser's local storage, with one character for each byte.

use std::io;
use std::time::Duration;

use tetris_app::library::{Folder, Listed, Place, Storage};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, HtmlAnchorElement, Url};

#[derive(Debug)]
pub struct LocalStorage;

fn with_storage<T>(work: impl FnOnce(web_sys::Storage) -> Result<T, JsValue>) -> io::Result<T> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    let storage = storage.ok_or_else(|| io::Error::other("the browser's storage is turned off"))?;
    work(storage).map_err(|_| {
        io::Error::other("the browser's storage is full; download and delete some replays")
    })
}

fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let document =
        web_sys::window().and_then(|window| window.document()).ok_or("there is no page")?;
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    let link: HtmlAnchorElement = document.create_element("a")?.unchecked_into();
    link.set_href(&Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&parts)?)?);
    link.set_download(name);
    link.click();
    Ok(())
}

impl Storage for LocalStorage {
    fn list(&self, folder: Folder) -> io::Result<Vec<Listed>> {
        let prefix = self.locate(&Place::new(folder, ""));
        with_storage(|storage| {
            let listed = |key: String| {
                let name = key.strip_prefix(&prefix)?.into();
                Some(Listed {
                    name,
                    length: storage.get_item(&key).ok()??.len() as u64,
                    modified: None,
                })
            };
            Ok((0..storage.length()?)
                .filter_map(|index| listed(storage.key(index).ok()??))
                .collect())
        })
    }

    fn read(&self, place: &Place) -> io::Result<Vec<u8>> {
        let text = with_storage(|storage| storage.get_item(&self.locate(place)))?;
        Ok(text.ok_or(io::ErrorKind::NotFound)?.chars().map(|letter| letter as u8).collect())
    }

    fn write(&self, place: &Place, bytes: &[u8]) -> io::Result<()> {
        let text: String = bytes.iter().copied().map(char::from).collect();
        with_storage(|storage| storage.set_item(&self.locate(place), &text))
    }

    fn rename(&self, from: &Place, to: &Place) -> io::Result<()> {
        // Remove first, as full storage has no room for two copies.
        let bytes = self.read(from)?;
        self.remove(from)?;
        self.write(to, &bytes).inspect_err(|_| _ = self.write(from, &bytes))
    }

    fn remove(&self, place: &Place) -> io::Result<()> {
        with_storage(|storage| storage.remove_item(&self.locate(place)))
    }

    fn export(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        download(name, bytes).map_err(|_| io::Error::other("the browser refused the download"))?;
        Ok(name.to_owned())
    }

    /// This is also the file's local storage key, so its format must never change.
    fn locate(&self, place: &Place) -> String {
        format!("tetris/{}/{}", place.folder.name(), place.name.display())
    }

    fn time(&self) -> Duration {
        Duration::from_millis(js_sys::Date::now() as u64)
    }

    fn date(&self) -> String {
        let now = js_sys::Date::new_0();
        let local =
            js_sys::Date::new(&(now.get_time() - now.get_timezone_offset() * 60_000.0).into());
        String::from(local.to_iso_string()).replace('T', " ").replace('Z', "")
    }
}
