//! Script words, their errors and their limit.

use tetris_core::{Button, Garbage, Input, Rules};
use tetris_formats::Script;
use tetris_formats::Step;

fn steps(text: &str, rules: &Rules) -> Result<Vec<Step>, String> {
    Script::parse(text, rules)
        .map(|script| script.steps().collect())
        .map_err(|error| error.to_string())
}

#[test]
fn words_are_read_in_any_case_between_spaces_commas_and_comments() {
    let text = "\u{feff}LEFT,+Flip\t250 # hard\r\n-flip\rGarbage:3:7 undo";
    let expected = vec![
        Step::Input(Input::Tap(Button::Left)),
        Step::Input(Input::Press(Button::HalfTurn)),
        Step::Wait(250),
        Step::Input(Input::Release(Button::HalfTurn)),
        Step::Input(Input::Garbage(Garbage::new(3, 7))),
        Step::Input(Input::Undo),
    ];
    assert_eq!(steps(text, &Rules::guideline()), Ok(expected));
}

#[test]
fn a_bad_word_is_named_with_its_line() {
    for word in
        ["jump", "+", "-5", "1.5", "+undo", "garbage", "garbage:1", "garbage:1:10", "garbage:-1:0"]
    {
        let error = steps(&format!("left\n\nhard {word}"), &Rules::guideline()).unwrap_err();
        assert!(error.starts_with(&format!("line 3: `{word}`")), "{error}");
    }
}

#[test]
fn a_script_lasts_a_week_at_most_at_any_tick_rate() {
    let mut fastest = Rules::guideline();
    fastest.tick_rate.ticks = 10_000;
    for (rules, week) in [(Rules::tgm(), 36_288_000u64), (fastest, 6_048_000_000)] {
        let waits = steps(&week.to_string(), &rules).unwrap().into_iter();
        let total: u64 =
            waits.map(|step| if let Step::Wait(ticks) = step { ticks.into() } else { 0 }).sum();
        assert_eq!(total, week);
        assert!(steps(&format!("{week} 1"), &rules).unwrap_err().contains("one week"));
    }
    assert!(steps(&"9".repeat(99), &Rules::nes()).unwrap_err().contains("one week"));
}

#[test]
fn digits_in_groups_are_refused_and_two_waits_can_still_be_written() {
    let read = |text: &str| steps(text, &Rules::guideline());
    for number in ["1,000", "1 000", "12 500", "250 250", "1\u{a0}000", "1\u{202f}000"] {
        for text in [format!("cw\n{number} hard"), format!("cw\nleft,{number},hard")] {
            let error = read(&text).unwrap_err();
            assert!(error.starts_with("line 2: `") && error.contains("thousands"), "{error}");
        }
    }
    for text in ["12, 500", "12\n500", "12\t500", "12 # 1 000\n500"] {
        assert_eq!(read(text), Ok(vec![Step::Wait(12), Step::Wait(500)]), "{text}");
    }
    assert_eq!(read("1000 500 20"), Ok([1000, 500, 20].map(Step::Wait).into()));
}
