//! Verdicts on a number and on a trace.

use std::io::{self, Read};

use amphibox::{compare, text, verify};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::solve::check_replay;
use crate::{Reply, part_numbered};

/// With part 0, the number may be either part's.
#[wasm_bindgen]
pub fn check_answer(bytes: &[u8], answer: &str, part: usize) -> Reply {
    let check = compare::check_answer(bytes, text::whole_number(answer)?, part_numbered(part))?;
    let mut reply = json!(check);
    reply["report"] = check.to_string().into();
    Ok(reply.to_string())
}

#[wasm_bindgen]
extern "C" {
    /// A file that is read a piece at a time, so that it may be of any length.
    #[wasm_bindgen(typescript_type = "{ fill(buffer: Uint8Array): number }")]
    pub type Trace;

    #[wasm_bindgen(method)]
    fn fill(this: &Trace, buffer: &mut [u8]) -> usize;
}

impl Read for Trace {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(self.fill(buffer))
    }
}

/// `input` may be the trace itself, if that is a game of a burrow.
#[wasm_bindgen]
pub fn verify(input: &[u8], trace: Trace) -> Reply {
    let input = verify::opening(input)?;
    let report = verify::verify(&input, trace)?;
    // A game that is too long to replay still gets its verdict.
    let page =
        check_replay(&input).and_then(|()| Ok(report.to_html("your moves")?)).map_err(|it| it.0);
    let reply = json!({
        "report": report.to_string(), "page": page.as_ref().ok(), "noPage": page.as_ref().err(),
    });
    Ok(reply.to_string())
}
