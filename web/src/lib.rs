//! The library for the playground's worker. `page/types.d.ts` describes the JSON of each reply.

mod burrow;
mod ladder;
mod solve;
mod verdicts;
mod warehouse;

use amphibox::{Error, Part};
use serde_json::json;
use wasm_bindgen::JsValue;

/// A function's JSON, or why it has none.
type Reply = Result<String, Refusal>;

/// An error, which is thrown as its JSON.
pub struct Refusal(serde_json::Value);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(json!(error))
    }
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        Self(json!({ "message": message }))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        refusal.0.to_string().into()
    }
}

fn part_numbered(number: usize) -> Option<Part> {
    Part::BOTH.into_iter().find(|part| part.number() == number)
}
