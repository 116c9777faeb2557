//! Checks the auto traits that rustdoc cannot show: those of a type that depends on its capacity,
//! and those of a returned `impl Trait`. If a type loses one of these traits, this file fails to
//! compile.

use std::panic::{RefUnwindSafe, UnwindSafe};

use tetris_core::{Engine, Full, Randomizer, Standard, Tiny, View};
use tetris_embedded::Frame;
use tetris_formats::Script;

fn has_them_all(_: impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe) {}

/// An engine contains a stack and a board, so checking the engine checks those types too.
type EngineOf<C> = Engine<Randomizer, C>;

const _: fn(EngineOf<Tiny>, EngineOf<Standard>, EngineOf<Full>) = |tiny, standard, full| {
    has_them_all((tiny, standard, full));
};

const _: fn(View<'_>, Frame, Script<'_>) = |view, frame, script| {
    has_them_all((view.previews(), frame.pixels(), script.steps()));
};
