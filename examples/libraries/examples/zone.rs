//! The zone: clearing rows fills a meter. Spending it stops gravity for a while, and full rows gather
//! at the bottom instead of clearing. After the zone, they all clear together.
//!
//! Hooks change what a lock does. A wrapper adds the input that spends the meter, and the timer. A bot
//! plays the game, which is saved in the middle of the zone, resumed and verified.

use std::error::Error;

use tetris_bot::{Aim, Budget, Modern, Position};
use tetris_core::rules::Gravity;
use tetris_core::{Cell, Engine, Event, Full, Game, Garbage, Hooks, Input, Locking, Rules, View};
use tetris_formats::{Dealer, Recorder, Replay, Setup};

const SPEND_THE_METER: Input = Input::Own(0);
const ZONE_STARTED: Event = Event::Own(0);
const ZONE_ENDED: Event = Event::Own(1);

const ROWS_IN_A_FULL_METER: u8 = 12;
const TICKS_IN_THE_ZONE: u32 = 8000;

#[derive(Default)]
struct Meter {
    rows: u8,
    is_in_the_zone: bool,
    /// The full rows that wait at the bottom.
    gathered: u8,
}

impl Hooks for Meter {
    fn before_clear(&mut self, lock: &mut Locking<'_>) {
        if self.is_in_the_zone {
            self.gathered = lock.stack.clear_full_rows().count_ones() as u8;
            assert!(
                lock.stack.add_garbage(Garbage::new(self.gathered.into(), 0)),
                "as many rows just left"
            );
            (0..self.gathered).for_each(|y| lock.stack.set(0, y, Some(Cell::Garbage)));
        }
    }

    fn rows_to_clear(&mut self, full_rows: u64) -> u64 {
        if self.is_in_the_zone { 0 } else { full_rows }
    }

    fn after_clear(&mut self, lock: &mut Locking<'_>) {
        if self.gathered == 0 {
            self.rows = (self.rows + lock.outcome.lines).min(ROWS_IN_A_FULL_METER);
        } else if !self.is_in_the_zone {
            let rows = std::mem::take(&mut self.gathered);
            lock.add_points(100 * u32::from(rows).pow(2));
            lock.add_attack(rows.into());
        }
    }
}

struct Zone {
    engine: Engine<Dealer, Full, Rules, Meter>,
    usual_gravity: Gravity,
    ticks_left: Option<u32>,
}

impl Zone {
    fn start(setup: &Setup) -> Result<Self, Box<dyn Error>> {
        let engine = setup.builder().hooks(Meter::default()).build()?;
        Ok(Self { engine, usual_gravity: setup.rules.gravity, ticks_left: None })
    }

    fn is_ready(&self) -> bool {
        self.engine.hooks().rows == ROWS_IN_A_FULL_METER
            && self.ticks_left.is_none()
            && !self.is_over()
    }

    fn switch(&mut self, is_on: bool, emit: &mut dyn FnMut(Event)) {
        let meter = self.engine.hooks_mut();
        (meter.is_in_the_zone, meter.rows) = (is_on, 0);
        self.ticks_left = is_on.then_some(TICKS_IN_THE_ZONE);
        let gravity = if is_on { Gravity::None } else { self.usual_gravity };
        self.engine.set_gravity(gravity).expect("both gravities are valid");
        emit(if is_on { ZONE_STARTED } else { ZONE_ENDED });
    }
}

impl Game for Zone {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        match input {
            SPEND_THE_METER if self.is_ready() => self.switch(true, emit),
            _ => self.engine.input(input, emit),
        }
    }

    /// A replay merges waits, so the zone must end on its own tick however time is split.
    fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
        let Some(left) = self.ticks_left else { return self.engine.advance(ticks, emit) };
        self.engine.advance(ticks.min(left), emit);
        self.ticks_left = Some(left.saturating_sub(ticks));
        if ticks >= left && !self.is_over() {
            self.switch(false, emit);
            self.engine.advance(ticks - left, emit);
        }
    }

    fn view(&self) -> View<'_> {
        let view = self.engine.view();
        let timer = self.ticks_left.filter(|_| !self.engine.is_over());
        let next_change = view.ticks_until_change().into_iter().chain(timer).min();
        view.clone().with_ticks(view.ticks(), next_change)
    }
}

/// Lets a bot place some pieces, and spend the meter as soon as it is full.
fn play(game: &mut Recorder<Zone>, pieces: u32) {
    let bot = Modern::new(Budget::Nodes(2000)).playing_for(Aim::Lines);
    let announce = &mut |event| match event {
        ZONE_STARTED => println!("Into the zone!"),
        ZONE_ENDED => println!("The zone ends."),
        Event::Locked(lock) if lock.lines > 4 => {
            println!("{} rows at once, for {} points", lock.lines, lock.points)
        }
        _ => {}
    };
    for _ in 0..pieces {
        if game.inner().is_ready() {
            game.input(SPEND_THE_METER, announce);
        }
        if let Some(&best) = bot.rank(&Position::of(&game.view())).first() {
            game.input(Input::Place(best), announce);
        }
        game.advance(400, announce);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let setup = Setup::new(Rules::guideline(), 1);
    let mut game = Recorder::new(Zone::start(&setup)?, setup);
    play(&mut game, 48);
    print!("{}", game.inner().engine.stack());
    println!("Saved, with {} full rows gathered.", game.inner().engine.hooks().gathered);
    let saved = Replay::from_bytes(&game.replay().to_bytes())?;

    let mut resumed = saved.resume_with(Zone::start(saved.setup())?)?;
    play(&mut resumed, 12);
    assert_eq!(
        resumed.view().tally().map(|tally| tally.clears(5, tetris_core::Spin::None)),
        Some(1)
    );

    let replay = resumed.replay();
    let verified = replay.verify_with(Zone::start(replay.setup())?)?;
    println!("The whole game verifies, with {} points.", verified.view().score());
    println!("As a plain game: {}", replay.verify().expect_err("the plain game has no zone"));
    Ok(())
}
