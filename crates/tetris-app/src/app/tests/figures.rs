//! Live figures, results, the cheese race, the history, and keys for fast play.

use tetris_core::Mode;
use tetris_formats::Replay;

use super::player::{Player, with_queue};
use crate::input::MenuControl;
use crate::launch::{GameOptions, Opponent};
use crate::library::Folder;

/// Two rows, each of which a flat I clears where it enters.
fn short_sprint() -> GameOptions {
    let board = Some("XXX....XXX\nXXX....XXX".into());
    GameOptions { mode: Some(Mode::Sprint), goal: Some(2), board, ..with_queue("II") }
}

fn labels_of_results(player: &Player) -> Vec<String> {
    player.menu().facts.into_iter().map(|(label, _)| label).collect()
}

#[test]
fn the_banner_names_the_piece_that_spun_and_the_figures_show_the_charge() {
    let options = crate::launch::GameOptions {
        rules: Some("league".into()),
        mode: Some(tetris_core::Mode::Practice),
        // Two rows with a slot for an S, over one that stays.
        board: Some("v115@HhD8BeG8BeN8KeAgH".into()),
        ..super::player::with_queue("SO")
    };
    let mut player = Player::in_game(options);
    assert!(player.figures().contains("B2B -"), "{}", player.figures());
    player.press("x Left").press(&"Down ".repeat(20)).press("x Space");
    let banner = player.app.scene().unwrap().seats[0].feedback.banner();
    assert_eq!(Vec::from_iter(banner.iter().map(ToString::to_string)), ["MINI S-SPIN", "DOUBLE"]);
    assert!(player.figures().contains("B2B x0"), "{}", player.figures());
}

#[test]
fn a_race_shows_keys_faults_and_the_pace_against_the_best() {
    let mut player = Player::in_game(short_sprint());
    let figures = player.press("Left Right Space").figures();
    assert!(figures.ends_with("Keys/pc 3.00, Faults 1, "), "{figures}");
    let results = labels_of_results(player.press("Space"));
    assert_eq!(
        results,
        [
            "Lines",
            "Time",
            "Pieces",
            "Pieces a second",
            "Keys a piece",
            "Finesse faults",
            "Personal best"
        ]
    );

    let figures = player.wait(1000).choose("Retry").wait(3500).press("Space").figures();
    assert!(figures.ends_with("Pace +1.8, "), "{figures}");
    assert!(
        !player.press("Esc").choose("Settings").choose("Live figures").figures().contains("Pace")
    );
}

#[test]
fn nes_and_versus_games_show_their_own_figures() {
    let board = Some("XXXXX.XXXX\n".repeat(4).into());
    let mut player = Player::in_game(GameOptions {
        rules: Some("nes".into()),
        level: Some(19),
        board,
        ..with_queue("IOOO")
    });
    player.press("x");
    while player.view().pieces() < 3 {
        player.wait(100);
    }
    assert!(player.figures().ends_with("Tetrises 100%, Drought 2, "), "{}", player.figures());
    assert_eq!(
        player.app.scene().unwrap().seats[0].live.piece_counts[3],
        (tetris_core::Kind::O, 2)
    );
    assert!(!labels_of_results(player.wait(5000)).contains(&"Attack a minute".to_owned()));

    let player =
        Player::in_game(GameOptions { versus: Some(Opponent::Friend), ..GameOptions::default() });
    assert!(player.figures().ends_with("Attack 0, B2B -, Combo 0, "));
}

#[test]
fn the_menus_lead_to_cheese_with_three_goals_and_never_to_dig() {
    let mut player = Player::at_home();
    let modes = Vec::from_iter(
        (0..6).map(|_| player.choose("New game").choose("Mode").press("Esc").rows()[0].clone()),
    );
    assert_eq!(modes[2..4], ["Play guideline cheese", "Play guideline endless"]);
    player.choose("Train");
    for goal in [100, 10, 18] {
        player.app.click(MenuControl::Step(player.find("Cheese goal"), true));
        assert!(player.choose("Cheese race").figures().contains(&format!("To dig {goal},")));
        assert_eq!(player.view().stack_height(), 10);
        player.press("Esc").choose("Save and leave").choose("Train");
    }
}

#[test]
fn a_cheese_race_is_ranked_by_time_with_its_pieces() {
    let mut player =
        Player::in_game(GameOptions { mode: Some(Mode::Cheese), goal: Some(1), ..with_queue("I") });
    let hole = (0..10).find(|&x| player.view().column(x) == 0).unwrap();
    let upright = player.view().rules().shape(tetris_core::Kind::I, tetris_core::Orientation::East);
    assert_eq!(player.places(upright.at(hole, 0)).menu().title, "YOU WIN");
    assert!(player.wait(1000).choose("Menu").choose("Records").rows()[0].contains(", 1 piece"));
}

#[test]
fn the_history_has_a_chart_the_best_and_the_average_of_the_last_ten() {
    let mut player = Player::in_game(short_sprint());
    for seconds in (1..=12).rev() {
        player
            .wait(1000 * seconds - 400)
            .press("Space Space")
            .wait(1000)
            .choose("Retry")
            .wait(1500);
    }
    let menu = player.is_killed().choose("Records").choose("sprint").menu();
    let facts = Vec::from_iter(menu.facts.iter().map(|(label, value)| format!("{label} {value}")));
    assert_eq!(facts, ["Best 0:01.000", "Average of the last ten 0:05.500"]);
    assert_eq!((menu.charts[0].points.len(), menu.charts[0].points[0]), (12, (1.0, 12.0)));
}

#[test]
fn the_results_lead_to_charts_of_pace_and_stack_height() {
    let charts = Player::in_game(with_queue("OOO")).loses().choose("Charts").menu().charts;
    assert_eq!(Vec::from_iter(charts[1].points.iter().map(|point| point.1)), [2.0, 4.0, 6.0]);
    assert!((charts[0].points[2].1 - 3.0 / 1.7).abs() < 1e-9);
}

#[test]
fn keys_to_the_wall_and_the_floor_and_a_das_cut_go_into_the_replay() {
    let mut player = Player::at_home();
    player
        .choose("Settings")
        .choose("DAS cut")
        .choose("Keys")
        .choose("to left wall")
        .press("n")
        .choose("to floor")
        .press("m");
    let piece = player.start(with_queue("O")).press("n m").view().piece().unwrap();
    assert_eq!((piece.x(), piece.y()), (0, 0));
    let (_, bytes) = player.loses().files(Folder::Replays).remove(0);
    let replay = Replay::from_bytes(&bytes).unwrap();
    assert_eq!(
        (replay.setup().handling.das_cut_ms, replay.verify().unwrap().inner().board().row(0)),
        (5, 0b11)
    );
}

fn duel_with_a_friend(options: GameOptions) -> Player {
    Player::in_game(GameOptions { versus: Some(Opponent::Friend), ..options })
}

#[test]
fn two_players_each_get_their_keys_figures_and_charts() {
    let mut player = duel_with_a_friend(with_queue("OOOO"));
    let scene = player.app.scene().unwrap();
    assert_eq!(
        Vec::from_iter(scene.seats.iter().filter_map(|seat| seat.keys_in_a_line())),
        [
            "Left: move A D | down S | drop Space | turn Q W | hold C",
            "Right: move Left Right | down Down | drop Enter | turn . Up | hold /"
        ]
    );
    let facts = player.press("Space Enter Enter Enter Enter").wait(1000).menu().facts;
    let words = |label: &str| {
        let (_, value) = facts.iter().find(|fact| fact.0 == label).unwrap();
        Vec::from_iter(value.split_whitespace())
    };
    assert_eq!([words("Player"), words("Pieces")], [["Left", "Right"], ["1", "4"]]);
    let charts = player.choose("Charts").choose("Player Left").menu().charts;
    assert_eq!((player.rows()[0].as_str(), charts[1].points.len()), ("Player Right", 4));
}

/// The replay of a duel in which the right player, and then the left, lays an I over a well.
fn two_blunders() -> Player {
    let board = Some("XXXXXXXXX.\n".repeat(4).into());
    let mut player = duel_with_a_friend(GameOptions { board, ..with_queue("II") });
    player.press("Right Right Right Enter d d d Space Space").wait(1000);
    player.choose("Watch replay").press("Space 0");
    player
}

#[test]
fn a_duel_s_replay_finds_and_steps_through_the_moves_of_both_players() {
    let mut player = two_blunders();
    let mut next_poor_move = || {
        let scene = player.press("n").wait(500).app.scene().unwrap();
        scene.seats.iter().position(|seat| seat.advice.is_some())
    };
    assert_eq!([next_poor_move(), next_poor_move()], [Some(1), Some(0)]);

    let pieces = ["0", ".", ".", ".", ",", ",", ","].map(|key| {
        let scene = player.press(key).app.scene().unwrap();
        [0, 1].map(|seat| scene.seats[seat].view.pieces())
    });
    assert_eq!(pieces, [[0, 0], [0, 1], [1, 1], [2, 1], [1, 1], [0, 1], [0, 0]]);
}

#[test]
fn a_viewer_s_warning_goes_and_taking_over_a_duel_says_who_is_left_out() {
    let mut player = two_blunders();
    assert!(player.press("End t").notices().contains("has ended here"));
    assert_eq!(player.press(",").notices(), "");
    assert_eq!(player.press("t").note(), "You play on alone, without the right player.");
}

#[test]
fn a_touch_screen_alone_gets_its_own_help_and_no_friend() {
    let mut player = Player::at_home();
    player.app.touch_is_late(false, player.now);
    let hard_drop = |player: &mut Player| {
        let facts = player.choose("Help").menu().facts;
        player.choose("Back");
        facts.into_iter().find(|fact| fact.0 == "hard drop").unwrap().1
    };
    let offers_a_friend = |player: &mut Player| {
        player.choose("Versus");
        let found = (0..6).any(|_| player.choose("Opponent").rows()[1].contains("friend"));
        player.app.click(MenuControl::Back);
        found
    };
    assert_eq!((hard_drop(&mut player).as_str(), offers_a_friend(&mut player)), ("⇓", false));
    player.press("Down");
    assert_eq!((hard_drop(&mut player).as_str(), offers_a_friend(&mut player)), ("Space", true));
}
