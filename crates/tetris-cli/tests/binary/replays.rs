//! `--record`, `verify` and `fumen`.

use serde_json::json;
use tetris_formats::Replay;

use crate::sandbox::Sandbox;

const SLOT: &str = "v115@HhB8HeA8CeH8AeG8JeAgH";

fn with_a_replay() -> (Sandbox, serde_json::Value) {
    let sandbox = Sandbox::new();
    let script = "+left 300 -left hard garbage:2:3 500 hold cw hard 90";
    let state = sandbox.json("run --seed 5 --record game.replay --json", script);
    (sandbox, state)
}

#[test]
fn verify_prints_the_state_that_run_printed() {
    let (sandbox, state) = with_a_replay();
    let lines = sandbox.stdout("verify game.replay game.replay --json", "");
    assert_eq!(lines.lines().count(), 2);
    let verified: serde_json::Value = serde_json::from_str(lines.lines().next().unwrap()).unwrap();
    state
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(field, value)| assert_eq!(&verified[field], value, "{field}"));
}

#[test]
fn a_bad_replay_is_named_by_its_cause_and_never_overwritten() {
    let (sandbox, _) = with_a_replay();
    let good = sandbox.read("game.replay");
    let changed =
        |place: usize, by: u8| [&good[..place], &[good[place] ^ by], &good[place + 1..]].concat();
    let mut forged = changed(good.len() - 5, 1)[..good.len() - 4].to_vec();
    forged.extend(crc32fast::hash(&forged).to_le_bytes());
    for (bytes, cause) in [
        (good[..good.len() - 1].to_vec(), "truncated"),
        (changed(40, 1), "altered"),
        (changed(8, 7), "newer release (format version 4"),
        (b"hard hard".to_vec(), "not a replay"),
        (forged, "diverges at tick 890"),
    ] {
        sandbox.write("bad.replay", &bytes);
        assert!(sandbox.failure("verify bad.replay", "", 1).contains(cause), "{cause}");
        assert!(sandbox.failure("replay bad.replay", "", 1).contains(cause), "{cause}");
        assert!(sandbox.failure("run --record bad.replay", "hard", 1).contains(cause), "{cause}");
        assert_eq!(sandbox.read("bad.replay"), bytes);
    }
    let output = sandbox.run("verify bad.replay game.replay --json", "");
    assert_eq!(
        (output.status.code(), output.stdout.split(|&byte| byte == b'\n').count()),
        (Some(1), 2)
    );

    std::fs::File::create(sandbox.path("huge.replay")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(sandbox.failure("verify huge.replay", "", 1).contains("64 MiB"));
}

#[test]
fn text_from_a_file_never_commands_the_terminal() {
    let (sandbox, _) = with_a_replay();
    let name = "\x1b[2J\u{9b}\x7f\u{202e}é";
    let replay =
        Replay::from_bytes(&sandbox.read("game.replay")).unwrap().with_label("player", name);
    sandbox.write("game.replay", replay.to_bytes());
    let page = tetris_formats::fumen::decode(SLOT).unwrap().map(|page| page.with_comment(name));
    let fumen = tetris_formats::fumen::encode(page);
    for command in ["verify game.replay", &format!("fumen decode {fumen}")] {
        for flag in ["", "--json"] {
            let text = sandbox.stdout(&format!("{command} {flag}"), "");
            assert!(
                text.contains('é') && !text.contains(['\x1b', '\u{9b}', '\x7f', '\u{202e}']),
                "{text:?}"
            );
        }
    }
    assert_eq!(sandbox.json("verify game.replay --json", "")["player"], name);
}

#[test]
fn fumen_decode_prints_every_vector_s_pages() {
    let vectors = include_str!("../../../tetris-formats/tests/vectors/fumen.json");
    let vectors: serde_json::Value = serde_json::from_str(vectors).unwrap();
    let sandbox = Sandbox::new();
    let fields = |pages: &serde_json::Value| -> Vec<_> {
        let pages = pages.as_array().unwrap().iter();
        pages
            .map(|page| {
                ["field", "garbage", "operation", "comment"].map(|field| page[field].clone())
            })
            .collect()
    };
    for case in vectors["cases"].as_array().unwrap() {
        let printed = sandbox.json("fumen decode - --json", case["fumen"].as_str().unwrap());
        assert_eq!(fields(&printed["pages"]), fields(&case["pages"]), "{}", case["name"]);
    }
    assert!(sandbox.failure("fumen decode v115@vhAAg", "", 1).contains("cut short"));
}

#[test]
fn boards_and_games_go_to_fumen_and_back() {
    let (sandbox, state) = with_a_replay();
    let rows = json!(["XX........", "X...XXXXXX", "XX.XXXXXXX"]);
    sandbox.write("slot.txt", "XX........\r\nX...XXXXXX\r\nXX.XXXXXXX");
    assert_eq!(sandbox.stdout("fumen encode slot.txt", "").trim(), SLOT);
    sandbox.write("link.txt", format!("https://example.com/?{SLOT}\n"));
    for board in [SLOT, "link.txt"] {
        assert_eq!(sandbox.json(&format!("run --board {board} --json"), "")["board"], rows);
    }
    assert!(sandbox.failure(&format!("run --board {SLOT} --width 8"), "", 2).contains("10 wide"));
    let game =
        sandbox.json("fumen decode - --json", &sandbox.stdout("fumen encode game.replay", ""));
    assert_eq!(game["pages"][2]["field"], state["board"]);
}

#[test]
fn encoding_keeps_a_file_s_height_and_pages() {
    let sandbox = Sandbox::new();
    let pages = |text: &str| {
        sandbox.write("board.txt", text);
        sandbox.json("fumen decode - --json", &sandbox.stdout("fumen encode board.txt", ""))
    };
    assert_eq!(pages("2\nXXXXXX____")["pages"][0]["comment"], "2");
    assert_eq!(pages("v115@vhETJJTqBTrBTsBTtB")["pages"].as_array().unwrap().len(), 5);
    let two = format!("{SLOT}\nv115@vhAAgH\n");
    assert!(sandbox.failure("fumen decode -", &two, 1).contains("2 fumens"));
}

#[test]
fn completions_name_the_commands() {
    assert!(Sandbox::new().stdout("completions bash", "").contains("--print-data"));
}
