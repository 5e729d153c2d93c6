//! A warehouse that is drawn and driven by hand.

use amphibox::explain::{Explanation, explain};
use amphibox::{Input, Part};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Reply;
use crate::solve::answers;

/// The map after an input's last move, at the width at which it is drawn, and what that move did.
#[wasm_bindgen]
pub fn drive(text: &str) -> Reply {
    for part in Part::BOTH {
        let Explanation::Warehouse(mut replay) = explain(text, part)? else { continue };
        replay.advance_to(replay.moves().len().saturating_sub(1));
        let turn = replay.step().map(|turn| turn.to_string());
        let reply = json!({
            "picture": replay.board(), "turn": turn, "robot": replay.robot(),
            "input": Input::parse(text)?.to_string(), "answers": answers(amphibox::solve(text)?),
        });
        return Ok(reply.to_string());
    }
    Err("that is no warehouse".into())
}
