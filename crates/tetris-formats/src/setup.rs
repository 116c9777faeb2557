//! All that must be known before a game starts.

use std::sync::Arc;

use tetris_core::factory::Sequence;
use tetris_core::{Engine, Handling, Kind, PieceFactory, Randomizer, Rules, SetupError, Stack};

use crate::{ParseError, Practice};

/// The rules, handling, pieces and starting board of a game. With its inputs, this is the game.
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
    /// Exactly these pieces, instead of the randomizer's.
    pub queue: Option<Vec<Kind>>,
    /// The cells to start with.
    pub stack: Option<Stack>,
}

impl Setup {
    /// An empty board, the rules' own randomizer and the default handling.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self { rules, handling: Handling::default(), seed, queue: None, stack: None }
    }

    /// Starts the game, with undo if the rules allow it.
    pub fn start(&self) -> Result<Practice<Engine<Dealer>>, SetupError> {
        self.start_with(Dealer(match &self.queue {
            Some(queue) => Source::Queue(Sequence::new(queue[..].into())),
            None => Source::Seed(Randomizer::new(self.rules.randomizer, self.seed)),
        }))
    }

    pub(crate) fn start_with<F: PieceFactory + Clone>(
        &self,
        factory: F,
    ) -> Result<Practice<Engine<F>>, SetupError> {
        let mut builder =
            Engine::builder(self.rules.clone()).handling(self.handling).seed(self.seed);
        if let Some(stack) = &self.stack {
            builder = builder.stack(stack);
        }
        builder.factory(factory).build().map(Practice::new)
    }
}

/// Deals the pieces of a [`Setup`]: its queue if it has one, else those of its seed.
#[derive(Clone, Debug)]
pub struct Dealer(Source);

#[derive(Clone, Debug)]
enum Source {
    Seed(Randomizer),
    Queue(Sequence<Arc<[Kind]>>),
}

impl PieceFactory for Dealer {
    #[inline]
    fn next_piece(&mut self) -> Option<Kind> {
        match &mut self.0 {
            Source::Seed(factory) => factory.next_piece(),
            Source::Queue(factory) => factory.next_piece(),
        }
    }

    #[inline]
    fn elapse(&mut self, ticks: u32) {
        if let Source::Seed(factory) = &mut self.0 {
            factory.elapse(ticks);
        }
    }
}

/// Reads one piece letter or more, in either case. White space and commas are skipped.
pub fn parse_queue(text: &str) -> Result<Vec<Kind>, ParseError> {
    let letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
    let not_a_piece =
        |letter| ParseError::new(format!("`{letter}` is not a piece; use I, J, L, O, S, T or Z"));
    let queue: Vec<Kind> = letters
        .map(|letter| Kind::from_letter(letter).ok_or_else(|| not_a_piece(letter)))
        .collect::<Result<_, _>>()?;
    if queue.is_empty() {
        return Err(ParseError::new("the queue has no pieces; use I, J, L, O, S, T or Z"));
    }
    Ok(queue)
}
