//! Plays a duel between two bots, one piece each per round.

use tetris_core::duel::{Duel, Verdict};
use tetris_core::{Game, Input, Placement};

use crate::{Bot, Forfeit, Position, placing};

/// How a duel between bots ended, as returned by [`play_round`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Who won.
    pub verdict: Verdict,
    /// Why each seat's bot gave up, if it did.
    pub forfeits: [Option<Forfeit>; 2],
}

/// Plays one round: both bots place a piece at the same moment, and then 400 ms of game time
/// pass. The bots are told about queued garbage only if
/// [both can be](Bot::can_see_queued_garbage).
///
/// Returns the ending if the duel is over. A bot loses if it fails or offers no legal
/// placement. The rules should have no gravity, or else pieces may lock by themselves.
///
/// ```
/// use tetris_bot::{Budget, Classic, Modern, Policy, play_round};
/// use tetris_core::duel::{Duel, Verdict};
/// use tetris_core::{Engine, Mode, Rules};
///
/// let game = Engine::new(Rules::guideline().in_mode(Mode::Practice), 1)?;
/// let mut duel = Duel::new([game.clone(), game], 1);
/// let (mut modern, mut classic) = (Modern::new(Budget::Nodes(5000)), Classic::new(Policy::Dellacherie));
/// let ending = (0..1000).find_map(|_| play_round(&mut duel, [&mut modern, &mut classic]));
/// assert_eq!(ending.unwrap().verdict, Verdict::Winner(0));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
pub fn play_round(duel: &mut Duel<impl Game>, bots: [&mut dyn Bot; 2]) -> Option<Ending> {
    let forfeits = place_for(duel, bots);
    let is_out = |seat: usize| forfeits[seat].is_some() || duel.games()[seat].is_over();
    let verdict = match forfeits.iter().position(Option::is_some) {
        Some(loser) if is_out(1 - loser) => Verdict::Draw,
        Some(loser) => Verdict::Winner(1 - loser),
        None => {
            let ticks = placing::ticks_per_piece(duel.games()[0].view().rules());
            duel.advance(ticks, &mut |_, _| {});
            duel.verdict()?
        }
    };
    Some(Ending { verdict, forfeits })
}

fn place_for(duel: &mut Duel<impl Game>, mut bots: [&mut dyn Bot; 2]) -> [Option<Forfeit>; 2] {
    let shows_garbage = bots.iter().all(|bot| bot.can_see_queued_garbage());
    let positions = duel.games().each_ref().map(|game| {
        let view = game.view();
        let mut position = view.piece().map(|_| Position::of(&view))?;
        position.exchange.garbage_queued *= u32::from(shows_garbage);
        Some(position)
    });
    let mut forfeits = [0, 1].map(|seat| bots[seat].prepare(positions[seat].as_ref()?).err());
    // A bot in another process thinks in the background, so ask it last. The local bot's
    // thinking then overlaps with that time.
    for seat in if bots[0].runs_elsewhere() { [1, 0] } else { [0, 1] } {
        if let (Some(position), None) = (&positions[seat], &forfeits[seat]) {
            match bots[seat].choose(position).and_then(|moves| first_legal(position, &moves)) {
                Ok(placement) => duel.seat(seat).input(Input::Place(placement), &mut |_| {}),
                Err(forfeit) => forfeits[seat] = Some(forfeit),
            }
        }
    }
    forfeits
}

fn first_legal(position: &Position, moves: &[Placement]) -> Result<Placement, Forfeit> {
    let legal = moves.iter().find_map(|&placement| position.find_legal(placement));
    legal.ok_or_else(|| {
        Forfeit::new(if moves.is_empty() { "it has no move" } else { "it made an illegal move" })
    })
}
