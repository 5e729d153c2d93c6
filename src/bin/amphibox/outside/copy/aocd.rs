//! A cache for `aocd`, the Python package advent-of-code-data, which holds our input.
//!
//! The package asks the puzzle's site only for what its cache lacks: the account that a token
//! belongs to, and that account's input for a date.

use std::path::{Path, PathBuf};

use super::contents::Item;
use crate::outside::runner::Variables;

/// Both the session token and the name of its account.
const DUMMY: &str = "amphibox";

pub fn cache() -> Item {
    let mut cache = Item::folder();
    inputs("".as_ref()).iter().for_each(|input| cache.put(input, Item::Free));
    cache.put("token".as_ref(), Item::Text(DUMMY));
    cache.put("token2id.json".as_ref(), Item::Text(r#"{"amphibox": "amphibox"}"#));
    cache
}

/// Where a cache keeps the inputs for the dates of the two puzzles.
pub fn inputs(cache: &Path) -> [PathBuf; 2] {
    ["2024_15_input.txt", "2021_23_input.txt"].map(|name| cache.join(DUMMY).join(name))
}

/// They have it used in place of the user's own cache and token.
pub fn variables(cache: &Path) -> Variables {
    let values = [DUMMY.into(), cache.into(), cache.into()].map(Some);
    ["AOC_SESSION", "AOCD_DIR", "AOCD_CONFIG_DIR"].into_iter().zip(values).collect()
}
