//! Changes rules through serde: four columns, no hold, and gravity of ten rows a second.

use serde_json::json;
use tetris_core::{Engine, Game, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut data = serde_json::to_value(Rules::guideline())?;
    data["width"] = json!(4);
    data["hold"] = json!(false);
    data["gravity"] = json!({ "constant": { "rows": 1, "ticks": 100 } });
    let rules: Rules = serde_json::from_value(data.clone())?;

    let mut game = Engine::new(rules, 1)?;
    game.wait(10_000);
    println!("After ten seconds, hands off:\n{}", game.stack());

    data["width"] = json!(3);
    if let Err(error) = Engine::new(serde_json::from_value(data)?, 1) {
        println!("One column fewer is refused: {error}");
    }
    Ok(())
}
