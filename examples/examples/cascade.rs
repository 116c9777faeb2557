//! Cascade gravity as a wrapper: after a clear, loose cells fall and can clear more rows for a
//! bonus. The variant is recorded, verified and resumed like any other game.

use tetris_core::{Button, Engine, Event, Game, Input, Rules, SetupError, Stack, View};
use tetris_formats::{Dealer, Recorder, Replay, Setup, parse_queue};

const POINTS_FOR_A_CASCADED_ROW: u64 = 1000;

struct Cascade(Engine<Dealer>);

impl Cascade {
    fn start(setup: &Setup) -> Result<Self, SetupError> {
        setup.engine().map(Self)
    }

    /// Runs `step` on the engine, and then cascades if a row was cleared.
    fn play(
        &mut self,
        emit: &mut dyn FnMut(Event),
        step: impl FnOnce(&mut Engine<Dealer>, &mut dyn FnMut(Event)),
    ) {
        let lines = self.0.view().lines();
        step(&mut self.0, emit);
        if self.0.view().lines() == lines {
            return;
        }
        let mut stack = with_cells_fallen(self.0.stack());
        let bonus = POINTS_FOR_A_CASCADED_ROW * u64::from(stack.clear_full_rows().count_ones());
        // `set_stack` fails if the fallen cells overlap the new piece. In that case, skip the
        // cascade.
        if self.0.set_stack(&stack).is_ok() {
            let score = self.0.view().score() + bonus;
            self.0.set_score(score).expect("these rules have no cap on the score");
        }
    }
}

/// Each cell falls straight down as far as it can.
fn with_cells_fallen(stack: &Stack) -> Stack {
    let mut fallen = stack.clone();
    for x in 0..stack.board().width() {
        let rows = 0..stack.board().column_height(x);
        let mut cells = rows.clone().filter_map(|y| stack.cell(x, y));
        rows.for_each(|y| fallen.set(x, y, cells.next()));
    }
    fallen
}

impl Game for Cascade {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        self.play(emit, |engine, emit| engine.input(input, emit));
    }

    /// A replay merges consecutive waits, so the result must not depend on how time is split.
    /// Stopping at every change makes each cascade happen on the tick of its lock.
    fn advance(&mut self, mut ticks: u32, emit: &mut dyn FnMut(Event)) {
        while ticks > 0 {
            let passing = self.view().ticks_until_change().unwrap_or(ticks).min(ticks);
            self.play(emit, |engine, emit| engine.advance(passing, emit));
            ticks -= passing;
        }
    }

    fn view(&self) -> View<'_> {
        self.0.view()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut setup = Setup::new(Rules::guideline(), 0);
    setup.stack = Some("Z.........\nXXX....XXX\n.XXXXXXXXX".parse()?);
    setup.queue = Some(parse_queue("IOT")?);

    let mut game = Recorder::new(Cascade::start(&setup)?, setup);
    game.tap(Button::HardDrop);
    println!("One row cleared, and the Z cell fell into another: {} points", game.view().score());
    assert_eq!(game.view().stack_height(), 0);

    let replay = Replay::from_bytes(&game.replay().to_bytes())?;
    println!("As a plain game: {}", replay.verify().expect_err("the plain game has no cascade"));
    let verified = replay.verify_with(Cascade::start(replay.setup())?)?;
    println!("As a cascade game it verifies, with {} points", verified.view().score());

    let mut resumed = replay.resume_with(Cascade::start(replay.setup())?)?;
    resumed.tap(Button::HardDrop);
    println!("Resumed, it has placed {} pieces", resumed.view().pieces());
    Ok(())
}
