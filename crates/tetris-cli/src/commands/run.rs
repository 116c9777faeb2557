//! `tetris run`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tetris_app::Tracked;
use tetris_app::launch::{Failure, GameOptions};
use tetris_app::library::RecordFile;
use tetris_app::present::DataPrinter;
use tetris_core::{Event, Game, Mode, Status};
use tetris_formats::Script;
use tetris_formats::text::{self, LARGE_FILE_LIMIT};
use tetris_formats::{Recorder, Step};

use super::state::State;
use super::unplayed::Unplayed;
use super::{Output, note, print, print_json, warn};

const WORDS: &str = "\
Script words, separated by spaces or commas; # starts a comment:
  left right soft hard cw ccw flip hold   A tap
  +left -left                             A press and a release, of any button
  wall-left wall-right floor              The piece goes as far as it can
  250                                     That many ticks pass
  garbage:3:7                             Three rows with the hole in column 7 are queued
  undo redo                               In practice

Example:
  echo 'cw left hard' | tetris run --queue TI --json";

#[derive(Debug, clap::Args)]
#[command(after_help = WORDS)]
pub struct Arguments {
    /// The script [default: standard input]
    script: Option<PathBuf>,
    /// Prints the state as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if arguments.game.versus.is_some() {
        return Err(Failure::Usage(
            "--versus needs a screen; `tetris match` plays bot against bot".to_owned(),
        ));
    }
    let choice = arguments.game.choose(Mode::Endless)?;
    let setup = &choice.setup;
    warn(arguments.game.remark(&choice));
    let record = arguments.game.record.as_deref().map(RecordFile::claim).transpose()?;
    let (source, bytes) = match arguments.script.as_deref().filter(|&path| path != Path::new("-")) {
        Some(path) => (path, text::read_file(path, LARGE_FILE_LIMIT)),
        None => {
            if io::stdin().is_terminal() {
                note("Type a script, such as `cw left hard`, and end it with Ctrl-D.");
            }
            (Path::new("standard input"), text::read_bytes(io::stdin(), LARGE_FILE_LIMIT))
        }
    };
    let text = text::decode(bytes.map_err(|error| Failure::in_file(source, error))?);
    let script =
        Script::parse(&text, &setup.rules).map_err(|error| Failure::in_file(source, error))?;

    let state = match record {
        None => play(&mut Tracked::new(setup.start()?), &script, arguments, setup.seed)?,
        Some(record) => {
            let mut game = Tracked::new(Recorder::start(setup.clone())?);
            let state = play(&mut game, &script, arguments, setup.seed)?;
            super::record(&record, &choice.labelled_as_played_by("script", game.game.replay()))?;
            state
        }
    };
    if arguments.json { print_json(&state) } else { print(&state.to_string()) }
}

fn play(
    game: &mut Tracked<impl Game>,
    script: &Script<'_>,
    arguments: &Arguments,
    seed: u64,
) -> io::Result<State> {
    let mut unplayed = Unplayed::default();
    let mut data = arguments.game.print_data.then(|| DataOutput::new(arguments.json));
    data.iter_mut().try_for_each(|data| data.print_if_changed(game))?;
    for step in script.steps() {
        unplayed.count(game, step);
        match &mut data {
            Some(data) => data.play(game, step)?,
            None => step.apply(game, &mut |_| {}),
        }
    }
    warn(unplayed.warnings());
    Ok(State::of(game, seed))
}

/// The output of `--print-data`.
struct DataOutput {
    printer: DataPrinter,
    out: Output<Box<dyn Write>>,
}

impl DataOutput {
    fn new(is_stdout_json: bool) -> Self {
        let out: Box<dyn Write> =
            if is_stdout_json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        Self { printer: DataPrinter::default(), out: Output(out) }
    }

    fn print_if_changed(&mut self, game: &dyn Game) -> io::Result<()> {
        self.printer.print_if_changed(&game.view(), &mut self.out)
    }

    fn play(&mut self, game: &mut dyn Game, step: Step) -> io::Result<()> {
        let Step::Wait(mut ticks) = step else { return self.apply(game, step) };
        // Several pieces can lock during one wait, so advance one change at a time.
        while ticks > 0 && game.view().status() == Status::Playing {
            let passing = game.view().ticks_until_change().unwrap_or(ticks).min(ticks);
            self.apply(game, Step::Wait(passing))?;
            ticks -= passing;
        }
        Ok(())
    }

    fn apply(&mut self, game: &mut dyn Game, step: Step) -> io::Result<()> {
        let mut changed = false;
        step.apply(game, &mut |event| {
            changed |= matches!(event, Event::Locked(_) | Event::Rewound)
        });
        if changed { self.print_if_changed(game) } else { Ok(()) }
    }
}
