//! Fuzzes what a study reads: kick files, saves, set-ups and many boards. Each must be refused cleanly,
//! or be fit to use.

#![no_main]

use tetris_core::{Kind, Rules};
use tetris_formats::{KickFile, Outline, PastedBoard, Saves, Sketch, text};
use tetris_search::{Goal, MoveGenerator, Plan, Study};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, rules) = (text::decode(bytes.to_vec()), Rules::guideline());
    if let Ok(kicks) = KickFile::parse(&text).map_err(fuzz::check_message) {
        MoveGenerator::new(&kicks.applied_to(rules.clone()))
            .expect("a kick file gives valid rules");
    }
    if let Ok(saves) = Saves::parse(&text).map_err(fuzz::check_message) {
        saves.accepts(None, &[Kind::T], &[Some(Kind::T), None]);
    }
    _ = PastedBoard::read_each(&text, None, &rules).map_err(fuzz::check_message);
    for board in Sketch::read_boards(&text, Some(1), &rules)
        .map_err(fuzz::check_message)
        .into_iter()
        .flatten()
    {
        _ = Sketch::of(&board.stack, None, None).map_err(fuzz::check_message);
    }
    for outline in
        Outline::read_each(&text, &rules).map_err(fuzz::check_message).into_iter().flatten().take(3)
    {
        let Ok(plan) = Plan::of(&outline.stack, &outline.moves).map_err(fuzz::check_message) else {
            continue;
        };
        assert_eq!(plan.mirrored().mirrored(), plan);
        let search =
            Study::new(&rules).cover(&[plan], Goal::Build, &[vec![(Kind::ALL.to_vec(), 4)]]);
        _ = search
            .expect("the rules and the pattern are valid")
            .run(1, |_| std::ops::ControlFlow::Continue(()))
            .map_err(fuzz::check_message);
    }
});
