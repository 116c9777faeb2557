//! Plays one single-player game with a bot.

use tetris_bot::{Bot, Classic, Forfeit, Position, RealTimeBot, Run, placing};
use tetris_core::{Button, Event, Game, Grade, Input, Rules, SetupError, Status};
use tetris_formats::{Recorder, Setup};

#[derive(Clone, Default)]
pub struct Played {
    pub pieces: u64,
    pub lines: u64,
    pub score: u64,
    pub attack: u64,
    /// The attack without the bonuses for combos and perfect clears.
    pub base_attack: u64,
    pub perfect_clears: u64,
    pub grade: Option<Grade>,
    pub has_won: bool,
    pub topped_out: bool,
    /// Whether the limit on pieces stopped a game that could have gone on.
    pub is_cut_short: bool,
    pub forfeit: Option<Forfeit>,
}

impl From<Run> for Played {
    fn from(Run { pieces, lines, attack, topped_out, .. }: Run) -> Self {
        Self {
            pieces,
            lines,
            attack,
            base_attack: attack,
            topped_out,
            is_cut_short: !topped_out,
            ..Self::default()
        }
    }
}

impl Played {
    fn count(&mut self, rules: &Rules, event: Event) {
        let Event::Locked(mut lock) = event else { return };
        self.pieces += 1;
        self.lines += u64::from(lock.lines);
        self.attack += u64::from(lock.attack);
        self.perfect_clears += u64::from(lock.perfect_clear);
        (lock.combo, lock.perfect_clear) = (0, false);
        self.base_attack += u64::from(rules.attack_for(&lock, 0));
    }

    fn ended(self, game: &dyn Game) -> Self {
        let (status, score) = (game.view().status(), game.view().score());
        let topped_out = !matches!(status, Status::Playing | Status::Won | Status::OutOfPieces);
        Self {
            score,
            grade: game.view().grade(),
            has_won: status == Status::Won,
            topped_out,
            is_cut_short: status == Status::Playing && self.forfeit.is_none(),
            ..self
        }
    }
}

/// Plays the classic benchmark, which runs without an engine for speed. If there is a `recorder`,
/// each piece is also placed in its game.
pub fn benchmark(
    bot: &Classic,
    Setup { rules, seed, .. }: &Setup,
    max_pieces: u64,
    mut recorder: Option<&mut Recorder>,
) -> Result<Played, SetupError> {
    let pace = placing::ticks_per_piece(rules);
    let run = bot.run_reporting(rules.width, rules.height, *seed, max_pieces, &mut |piece| {
        if let Some(game) = recorder.as_mut().filter(|game| !game.is_full()) {
            game.wait_for_piece();
            game.wait(pace);
            game.input(Input::Place(piece.into()), &mut |_| {});
        }
    })?;
    Ok(run.into())
}

/// Plays a game by placing pieces directly. The rules must have no gravity, and must allow hard
/// drop. `step` is called once for each piece.
pub fn by_placements(
    bot: &mut dyn Bot,
    game: &mut dyn Game,
    max_pieces: u64,
    step: &dyn Fn(),
) -> Played {
    let (rules, mut played) = (game.view().rules().clone(), Played::default());
    let pace = placing::ticks_per_piece(&rules);
    for _ in 0..max_pieces {
        game.wait_for_piece();
        game.wait(pace);
        if game.is_over() {
            break;
        }
        let position = Position::of(&game.view());
        let placement = match bot.choose(&position) {
            Ok(moves) => moves.iter().find_map(|&placement| position.find_legal(placement)),
            Err(forfeit) => {
                played.forfeit = Some(forfeit);
                break;
            }
        };
        let input = placement.map_or(Input::Tap(Button::HardDrop), Input::Place);
        game.input(input, &mut |event| played.count(&rules, event));
        step();
    }
    played.ended(game)
}

/// Plays a game in real time, by pressing buttons. `step` is called once for each piece.
pub fn by_presses(
    mut bot: RealTimeBot,
    game: &mut dyn Game,
    max_pieces: u64,
    step: &dyn Fn(),
) -> Played {
    let (rules, mut played) = (game.view().rules().clone(), Played::default());
    while played.pieces < max_pieces {
        let before = played.pieces;
        let Some(ticks) = bot.act(game, &mut |event| played.count(&rules, event)) else { break };
        if played.pieces < max_pieces {
            game.advance(ticks, &mut |event| played.count(&rules, event));
        }
        (before..played.pieces).for_each(|_| step());
    }
    played.ended(game)
}
