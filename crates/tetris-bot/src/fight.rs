//! Bot against bot.

use tetris_core::{Game, Input, Placement};

use crate::{Bot, Duel, Forfeit, Position, Verdict};

/// Plays one round of a duel: each bot places a piece at the same moment, and then 400 ms pass.
///
/// Returns the verdict once there is one. A bot that fails, or offers no legal placement, loses,
/// and its [`Forfeit`] says why. The rules should have no gravity, or pieces may lock unasked.
///
/// ```
/// use tetris_bot::{Budget, Classic, Duel, Modern, Policy, Verdict, fight};
/// use tetris_core::{Engine, Mode, Rules};
///
/// let game = Engine::new(Rules::guideline().in_mode(Mode::Practice), 1)?;
/// let mut duel = Duel::new([game.clone(), game], 1);
/// let (mut modern, mut classic) = (Modern::new(Budget::Nodes(5000)), Classic::new(Policy::Dellacherie));
/// let ending = (0..1000).find_map(|_| fight(&mut duel, [&mut modern, &mut classic]));
/// assert_eq!(ending.unwrap().0, Verdict::Winner(0));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
pub fn fight<G: Game>(
    duel: &mut Duel<G>,
    mut bots: [&mut dyn Bot; 2],
) -> Option<(Verdict, [Option<Forfeit>; 2])> {
    let positions = duel.games().each_ref().map(|game| {
        let view = game.view();
        view.piece().map(|_| Position::of(&view))
    });
    let mut forfeits = [0, 1].map(|seat| bots[seat].prepare(positions[seat].as_ref()?).err());
    // A bot that runs elsewhere waits out its time, so it is asked after any that works here.
    for seat in if bots[0].runs_elsewhere() { [1, 0] } else { [0, 1] } {
        if let (Some(position), None) = (&positions[seat], &forfeits[seat]) {
            match bots[seat].choose(position).and_then(|moves| first_legal(position, &moves)) {
                Ok(placement) => duel.seat(seat).input(Input::Place(placement), &mut |_| {}),
                Err(forfeit) => forfeits[seat] = Some(forfeit),
            }
        }
    }
    let rate = duel.games()[0].view().rules().tick_rate;
    let verdict = match [0, 1].map(|seat| forfeits[seat].is_some() || duel.games()[seat].is_over())
    {
        [true, true] if forfeits != [None, None] => Verdict::Draw,
        _ if let Some(loser) = forfeits.iter().position(Option::is_some) => {
            Verdict::Winner(1 - loser)
        }
        _ => {
            duel.advance(
                rate.ticks_in(std::time::Duration::from_millis(400)) as u32,
                &mut |_, _| {},
            );
            duel.verdict()?
        }
    };
    Some((verdict, forfeits))
}

fn first_legal(position: &Position, moves: &[Placement]) -> Result<Placement, Forfeit> {
    let legal = moves.iter().find_map(|&placement| position.legal(placement));
    legal.ok_or_else(|| {
        Forfeit::new(if moves.is_empty() { "it has no move" } else { "it made an illegal move" })
    })
}
