//! Fumen, the format in which players share boards. This module reads v115 and v110, and writes
//! v115.
//!
//! ```
//! use tetris_core::Stack;
//! use tetris_formats::fumen::{self, Page};
//!
//! let stack: Stack = "XX........\nX...XXXXXX\nXX.XXXXXXX".parse()?;
//! let text = fumen::encode([Page::new(&stack)?]);
//! assert_eq!(text, "v115@HhB8HeA8CeH8AeG8JeAgH");
//!
//! let pages: Vec<Page> = fumen::decode(&format!("https://example.com/?{text}"))?.collect();
//! assert_eq!(pages, [Page::new(&stack)?]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod comment;
mod decode;
mod encode;
mod page;
mod quiz;

pub use decode::{Pages, decode, is_fumen};
pub(crate) use decode::{decode_each, decode_page};
pub use encode::{encode, encode_replay};
pub use page::Page;
pub(crate) use quiz::pieces_of as pieces_of_quiz;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
