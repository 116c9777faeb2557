//! The NES randomizer: a shift register that steps on every frame.

use core::hash::{Hash, Hasher};

use super::PieceFactory;
use super::bits::Bits;
use crate::piece::Kind;

const POWER_ON: u16 = 0x8988;
const PERIOD: u32 = 32_767;
/// Register steps between consecutive seeds, so that they start far apart in the register's cycle.
/// This number shares the factor 7 with `PERIOD`, so seeds reach only a seventh of the register's
/// values. It cannot change, because replays store seeds.
const SEED_STRIDE: u32 = 20_251;

/// The console's order of pieces, each with the id of its spawn orientation.
pub(crate) const PICKS: [(Kind, u8); 7] = [
    (Kind::T, 2),
    (Kind::J, 7),
    (Kind::Z, 8),
    (Kind::O, 10),
    (Kind::S, 11),
    (Kind::L, 14),
    (Kind::I, 18),
];

/// The randomizer of NES Tetris. Its shift register steps on every frame, so the sequence depends
/// on how long the player takes over each piece, as well as on the seed.
///
/// ```
/// use tetris_core::{Kind, PieceFactory, factory::Nes};
///
/// let mut console = Nes::from_register(0x8988);
/// assert_eq!(console.next_piece(), Some(Kind::Z));
/// console.elapse(60);
/// assert_eq!(console.next_piece(), Some(Kind::S));
/// ```
#[derive(Clone, Debug)]
pub struct Nes {
    pub(crate) register: u16,
    /// Steps not yet applied to `register`. They are applied lazily, when the register is read.
    pub(crate) pending_steps: u16,
    pub(crate) counter: u8,
    pub(crate) previous_id: u8,
    /// Set until a new game's first pick. The first two picks happen on the same frame, and the
    /// register steps once between them.
    pub(crate) new_game: bool,
}

impl Nes {
    /// Creates the randomizer for a new game. Seed 0 is the console's state at power-on.
    ///
    /// Seeds reach 4,681 of the register's 32,767 values, and seeds that are 4,681 apart give the
    /// same game. Use [`starting_at`](Self::starting_at) to start from any value.
    pub const fn new(seed: u64) -> Self {
        let pending_steps = ((seed % PERIOD as u64) as u32 * SEED_STRIDE % PERIOD) as u16;
        Self { pending_steps, ..Self::starting_at(POWER_ON) }
    }

    /// Creates the randomizer for a new game from a register value, such as one read from an
    /// emulator.
    ///
    /// ```
    /// use tetris_core::{Engine, Game, Kind, Rules, factory::Nes};
    ///
    /// let game = Engine::builder(Rules::nes()).factory(Nes::starting_at(0x8988)).build()?;
    /// assert_eq!(game.view().piece().unwrap().kind(), Kind::Z);
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    pub const fn starting_at(register: u16) -> Self {
        Self { new_game: true, ..Self::from_register(register) }
    }

    /// Creates the console's piece picker with this register value. Unlike
    /// [`starting_at`](Self::starting_at), it does not add the step that a new game takes between
    /// its first two picks.
    pub const fn from_register(register: u16) -> Self {
        Self { register, pending_steps: 0, counter: 0, previous_id: 0, new_game: false }
    }

    /// The current value of the shift register.
    pub fn register(&self) -> u16 {
        stepped(self.register, self.pending_steps)
    }

    /// The state, however many of the register's steps are still pending.
    pub(crate) fn state(&self) -> (u16, u8, u8, bool) {
        (self.register(), self.counter, self.previous_id, self.new_game)
    }
}

impl PartialEq for Nes {
    fn eq(&self, other: &Self) -> bool {
        self.state() == other.state()
    }
}

impl Eq for Nes {}

impl Hash for Nes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.state().hash(state);
    }
}

fn stepped(mut register: u16, mut steps: u16) -> u16 {
    while steps > 0 {
        // The taps are bits 1 and 9, so seven steps pass before a new bit reaches either.
        let batch = steps.min(7);
        register = register >> batch | (register >> 1 ^ register >> 9) << (16 - batch);
        steps -= batch;
    }
    register
}

impl PieceFactory for Nes {
    fn next_piece(&mut self) -> Option<Kind> {
        self.register = self.register();
        self.pending_steps = core::mem::take(&mut self.new_game).into();
        self.counter = self.counter.wrapping_add(1);

        let index = ((self.register >> 8) as u8).wrapping_add(self.counter) % 8;
        let (kind, id) = match PICKS.get(usize::from(index)) {
            Some(&pick) if pick.1 != self.previous_id => pick,
            _ => {
                self.register = stepped(self.register, 1);
                PICKS[usize::from(((self.register >> 8) as u8 % 8 + self.previous_id) % 7)]
            }
        };
        self.previous_id = id;
        Some(kind)
    }

    fn elapse(&mut self, ticks: u32) {
        self.pending_steps = ((u32::from(self.pending_steps) + ticks % PERIOD) % PERIOD) as u16;
    }

    fn reseed(&mut self, seed: u64) {
        // The upper 15 bits decide the future, and every value of them but 0 is in the cycle.
        let state = 1 + Bits::reseeded(seed).seed % u64::from(PERIOD);
        (self.register, self.pending_steps) = ((state as u16) << 1, 0);
    }
}
