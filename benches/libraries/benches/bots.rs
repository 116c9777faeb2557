//! How fast the bots think, and the most memory that a search takes. `tetris sim` and
//! `tetris match` measure how well they play.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use tetris_bot::{Aim, Budget, Classic, Modern, Policy, Position, RealTimeBot};
use tetris_core::Orientation::{North, West};
use tetris_core::rotation::ARS;
use tetris_core::rules::Tables;
use tetris_core::{Engine, Game, Garbage, Input, Kind, Rules, Turn};
use tetris_search::{InputSpeed, RouteStart, TimedGenerator};

fn after_twenty_pieces(width: u8) -> Position {
    let mut rules = Rules::guideline();
    rules.width = width;
    let mut game = Engine::new(rules, 1).unwrap();
    for _ in 0..20 {
        game.place(Modern::new(Budget::Nodes(5000)).rank(&Position::of(&game.view()))[0]).unwrap();
    }
    // Queue some garbage, so that the bot runs its search instead of taking an available perfect
    // clear.
    game.input(Input::Garbage(Garbage::new(1, 0)), &mut |_| {});
    Position::of(&game.view())
}

/// Plays one game and prints the bot's thinking times, ignoring calls too short to have searched.
/// Returns the game at piece 50, or at its start if it never got that far.
fn time_the_bot(name: &str, generator: &TimedGenerator, reaction: u32) -> Engine {
    let mut game = Engine::new(generator.rules().clone(), 1).unwrap();
    let bot = Modern::new(Budget::Nodes(50_000));
    let (mut bot, mut times) =
        (RealTimeBot::new(bot, generator.clone()).with_reaction(reaction), Vec::new());
    let (max_pieces, mut midway) = (tetris_benches::sized(1000, 3), game.clone());
    while game.view().pieces() < max_pieces {
        let began = Instant::now();
        let Some(ticks) = bot.act(&mut game, &mut |_| {}) else { break };
        times.extend(Some(began.elapsed()).filter(|time| time.as_micros() >= 20));
        game.wait(ticks);
        if game.view().pieces() == 50 {
            midway = game.clone();
        }
    }
    times.sort();
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "{name}: {} thoughts, with a median of {median:.2?} and {worst:.2?} at worst",
        times.len()
    );
    midway
}

fn under_the_clock(criterion: &mut Criterion) {
    for (name, mut rules, [start_level, level], taps, reaction) in [
        ("nes", Rules::nes(), [18, 18], 12, 21),
        ("tgm", Rules::tgm(), [0, 500], 10, 0),
        ("guideline", Rules::guideline(), [10, 10], 10, 0),
    ] {
        rules.levels.start = start_level;
        let generator =
            TimedGenerator::new(&rules, InputSpeed::tapping(&rules, taps).unwrap()).unwrap();
        let game = time_the_bot(name, &generator, reaction);
        let list =
            |kind| generator.moves(black_box(game.board()), &RouteStart::entering(kind, level));
        criterion.bench_function(
            &format!("timed moves of all seven kinds/{name} at level {level}"),
            |bencher| {
                bencher.iter(|| Kind::ALL.map(list));
            },
        );
    }
}

/// Prints the time to place a piece under other rules and sizes, beside that for `guideline`.
fn under_other_rules() {
    static KICKS: Tables = Tables::builder()
        .kicks(
            &[Kind::J, Kind::L, Kind::T],
            North,
            Turn::Clockwise,
            &[(-1, 0), (1, 0), (0, -1), (-1, -2)],
        )
        .kicks(&[Kind::I], West, Turn::Clockwise, &[(1, 0), (-1, 0), (0, 1)])
        .build();
    static SHAPES: Tables = Tables::builder().shapes(&ARS).build();
    let sized = |width, height| {
        let mut rules = Rules::guideline();
        (rules.width, rules.height) = (width, height);
        rules
    };
    // Playing for attack would use the network on some boards and not on others.
    let bot = Modern::new(Budget::Nodes(20_000)).playing_for(Aim::Score);
    let positions = |rules| {
        let mut game = Engine::new(rules, 1).unwrap();
        let play = |_| {
            let position = Position::of(&game.view());
            game.place(*bot.rank(&position).first()?).ok().map(|_| position)
        };
        Vec::from_iter((0..tetris_benches::sized(100, 2)).map_while(play))
    };
    let mut games = [
        ("guideline", Rules::guideline()),
        ("own kicks", Rules::guideline().with_tables(&KICKS)),
        ("own shapes", Rules::guideline().with_tables(&SHAPES)),
        ("12 by 16", sized(12, 16)),
        ("16 by 20", sized(16, 20)),
        ("pentomino", Rules::pentomino()),
        ("64 by 60", sized(64, 60)),
    ]
    .map(|(name, rules)| (name, positions(rules), Duration::MAX));
    // The games take turns, so that a slow moment of the machine does not fall on one of them.
    for _ in 0..tetris_benches::sized(9, 1) {
        for (_, positions, best) in &mut games {
            let began = Instant::now();
            positions.iter().for_each(|position| _ = black_box(bot.rank(position)));
            *best = (began.elapsed() / positions.len() as u32).min(*best);
        }
    }
    for (name, _, time) in &games {
        println!(
            "{name}: {time:.2?} a piece, {:.2} times as long",
            time.div_duration_f64(games[0].2)
        );
    }
}

fn main() {
    under_other_rules();
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for width in [10, 11] {
        let position = after_twenty_pieces(width);
        let most = allocation_counter::measure(|| {
            _ = Modern::new(Budget::Nodes(tetris_benches::sized(u64::MAX, 1000))).rank(&position)
        });
        println!("With no limit on nodes, {width} wide: {} MB", most.bytes_max / 1_000_000);
    }
    let mut group = criterion.benchmark_group("classic");
    for policy in [Policy::Dt10, Policy::Trained] {
        let run = || Classic::new(policy).run(10, 10, black_box(1), 20_000).unwrap();
        group.throughput(Throughput::Elements(run().pieces));
        group.bench_function(format!("{policy:?}"), |bencher| bencher.iter(run));
    }
    group.finish();
    let (bot, position) = (Modern::new(Budget::Nodes(100_000)), after_twenty_pieces(10));
    criterion
        .bench_function("modern/100,000 nodes", |bencher| bencher.iter(|| bot.rank(&position)));
    under_the_clock(&mut criterion);
    criterion.final_summary();
}
