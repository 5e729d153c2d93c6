//! What reading gives: inputs, and word of whether they can be trusted.

use std::ops::ControlFlow::{self, Continue};

use amphibox::Source;

use super::item::{Item, Push};

/// A checksum comes at the end of its frame, which may have any size. So inputs are handed on before
/// it, and whoever takes them holds back what it makes of them.
pub enum Event {
    Input(Item),
    /// The inputs from here on await a checksum. `Release` or `Discard` follows them.
    Hold,
    Release,
    /// They came from damaged data, and do not count.
    Discard,
}

/// Takes one event, and says whether more are wanted.
pub type Sink<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

/// Passes on only the inputs that can be trusted, holding up to `most_bytes` of those in doubt.
pub fn trusted(most_bytes: usize, push: Push) -> impl FnMut(Event) -> ControlFlow<()> {
    let (mut held, mut bytes) = (None::<Vec<Item>>, 0);
    move |event| {
        match (event, &mut held) {
            (Event::Input(item), None) => push(item)?,
            (Event::Input(item), Some(held)) if bytes <= most_bytes => {
                bytes += size_of::<Item>() + item.held_bytes();
                let (name, is_full) = (item.name.clone(), bytes > most_bytes);
                held.push(item);
                let cause = "the inputs after it in its frame are too many to hold";
                held.extend(is_full.then(|| Item::unreadable(name, cause)));
            }
            (Event::Input(_), Some(_)) => {}
            (Event::Hold, _) => (held, bytes) = (Some(Vec::new()), 0),
            (Event::Release, _) => held.take().into_iter().flatten().try_for_each(&mut *push)?,
            (Event::Discard, _) => held = None,
        }
        Continue(())
    }
}
