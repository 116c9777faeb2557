//! Everything needed to start a game.

use tetris_core::{
    Builder, Engine, Full, Handling, Kind, Kinds, PieceFactory, Rules, SetupError, Stack,
};

use crate::piece_log::PieceLog;
use crate::{Dealer, FormatError, Practice};

/// The game that a [`Setup`] starts.
pub type LiveGame = Practice<Engine<Dealer>>;

/// The rules, handling, pieces and starting board of a game. A set-up and a list of inputs
/// determine the whole game.
///
/// ```
/// use tetris_core::{Game, Kind, Rules};
/// use tetris_formats::{Setup, parse_queue};
///
/// let mut setup = Setup::new(Rules::guideline(), 0);
/// setup.queue = Some(parse_queue("TI")?);
/// assert_eq!(setup.start()?.view().piece().unwrap().kind(), Kind::T);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The complete rules, with any mode applied.
    pub rules: Rules,
    /// The player's handling.
    pub handling: Handling,
    /// Seeds the rules' randomizer, and the garbage of a dig.
    pub seed: u64,
    /// A fixed queue of pieces to deal instead of the randomizer's.
    pub queue: Option<Vec<Kind>>,
    /// Whether the randomizer takes over when the queue ends. It starts fresh from the seed.
    pub then_random: bool,
    /// The cells to start with.
    pub stack: Option<Stack>,
    /// The piece that starts in hold. The rules must have hold.
    pub held: Option<Kind>,
    /// The log of a custom factory. If present, it is used instead of `queue`.
    pub(crate) piece_log: Option<PieceLog>,
    /// Whether the game began in a release whose undo did not stop at a hold.
    pub(crate) undo_skips_holds: bool,
}

impl Setup {
    /// Creates a set-up with an empty board, the rules' own randomizer and the default handling.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self {
            rules,
            handling: Handling::default(),
            seed,
            queue: None,
            then_random: false,
            stack: None,
            held: None,
            piece_log: None,
            undo_skips_holds: false,
        }
    }

    /// Deals from your own factory, after any pieces that the set-up already has.
    ///
    /// Every piece dealt is logged, so a replay plays back without the factory, and undo deals the
    /// same pieces again.
    ///
    /// Clones of the set-up, and of its game, share the factory and are all dealt the same pieces.
    /// If the pieces depend on time, the first game to need a piece decides it for all of them.
    ///
    /// ```
    /// use tetris_core::{Game, Kind, Rules, factory::Sequence};
    /// use tetris_formats::Setup;
    ///
    /// let setup = Setup::new(Rules::guideline(), 0).with_factory(Sequence::new([Kind::S; 9]));
    /// assert!(setup.start()?.view().previews().all(|kind| kind == Kind::S));
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    #[must_use]
    pub fn with_factory(mut self, factory: impl PieceFactory + Send + 'static) -> Self {
        let dealt = self.dealt().unwrap_or_default();
        self.piece_log = Some(PieceLog::new(dealt, Some(Box::new(factory))));
        (self.queue, self.then_random) = (None, false);
        self
    }

    /// Whether the pieces come from a queue or a custom factory, and not just from the seed.
    pub fn has_own_pieces(&self) -> bool {
        self.piece_log.is_some() || self.queue.is_some()
    }

    /// The pieces of the custom factory's log or of the queue. `None` if the seed gives the pieces.
    pub(crate) fn dealt(&self) -> Option<Vec<Option<Kind>>> {
        let queued = || self.queue.as_ref().map(|queue| queue.iter().copied().map(Some).collect());
        self.piece_log.as_ref().map(PieceLog::dealt).or_else(queued)
    }

    /// Starts the game, with undo if the rules allow it.
    pub fn start(&self) -> Result<LiveGame, SetupError> {
        self.engine().map(|engine| Practice::with_undo(engine, self.undo_skips_holds))
    }

    /// Starts just the engine, without undo, for a [`Game`](tetris_core::Game) of your own to wrap.
    pub fn engine(&self) -> Result<Engine<Dealer>, SetupError> {
        self.builder().build()
    }

    /// The builder of that engine, to add [hooks](Builder::hooks) or choose a capacity. A replay does
    /// not record any other option that you change.
    pub fn builder(&self) -> Builder<'_, Dealer, Full, Rules> {
        let mut builder =
            Engine::builder(self.rules.clone()).handling(self.handling).seed(self.seed);
        if let Some(stack) = &self.stack {
            builder = builder.stack(stack);
        }
        if let Some(kind) = self.held {
            builder = builder.held(kind);
        }
        builder.factory(Dealer::of(self))
    }
}

/// Parses one or more letters of tetrominoes, in upper or lower case. White space and commas are skipped.
///
/// ```
/// use tetris_core::Kind;
///
/// assert_eq!(tetris_formats::parse_queue("t, i"), Ok(vec![Kind::T, Kind::I]));
/// ```
pub fn parse_queue(text: &str) -> Result<Vec<Kind>, FormatError> {
    parse_queue_of(text, Kinds::TETROMINOES)
}

/// Like [`parse_queue`], with the letters of these kinds, such as [`Rules::kinds`].
pub fn parse_queue_of(text: &str, kinds: Kinds) -> Result<Vec<Kind>, FormatError> {
    let letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
    let refuse = |cause: &str| FormatError::new(format!("{cause}; use {}", letters_of(kinds)));
    let kind = |letter| {
        kinds.by_letter(letter).ok_or_else(|| refuse(&format!("`{letter}` is not a piece")))
    };
    let queue: Vec<Kind> = letters.map(kind).collect::<Result<_, _>>()?;
    if queue.is_empty() { Err(refuse("the queue has no pieces")) } else { Ok(queue) }
}

/// The letters as a choice, such as "I, J or L".
pub(crate) fn letters_of(kinds: Kinds) -> String {
    let mut letters = Vec::from_iter(kinds.map(|kind| kind.to_string()));
    let last = letters.pop().unwrap_or_default();
    if letters.is_empty() { last } else { format!("{} or {last}", letters.join(", ")) }
}
