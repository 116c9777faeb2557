//! Runs the LED game's real loop on fake pins, and prints its peak call-stack use and its longest
//! poll.
//!
//! Run QEMU with `-icount shift=6`, which makes SysTick count instructions.

#![no_std]
#![no_main]

use core::convert::Infallible;
use core::hint::black_box;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU16};

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_semihosting::{debug, hprintln};
use embedded_hal::digital::{ErrorType, InputPin, OutputPin};
use games::led::{self, ButtonsOnly, LedEngine};
use panic_semihosting as _;
use tetris_core::{Cell, Game, Kind, PieceFactory, Stack, Tiny};
use tetris_embedded::{Controls, Driver, Pins, Poll, Screen};

const FULL_SCALE: u16 = 4095;
const MIDDLE: u16 = FULL_SCALE / 2;
const SYSTICK_MASK: u32 = 0xff_ffff;

static STICK: [AtomicU16; 2] = [const { AtomicU16::new(MIDDLE) }; 2];
static BUTTON: AtomicBool = AtomicBool::new(false);
static WIRE: AtomicBool = AtomicBool::new(false);

/// A fake pin that costs one load or store, as a real pin does.
struct StandIn;

impl ErrorType for StandIn {
    type Error = Infallible;
}

impl OutputPin for StandIn {
    fn set_low(&mut self) -> Result<(), Infallible> {
        black_box(&WIRE).store(false, Relaxed);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        black_box(&WIRE).store(true, Relaxed);
        Ok(())
    }
}

impl InputPin for StandIn {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(!BUTTON.load(Relaxed))
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(BUTTON.load(Relaxed))
    }
}

#[derive(Default)]
struct Polls {
    now_ms: u32,
    longest: u32,
    clears_of_four: u32,
    /// The shortest poll that cleared four lines. Its difference from `longest` shows the
    /// randomizer's cost.
    shortest_clear: u32,
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut systick = cortex_m::Peripherals::take().expect("taken once").SYST;
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(SYSTICK_MASK);
    systick.enable_counter();
    while SYST::get_current() == 0 {}

    let mut polls = Polls { shortest_clear: u32::MAX, ..Polls::default() };
    play(&mut polls).expect("the wiring and the rules are valid");
    report(deepest_stack(), &polls);
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

#[inline(never)]
fn report(stack: usize, polls: &Polls) {
    // SysTick counts 128 for every 125 instructions.
    let instructions = |counts: u32| counts * 125 / 128;
    hprintln!("engine {}", size_of::<LedEngine>());
    hprintln!("stack {}", stack);
    hprintln!("longest {}", instructions(polls.longest));
    hprintln!("shortest-clear {}", instructions(polls.shortest_clear));
    hprintln!("clears {}", polls.clears_of_four);
}

/// Plays games that each start with a tetris under a tall stack, at varying positions in the
/// randomizer's stream. Each game then gets random input until it is lost and restarted.
#[inline(never)]
fn play(polls: &mut Polls) -> Option<()> {
    let read_stick = || Ok::<_, Infallible>([STICK[0].load(Relaxed), STICK[1].load(Relaxed)]);
    let mut driver =
        led::driver(FULL_SCALE, read_stick, StandIn, Pins::new(StandIn, StandIn, StandIn));
    // Borrow the driver and the game in place. Moving them out of their `Option` or `Result` would
    // put a second copy on the call stack.
    let driver = driver.as_mut()?;
    let mut dice = 1u32;
    for round in 0..400 {
        let mut game = led::new_game(round.into());
        let game = &mut ButtonsOnly(game.as_mut().ok()?);
        set_up_a_clear(game.0, round)?;
        for step in 0.. {
            dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let scripted = game.view().pieces() == 0;
            let tilt = |bits: u32| [0, MIDDLE, MIDDLE, FULL_SCALE][bits as usize % 4];
            STICK[0].store(if scripted { MIDDLE } else { tilt(dice >> 30) }, Relaxed);
            STICK[1].store(if scripted { FULL_SCALE } else { tilt(dice >> 28) }, Relaxed);
            BUTTON.store(if scripted { step == 1 } else { dice >> 27 & 1 != 0 }, Relaxed);
            if timed_poll(driver, game, polls)? == Poll::Again {
                break;
            }
        }
    }
    Some(())
}

fn timed_poll(
    driver: &mut Driver<impl Controls, impl Screen>,
    game: &mut ButtonsOnly,
    polls: &mut Polls,
) -> Option<Poll> {
    polls.now_ms += 100;
    let (lines, start) = (game.view().lines(), SYST::get_current());
    let poll = driver.poll(game, polls.now_ms).ok();
    let counts = start.wrapping_sub(SYST::get_current()) & SYSTICK_MASK;
    polls.longest = polls.longest.max(counts);
    if game.view().lines() == lines + 4 {
        polls.clears_of_four += 1;
        polls.shortest_clear = polls.shortest_clear.min(counts);
    }
    poll
}

/// Puts an I piece above a well, and advances the randomizer by an amount that depends on `round`.
#[inline(never)]
fn set_up_a_clear(game: &mut LedEngine, round: u32) -> Option<()> {
    (0..round % 64).for_each(|_| _ = game.factory_mut().next_piece());
    let mut stack = Stack::<Tiny>::new(8, 16).ok()?;
    for (x, y) in (0..8).flat_map(|x| (0..13).map(move |y| (x, y))) {
        stack.set(x, y, (x != 4).then_some(Cell::Garbage));
    }
    game.set_stack(&stack).ok()?;
    game.set_piece(game.rules().spawn_piece(Kind::I)).ok()
}

/// Peak call-stack use in bytes: the distance from the top of RAM to the lowest word that no longer
/// holds the start-up fill pattern (the "paint").
fn deepest_stack() -> usize {
    const RAM_END: usize = 0x2000_8000;
    let words = (cortex_m_rt::heap_start() as usize..RAM_END).step_by(4);
    // SAFETY: these are aligned words of RAM, which the runtime painted before `main`.
    let is_used = |&at: &usize| unsafe { (at as *const u32).read_volatile() } != cortex_m_rt::STACK_PAINT_VALUE;
    RAM_END - words.into_iter().find(is_used).unwrap_or(RAM_END)
}
