//! A burrow that is played by hand. A place goes by its index in [`HandGame::places`].

use amphibox::Part;
use amphibox::burrow::{Burrow, Place};
use amphibox::internal::HandGame;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Refusal, Reply, part_numbered};

/// A link may come from anybody. The deepest burrow needs 384 moves at most.
const MOST_MOVES: usize = 1000;

/// The game after some moves, each of which is two places.
fn played(burrow: &Burrow, part: usize, moves: &[u32]) -> Result<HandGame, Refusal> {
    let game = part_numbered(part).and_then(|part| HandGame::new(burrow, part));
    let mut game = game.ok_or("this burrow has no such part")?;
    if moves.len() > 2 * MOST_MOVES {
        return Err(Refusal::from(&*format!("a game may have at most {MOST_MOVES} moves")));
    }
    let places = game.places();
    let place = |index: u32| places.get(index as usize).copied().ok_or("there is no such place");
    for &[from, to] in moves.as_chunks().0 {
        game.make(place(from)?, place(to)?)?;
    }
    Ok(game)
}

fn index(game: &HandGame, place: Place) -> Option<usize> {
    game.places().iter().position(|&each| each == place)
}

/// Where a place is drawn, who stands there, and what comes of each pick that it could make.
fn describe(game: &HandGame, place: Place) -> Value {
    let position = game.position();
    let pick = |to: Place| match game.step(place, to) {
        Ok(step) => json!({ "to": index(game, step.to), "energy": step.energy }),
        Err(error) => json!({ "why": error.message() }),
    };
    let picks = game.places().into_iter().map(|to| position.get(to).is_none().then(|| pick(to)));
    let picks: Option<Vec<_>> = position.get(place).map(|_| picks.collect());
    let (row, column, name) = match place {
        Place::Room { room, level } => {
            let name =
                format!("room {}, cell {} from the top", (b'A' + room as u8) as char, level + 1);
            (level + 1, position.shape().doors().nth(room), name)
        }
        Place::Hallway { cell } => (0, Some(cell), format!("hallway cell {cell}")),
        _ => return Value::Null,
    };
    json!({ "row": row, "column": column, "name": name, "who": position.get(place), "picks": picks })
}

#[wasm_bindgen]
pub fn position(diagram: &str, part: usize, moves: &[u32]) -> Reply {
    let burrow: Burrow = diagram.parse()?;
    let game = played(&burrow, part, moves)?;
    let reply = json!({
        "places": Value::from_iter(game.places().into_iter().map(|place| describe(&game, place))),
        "steps": Value::from_iter(game.steps().iter().map(ToString::to_string)),
        "total": game.steps().last().map_or(0, |step| step.total),
        "sorted": game.position().is_sorted(),
        "hasPart2": burrow.for_part(Part::Two).is_some(),
        "diagrams": game.diagrams(),
    });
    Ok(reply.to_string())
}

#[wasm_bindgen]
pub fn hint(diagram: &str, part: usize, moves: &[u32]) -> Reply {
    let game = played(&diagram.parse()?, part, moves)?;
    let hint = game.hint()?;
    let next = hint.next.as_ref().map(|step| {
        let (from, to) = (index(&game, step.from), index(&game, step.to));
        json!({ "from": from, "to": to, "who": hint.who(), "whither": hint.whither() })
    });
    let reply = json!({
        "prospect": <&str>::from(hint.prospect), "next": next,
        "onLeastEnergy": hint.on_least_energy(), "onDeadEnd": hint.on_dead_end(),
        "gaveUp": hint.gave_up.as_ref().map(|moves| moves.start()), "lastLive": hint.last_live,
    });
    Ok(reply.to_string())
}
