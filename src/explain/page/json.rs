//! A page's data as JSON, in the form that `types.d.ts` describes.

use serde_json::{Value, json};

use super::data::{Content, Document, Tab};
use super::frame::Frame;
use super::verdict::{Finding, Judgement, Other, Overall, Remark};
use crate::burrow::{Place, Shape};

/// An object without its fields that are `null` or `false`, which the scripts take as left out.
fn sparse(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !matches!(value, Value::Null | Value::Bool(false)));
    }
    object
}

fn frame(frame: &Frame, shape: Shape) -> Value {
    // The row and the column at which a place is drawn in a diagram.
    let spot = |place| match place {
        Place::Hallway { cell } => [1, cell + 1],
        Place::Room { room, level } => [level + 2, shape.door(room) + 1],
    };
    let Frame { picture, caption, detail, marks, filled } = frame;
    sparse(json!({
        "picture": picture, "caption": caption, "detail": detail, "filled": filled,
        "from": marks.from.map(spot), "to": marks.to.map(spot), "obstacle": marks.obstacle.map(spot),
    }))
}

fn fault(Finding { at, pinned, name, words, other }: &Finding) -> Value {
    let mut fault = sparse(json!({ "move": at, "pinned": pinned, "name": name, "words": words }));
    match other {
        Some(Other::Board { picture, caption }) => {
            fault["board"] = json!({ "picture": picture, "caption": caption });
        }
        Some(Other::Better(shape, better)) => fault["better"] = frame(better, *shape),
        None => {}
    }
    fault
}

fn verdict(
    Judgement { grade, headline, advice, notes, faults, stop, remarks }: &Judgement,
) -> Value {
    let remark = |Remark { moves, words }: &Remark| json!({ "first": moves.start(), "last": moves.end(), "words": words });
    sparse(json!({
        "grade": grade.map(<&str>::from), "headline": headline, "advice": advice,
        "notes": notes, "stop": stop,
        "faults": Value::from_iter(faults.iter().map(fault)),
        "remarks": Value::from_iter(remarks.iter().map(remark)),
    }))
}

fn tab(Tab { id, title, content, verdict: judged }: &Tab) -> Value {
    let mut tab =
        sparse(json!({ "id": id, "title": title, "verdict": judged.as_ref().map(verdict) }));
    match content {
        Content::Replay { start, moves, outcomes, sizes } => {
            tab["replay"] =
                json!({ "start": start, "moves": moves, "outcomes": outcomes, "sizes": sizes });
        }
        Content::Frames(shape, frames) => {
            let frames = Value::from_iter(frames.iter().map(|it| frame(it, *shape)));
            tab["burrow"] = json!({ "doors": Value::from_iter(shape.doors()), "frames": frames });
        }
        Content::Nothing => {}
    }
    tab
}

impl Document<'_> {
    /// JSON that cannot end the `script` element around it, or open a comment in it.
    pub(super) fn json(&self) -> String {
        let overall = self.overall.as_ref().map(|Overall { grade, words, notes }| {
            json!({ "grade": <&str>::from(grade), "words": words, "notes": notes })
        });
        let open = self.tabs.get(self.open_tab).map(|tab| &tab.id);
        let open = sparse(json!({ "tab": open, "move": self.open_at }));
        let mut page = sparse(json!({ "title": self.title, "overall": overall, "open": open }));
        page["tabs"] = self.tabs.iter().map(tab).collect();
        page.to_string().replace("</", r"\u003c/").replace("<!", r"\u003c!")
    }
}
