//! The games that the images share, apart from any hardware.

#![no_std]
#![forbid(unsafe_code)]

pub mod led;
pub mod scripted;
