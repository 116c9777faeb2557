//! Tunes the modern bot's evaluation, one style of play at a time.

use tetris_bot::tuning::Style;
use tetris_bot::{Budget, Ending, Modern, Position, play_round};
use tetris_core::duel::{Duel, Verdict};
use tetris_core::rules::{Goal, LevelSystem, RandomizerKind};
use tetris_core::{Engine, Game, Mode, Outcome, Rules};

use crate::Run;
use crate::evolution::{Evolution, Table, moved};
use crate::guesses::MODERN;

const EVOLUTION: Evolution = Evolution { generations: 40, population: 24, spread: 0.25 };

/// What losing a duel costs, in rows of attack. A win is worth as much.
const LOSS_PENALTY: f64 = 25.0;

pub fn train(run: &Run, style: Style) -> Table {
    // The nodes for each move, and the pieces that each candidate plays.
    let (nodes, pieces) = match style {
        Style::Attack | Style::Surge => (2500, 500),
        // From this many nodes the bot takes perfect clears, which change what a low stack is worth.
        Style::Points => (5000, 600),
        Style::Dig => (3000, 1000),
        Style::Tetrises | Style::Lines => (500, 3000),
    };
    let tuned: Vec<usize> =
        (0..MODERN.len()).filter(|&row| is_tuned(style, MODERN[row].0)).collect();
    let weights = |point: &[f64]| {
        let mut weights = MODERN.map(|(_, by_style)| by_style[style as usize]);
        for (&row, &steps) in tuned.iter().zip(point) {
            let least_step = if MODERN[row].0.starts_with("gaps") { 12.0 } else { 30.0 };
            weights[row] = moved(weights[row], steps, least_step);
        }
        weights
    };
    let start = vec![0.0; tuned.len()];
    let bot = |point: &[f64]| Modern::new(Budget::Nodes(nodes)).with_weights(weights(point));
    let found = EVOLUTION.maximise(run, start.clone(), |point, seed| {
        fitness(style, [bot(point), bot(&start)], seed, pieces) / f64::from(pieces)
    });
    MODERN
        .iter()
        .zip(weights(&found))
        .map(|(&(name, _), weight)| (name, weight.to_string()))
        .collect()
}

/// Whether a weight is tuned for this style. The `attack` weight stays fixed, because the others
/// are measured against it. So do the weights of things that the style never meets or does not care
/// about.
fn is_tuned(style: Style, name: &str) -> bool {
    let is_any = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let is_about_spins = name.ends_with("_t")
        || is_any(&["slot", "t_in_hold", "spin", "mini", "back_to_back", "combo"]);
    match style {
        _ if name == "attack" => false,
        _ if is_any(&["charge", "surge", "other_spin"]) => style == Style::Surge,
        Style::Attack | Style::Surge => name != "garbage_left",
        Style::Points => !is_any(&["garbage"]),
        Style::Tetrises => !is_about_spins && !is_any(&["garbage", "hold", "perfect"]),
        Style::Lines => {
            !is_about_spins && !is_any(&["garbage", "hold", "perfect", "burnt", "tetris"])
        }
        Style::Dig => !is_about_spins && !is_any(&["perfect"]),
    }
}

/// How well the first bot does over `pieces` pieces. The second bot has the first guesses, and is
/// the opponent in duels.
fn fitness(style: Style, bots: [Modern; 2], seed: u64, pieces: u32) -> f64 {
    let mut rules = Rules::guideline().in_mode(Mode::Practice);
    (rules.levels.system, rules.levels.start) = (LevelSystem::None, 0);
    let alone = |rules: &Rules, loss: f64, earned: &dyn Fn(&Outcome) -> f64| {
        alone(&bots[0], rules, (seed, pieces), loss, earned)
    };
    match style {
        Style::Attack => in_duels(bots, &rules, seed, pieces),
        Style::Surge => in_duels(bots, &Rules::league().in_mode(Mode::Practice), seed, pieces),
        Style::Points => alone(&rules, 10_000.0, &|lock| lock.points.into()),
        Style::Tetrises => {
            // Use guideline shapes and kicks instead of the NES's, because they have the fastest
            // move generator.
            rules = without_spins_or_hold(rules, 1);
            rules.height = 17;
            alone(&rules, 20_000.0, &|lock| {
                [0.0, 40.0, 100.0, 300.0, 1200.0][usize::from(lock.lines)]
            })
        }
        Style::Lines => {
            rules = without_spins_or_hold(rules, 0);
            rules.height = 5;
            alone(&rules, 1.0, &|_| 0.0)
        }
        Style::Dig => {
            rules.goal = Goal::Cheese(u32::MAX);
            alone(&rules, 10.0, &|lock| f64::from((lock.row_mask & 0x3ff).count_ones()))
        }
    }
}

fn without_spins_or_hold(mut rules: Rules, previews: u8) -> Rules {
    (rules.spins, rules.hold) = (tetris_core::rotation::Spins::None, false);
    (rules.randomizer, rules.previews) = (RandomizerKind::Uniform, previews);
    rules
}

fn new_game(rules: &Rules, seed: u64) -> Engine {
    Engine::new(rules.clone(), seed).expect("the trainer's rules are valid")
}

/// Plays solo games. Returns the sum of `earned` over all locks, minus `loss` for each top-out.
fn alone(
    bot: &Modern,
    rules: &Rules,
    (seed, pieces): (u64, u32),
    loss: f64,
    earned: &dyn Fn(&Outcome) -> f64,
) -> f64 {
    let (mut game, mut total) = (new_game(rules, seed), 0.0);
    for piece in 0..pieces {
        let best = bot.rank(&Position::of(&game.view())).first().copied();
        match best.and_then(|placement| game.place(placement).ok()) {
            Some(lock) => total += earned(&lock),
            None => (game, total) = (new_game(rules, seed + 1 + u64::from(piece)), total - loss),
        }
    }
    total
}

/// Plays duels. Returns the first bot's lead in attack, plus `LOSS_PENALTY` for each duel that
/// it wins and minus `LOSS_PENALTY` for each other duel that ends.
fn in_duels([mut bot, mut champion]: [Modern; 2], rules: &Rules, seed: u64, pieces: u32) -> f64 {
    let new_duel = |seed| Duel::new([new_game(rules, seed + 1), new_game(rules, seed + 2)], seed);
    let lead = |duel: &Duel<Engine>| {
        let [own, other] = duel.games().each_ref().map(|game| f64::from(game.view().attack()));
        own - other
    };
    let (mut duel, mut rows) = (new_duel(seed), 0.0);
    for piece in 0..pieces {
        if let Some(Ending { verdict, .. }) = play_round(&mut duel, [&mut bot, &mut champion]) {
            rows += lead(&duel)
                + if verdict == Verdict::Winner(0) { LOSS_PENALTY } else { -LOSS_PENALTY };
            duel = new_duel(seed + 3 * u64::from(piece));
        }
    }
    rows + lead(&duel)
}
