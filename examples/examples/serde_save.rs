//! Saves a game in mid-piece with serde, as JSON and into a fixed buffer as firmware would.

use tetris_core::{Button, Engine, Game, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Engine::new(Rules::guideline(), 7)?;
    game.tap(Button::HardDrop);
    game.press(Button::Left);
    game.wait(100);

    let json = serde_json::to_string(&game)?;
    let mut buffer = [0; 512];
    let compact = postcard::to_slice(&game, &mut buffer)?;
    println!("Saved in {} bytes of JSON, or {} of postcard", json.len(), compact.len());

    // In the restored games, Left is still held and has the same DAS charge.
    let restored: [Engine; 2] = [serde_json::from_str(&json)?, postcard::from_bytes(compact)?];
    game.wait(30_000);
    for mut copy in restored {
        copy.wait(30_000);
        assert_eq!(copy.stack(), game.stack());
    }
    println!("Thirty seconds later, all three have:\n{}", game.stack());

    let cheated = json.replace("\"score\":", "\"score\":99");
    println!("With an edited score: {}", serde_json::from_str::<Engine>(&cheated).unwrap_err());
    Ok(())
}
