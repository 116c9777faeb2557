//! The finesse drill: drop a piece on its outline in the fewest presses. After a miss, the drill
//! shows the best keys and the player tries again.

use std::time::Duration;

use tetris_core::{Button, Event, Game, Handling, Input, Kind, Rules, Spin};
use tetris_formats::Setup;
use tetris_search::{Key, MoveGenerator};

use super::{Briefing, DrillGame, Exercise, Try, same_cells};
use crate::input::Action;
use crate::launch::fresh_seed;
use crate::play::routes::{finesse_keys, in_words};
use crate::present::Advice;

const ACTIONS: &[(Action, &str)] = &[(Action::Hint, "show keys"), (Action::Restart, "skip")];

#[derive(Debug)]
pub(crate) struct Finesse {
    setup: Setup,
    game: DrillGame,
    target: Advice,
    best_keys: Vec<Key>,
    presses: usize,
    /// The direction of the last taps, and how many there have been in a row.
    run_of_taps: Option<(Button, usize)>,
    /// Only the first try at a target counts.
    is_first_try: bool,
    streak: u32,
    note: String,
}

impl Finesse {
    pub const NAME: &'static str = "finesse";

    /// The rules must be valid ones for practice, with the seven tetrominoes.
    pub fn new(mut rules: Rules, handling: Handling) -> Self {
        (rules.hold, rules.previews) = (false, 0);
        let mut setup = Setup::new(rules, 0);
        setup.handling = handling;
        let (game, target) = (
            setup.engine().expect("the rules are valid"),
            Advice::new("target", setup.rules.spawn_piece(Kind::I)),
        );
        let note = "Drop the piece on its outline, with the fewest keys.".to_owned();
        let mut drill = Self {
            setup,
            game,
            target,
            best_keys: Vec::new(),
            presses: 0,
            run_of_taps: None,
            is_first_try: true,
            streak: 0,
            note,
        };
        drill.choose_target();
        drill
    }

    fn choose_target(&mut self) {
        let (number, kinds) = (fresh_seed() as usize, Kind::ALL.len());
        self.restart_piece(Kind::ALL[number % kinds]);
        let generator = MoveGenerator::new(&self.setup.rules).expect("the rules are valid");
        let (board, rules) = (self.game.board(), generator.rules());
        let moves = generator.moves(board, Kind::ALL[number % kinds]).into_iter();
        let drops = moves.filter(|each| each.spin == Spin::None).map(|each| rules.piece(each));
        let mut places = Vec::from_iter(drops);
        let first = number / kinds % places.len();
        places.rotate_left(first);
        let way = |place| Some((finesse_keys(&generator, board, place)?, place));
        let (keys, place) =
            places.into_iter().find_map(way).expect("a piece can drop where it spawns");
        (self.target, self.best_keys, self.is_first_try) =
            (Advice::new("target", place), keys, true);
    }

    fn restart_piece(&mut self, kind: Kind) {
        self.setup.queue = Some(vec![kind]);
        self.game = self.setup.engine().expect("the rules are valid");
        (self.presses, self.run_of_taps) = (0, None);
    }

    /// Reveals the best keys. If this was the first try at the target, returns it as a failure.
    fn show_keys(&mut self) -> Option<Try> {
        self.target.words = in_words(&self.best_keys);
        self.streak = 0;
        std::mem::take(&mut self.is_first_try).then_some(Try::Miss)
    }

    /// Adds a run of taps to the press count. A terminal that reports no releases sends a held key
    /// as repeated taps, so a run that ends at a wall counts as one press.
    fn end_run_of_taps(&mut self) {
        let (Some((button, taps)), Some(piece)) =
            (self.run_of_taps.take(), self.game.view().piece())
        else {
            return;
        };
        let is_at_wall =
            !self.game.board().fits(piece.moved(if button == Button::Left { -1 } else { 1 }, 0));
        self.presses += if is_at_wall { 1 } else { taps };
    }
}

impl Exercise for Finesse {
    fn game(&self) -> &DrillGame {
        &self.game
    }

    fn game_mut(&mut self) -> &mut DrillGame {
        &mut self.game
    }

    fn briefing(&self) -> Briefing<'_> {
        let figures = vec![("Streak", self.streak.to_string())];
        Briefing {
            title: "finesse drill",
            figures,
            advice: Some(&self.target),
            note: &self.note,
            name: Some(Self::NAME),
            actions: ACTIONS,
        }
    }

    fn note_input(&mut self, input: Input) {
        match (input, &mut self.run_of_taps) {
            (Input::Tap(button), Some((same, taps))) if button == *same => return *taps += 1,
            _ => self.end_run_of_taps(),
        }
        let (Input::Tap(button) | Input::Press(button) | Input::Slide(button)) = input else {
            return;
        };
        match button {
            Button::Left | Button::Right if input == Input::Tap(button) => {
                self.run_of_taps = Some((button, 1))
            }
            Button::Left | Button::Right | Button::Clockwise | Button::Anticlockwise => {
                self.presses += 1
            }
            Button::HalfTurn if self.setup.rules.rotation.half_turn => self.presses += 2,
            _ => {}
        }
    }

    fn note_event(&mut self, event: Event, _: Duration) -> Option<Try> {
        let Event::Locked(lock) = event else { return None };
        let (presses, fewest) = (self.presses, self.best_keys.len());
        if same_cells(lock.piece, self.target.best) && presses <= fewest {
            let counted = self.is_first_try.then_some(Try::Success);
            (self.streak, self.note) = (self.streak + u32::from(self.is_first_try), String::new());
            self.choose_target();
            return counted;
        }
        self.note = match same_cells(lock.piece, self.target.best) {
            true => format!("That took {presses} keys, and {fewest} will do. Try again."),
            false => "That is not the outline. Try again.".to_owned(),
        };
        self.restart_piece(lock.piece.kind());
        self.show_keys()
    }

    fn act(&mut self, action: Action) -> Option<Try> {
        match action {
            Action::Hint => return self.show_keys(),
            Action::Restart => {
                self.note.clear();
                self.choose_target();
            }
            _ => {}
        }
        None
    }
}
