//! The real binary, run as a user would.

mod bots;
mod commands;
#[cfg(unix)]
mod keys;
#[cfg(unix)]
mod menus;
mod pc;
mod pieces;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod released;
mod replays;
mod sandbox;
#[cfg(unix)]
mod storage;
mod studies;
#[cfg(unix)]
mod terminals;
#[cfg(unix)]
mod training;
#[cfg(unix)]
mod versus;
