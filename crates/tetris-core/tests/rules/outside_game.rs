//! A `Game` that has no `Engine` inside it, built from the public API alone.

use tetris_core::{
    Button, Cell, Engine, Event, Game, Input, Kind, Outcome, Piece, PieceFactory, Rules, Stack,
    Status, Tile, View,
};

use crate::support::{GUIDELINE, stack};

/// A game with a single O piece, which spawns after ten ticks. Hard-dropping it wins.
struct OneDrop {
    rules: Rules,
    stack: Stack,
    piece: Piece,
    ticks: u32,
    dropped: bool,
}

impl OneDrop {
    fn new() -> Self {
        let (rules, piece) = (Rules::guideline(), GUIDELINE.spawn_piece(Kind::O));
        Self { stack: stack(&rules, "...X......"), rules, piece, ticks: 0, dropped: false }
    }

    fn landed(&self) -> Piece {
        self.stack.board().dropped(self.piece)
    }
}

impl Game for OneDrop {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        match input {
            Input::Tap(Button::Left) => self.piece = self.piece.moved(-1, 0),
            Input::Press(Button::HardDrop) => {
                let landed = self.landed();
                for (x, y) in landed.cells() {
                    self.stack.set(x, y, Some(Cell::Piece(Kind::O)));
                }
                self.dropped = true;
                emit(Event::Locked(Outcome::new(landed)));
            }
            _ => {}
        }
    }

    fn advance(&mut self, ticks: u32, _: &mut dyn FnMut(Event)) {
        self.ticks += ticks;
    }

    fn view(&self) -> View<'_> {
        let wait = 10u32.checked_sub(self.ticks).filter(|&ticks| ticks > 0);
        let view = View::new(&self.rules, &self.stack).with_ticks(self.ticks.into(), wait);
        if self.dropped {
            view.with_status(Status::Won).with_score(70).with_lines(2).with_level(3).with_pieces(1)
        } else if wait.is_none() {
            view.with_piece(self.piece, self.landed().y())
        } else {
            view
        }
    }
}

#[test]
fn a_game_from_outside_is_played_and_drawn_through_the_trait() {
    let game: &mut dyn Game = &mut OneDrop::new();
    game.wait_for_piece();
    game.tap(Button::Left);
    let view = game.view();
    let tiles = [0, 1, 3, 20].map(|y| view.tile(3, y));
    let (ghost, falling) = (Tile::Ghost(Kind::O), Tile::Falling(Kind::O));
    assert_eq!(tiles, [Tile::Locked(Cell::Garbage), ghost, Tile::Empty, falling]);
    assert_eq!((view.ticks(), game.is_over()), (10, false));

    game.press(Button::HardDrop);
    let view = game.view();
    assert_eq!((view.tile(3, 1), game.is_over()), (Tile::Locked(Cell::Piece(Kind::O)), true));
    assert_eq!((view.score(), view.lines(), view.level(), view.pieces()), (70, 2, 3, 1));
}

#[test]
fn a_new_view_has_no_piece_and_every_figure_at_its_start() {
    let stack = stack(GUIDELINE, "");
    let view = View::new(GUIDELINE, &stack);
    assert_eq!((view.status(), view.piece(), view.ghost()), (Status::Playing, None, None));
    assert_eq!((view.score(), view.lines(), view.level(), view.ticks()), (0, 0, 1, 0));
    assert_eq!((view.held(), view.previews().count(), view.tally()), (None, 0, None));
}

#[test]
fn a_view_takes_a_hold_and_keeps_the_first_eight_previews() {
    let stack = stack(GUIDELINE, "");
    let endless = Kind::ALL.into_iter().cycle();
    let view = View::new(GUIDELINE, &stack).with_previews(endless).with_hold(Some(Kind::S), true);
    assert_eq!(String::from_iter(view.previews().map(Kind::letter)), "IJLOSTZI");
    assert_eq!((view.held(), view.can_hold()), (Some(Kind::S), true));
}

#[test]
fn a_view_takes_attack_garbage_and_clearing_rows() {
    let stack = stack(GUIDELINE, "T.........");
    let view = View::new(GUIDELINE, &stack).with_attack(4).with_garbage(3, 9).with_clearing(0b1);
    assert_eq!((view.attack(), view.garbage_queued(), view.garbage_ready()), (4, 3, 3));
    assert_eq!(
        [0, 1].map(|y| view.tile(0, y)),
        [Tile::Clearing, Tile::Locked(Cell::Piece(Kind::T))]
    );
}

#[test]
fn a_factory_from_outside_is_fed_during_play() {
    struct Fed(Option<Kind>);
    impl PieceFactory for Fed {
        fn next_piece(&mut self) -> Option<Kind> {
            self.0.take()
        }
    }
    let mut game = Engine::builder(GUIDELINE).factory(Fed(Some(Kind::T))).build().unwrap();
    game.factory_mut().0 = Some(Kind::S);
    game.tap(Button::HardDrop);
    assert_eq!(game.view().piece().map(Piece::kind), Some(Kind::S));
}
