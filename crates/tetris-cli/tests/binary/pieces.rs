//! Pieces other than the seven, through the commands and on the screen.

use serde_json::json;

use crate::sandbox::Sandbox;

fn with_a_plus() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("plus.toml", "[pieces.P]\nshape = '.#./###/.#.'\ncolour = '#ff88cc'");
    sandbox
}

#[test]
fn a_new_piece_is_drawn_played_recorded_and_verified() {
    let sandbox = with_a_plus();
    assert!(sandbox.stdout("pieces --rules plus.toml", "").ends_with(
        "P  .#.    .#.    .#.    .#.\n   ###    ###    ###    ###\n   .#.    .#.    .#.    .#.\n"
    ));
    let run = "run --rules plus.toml --board PPP...PPPP/XXXX.XXXXX --queue tp... --hold p --record a.replay --json";
    let state = sandbox.json(run, "hold hard");
    assert_eq!((&state["lines"], &state["board"]), (&json!(2), &json!(["....P....."])));
    assert_eq!((&state["pieces_by_kind"]["P"], &state["piece"]["kind"]), (&json!(1), &json!("P")));
    assert_eq!(sandbox.json("verify a.replay --json", "")["board"], state["board"]);
    assert!(
        sandbox
            .failure("run --hold p", "", 2)
            .contains("--hold is `p`, but must be one of I, J, L, O, S, T, Z")
    );
}

#[test]
fn the_tools_for_tetrominoes_refuse_another_set_by_name() {
    let sandbox = with_a_plus();
    sandbox.stdout("run --rules plus.toml --record a.replay", "hard");
    for (command, status) in [
        ("pc solve --rules plus.toml --queue TP", 2),
        ("pc chance --rules plus.toml --pattern *p4", 2),
        ("sim --bot tbp:true --rules plus.toml", 2),
        ("fumen encode a.replay", 1),
    ] {
        let message = sandbox.failure(command, "", status);
        assert!(
            message
                .contains("only for the seven tetrominoes, but these rules have other pieces: P"),
            "{message}"
        );
    }
}

#[test]
fn both_bots_clear_lines_with_pentominoes() {
    for bot in ["classic", "modern --nodes 2000"] {
        let result = Sandbox::new().json(
            &format!("sim --bot {bot} --rules pentomino --games 1 --pieces 60 --seed 1 --json"),
            "",
        );
        assert!(result["top_outs"] == 0 && result["mean_lines"].as_f64() > Some(12.0), "{result}");
    }
}

#[cfg(unix)]
#[test]
fn a_theme_without_colours_shows_each_cell_s_letter() {
    for (theme, locked, preview) in
        [("ascii", "UUUUUU", "IIIIIIIIII"), ("colour-blind", " U U U", " I I I I I")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("home/settings.toml", format!("display.theme = '{theme}'"));
        let mut game = crate::pty::Terminal::start(
            &sandbox.command("--rules pentomino --mode practice --queue UFI..."),
        );
        game.sees(preview).send(" ").sees(locked);
    }
}
