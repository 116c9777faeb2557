//! The auto traits that rustdoc cannot show: those of a type that depends on its capacity, and those
//! of a returned `impl Trait`. If one is lost, this file no longer compiles.

use std::panic::{RefUnwindSafe, UnwindSafe};

use tetris_core::{Engine, Full, Randomizer, Standard, Tiny, View};
use tetris_embedded::Frame;
use tetris_formats::Script;

fn has_them_all(_: impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe) {}

/// An engine holds a stack and a board, so it stands for those too.
type EngineOf<C> = Engine<Randomizer, C>;

const _: fn(EngineOf<Tiny>, EngineOf<Standard>, EngineOf<Full>) = |tiny, standard, full| {
    has_them_all((tiny, standard, full));
};

const _: fn(View<'_>, Frame, Script<'_>) = |view, frame, script| {
    has_them_all((view.previews(), frame.pixels(), script.steps()));
};
