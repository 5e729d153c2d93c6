//! Reading the files of a batch on many threads.
//!
//! The batch is cut into numbered *legs*, each of which ends with a container. A thread takes the
//! next leg and reads it through, so the events of different legs come mixed. It is far cheaper to
//! put the results in order than the inputs, which may unpack to any size.
//!
//! Which inputs of a leg belong to a shard depends on how many came before it. While that is not
//! known, a thread counts the inputs of its own container. It can then tell the next leg at once.

use std::num::NonZeroUsize;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::{mem, thread};

use amphibox::Shard;

use super::compressed::Helpers;
use super::container::Container;
use super::event::{Event, Sink};
use super::{Entries, Entry, Sources};

/// An event with the number of its leg. `None` ends the leg.
pub struct Step {
    pub leg: u64,
    pub event: Option<Event>,
}

/// Lets whoever puts the results in order keep new legs from beginning.
#[derive(Default)]
pub struct Gate {
    is_shut: Mutex<bool>,
    opened: Condvar,
}

impl Gate {
    pub fn set_shut(&self, shut: bool) {
        let mut is_shut = self.is_shut.lock().unwrap_or_else(PoisonError::into_inner);
        if mem::replace(&mut *is_shut, shut) && !shut {
            self.opened.notify_all();
        }
    }

    fn pass(&self) {
        drop(self.is_shut.lock().map(|is_shut| self.opened.wait_while(is_shut, |shut| *shut)));
    }
}

/// How one batch is read.
pub struct Reading {
    pub shard: Shard,
    pub threads: NonZeroUsize,
    pub helpers: Arc<Helpers>,
    pub gate: Arc<Gate>,
}

impl Reading {
    /// Pushes the shard's inputs, each leg's in order. `alone` is from [`Sources::open_if_alone`].
    pub fn run(
        &self,
        sources: &Sources,
        alone: Option<Container>,
        push: &(dyn Fn(Step) -> ControlFlow<()> + Sync),
    ) {
        if let Some(container) = alone {
            let mut places = Places::starting_at(0, self.shard);
            let mut sink = |event| push(Step { leg: 0, event: Some(event) });
            let _ = container.visit(&sources.filter, &mut |event| places.pick(event, &mut sink));
            let _ = push(Step { leg: 0, event: None });
            return;
        }
        let (sender, start) = mpsc::sync_channel(1);
        let _ = sender.send(0);
        let rest = Rest { entries: Some(sources.entries()), leg: 0, start, readers: 1 };
        let readers = Readers { reading: self, sources, rest: Mutex::new(rest), push };
        thread::scope(|scope| readers.read(scope));
    }
}

/// What no thread has taken yet.
struct Rest<'a> {
    /// `None` once they have run out.
    entries: Option<Entries<'a>>,
    leg: u64,
    /// Gives the number of inputs before that leg.
    start: Receiver<u64>,
    readers: usize,
}

struct Readers<'a> {
    reading: &'a Reading,
    sources: &'a Sources,
    rest: Mutex<Rest<'a>>,
    push: &'a (dyn Fn(Step) -> ControlFlow<()> + Sync),
}

impl Readers<'_> {
    fn read<'scope>(&'scope self, scope: &'scope thread::Scope<'scope, '_>) {
        while self.read_leg(scope).is_continue() {}
    }

    fn read_leg<'scope>(&'scope self, scope: &'scope thread::Scope<'scope, '_>) -> ControlFlow<()> {
        self.reading.gate.pass();
        let Ok(mut rest) = self.rest.lock() else { return Break(()) };
        let Some(mut entries) = rest.entries.take() else { return Break(()) };
        let (end, next_start) = mpsc::sync_channel(1);
        let (number, shard) = (rest.leg, self.reading.shard);
        let start = mem::replace(&mut rest.start, next_start);
        // With no shards the places do not matter, and so no leg waits for another.
        let places = (shard == Shard::WHOLE).then(|| Places::starting_at(0, shard));
        let mut leg = Leg { shard, start, places, end };
        let sink = &mut |event| (self.push)(Step { leg: number, event: Some(event) });

        let container = loop {
            match entries.next() {
                Some(Entry::Item(item)) => leg.places()?.pick(Event::Input(item), sink)?,
                Some(Entry::Container(path)) => break Some(path),
                None => break None,
            }
        };
        if let Some(path) = container {
            (rest.entries, rest.leg) = (Some(entries), number + 1);
            if rest.readers < self.reading.threads.get() {
                rest.readers += 1;
                // If the system has no more threads, those that run do all the work.
                let _ = thread::Builder::new().spawn_scoped(scope, || self.read(scope));
            }
            drop(rest);
            self.read_container(&path, leg, sink)?;
        }
        (self.push)(Step { leg: number, event: None })
    }

    fn read_container(&self, path: &Path, mut leg: Leg, sink: Sink) -> ControlFlow<()> {
        let visit = |sink: Sink| {
            let container = self.sources.container(path, Some(&self.reading.helpers));
            container.visit(&self.sources.filter, sink)
        };
        if !leg.has_places() && path != "-" && path.is_file() {
            let (mut counted, mut concerns_all) = (Places::starting_at(0, leg.shard), false);
            let _ = visit(&mut |event| {
                concerns_all |= matches!(&event, Event::Input(item) if item.is_for_every_shard);
                counted.pick(event, &mut |_| Continue(()))
            });
            let start = leg.places()?.next;
            let mut own = start..start + counted.next;
            let _ = leg.end.try_send(own.end);
            if !(concerns_all || own.any(|place| leg.shard.holds(place))) {
                return Continue(());
            }
        }
        let places = leg.places()?;
        visit(&mut |event| places.pick(event, sink))?;
        let end = places.next;
        let _ = leg.end.try_send(end);
        Continue(())
    }
}

/// Where one leg lies in the batch.
struct Leg {
    shard: Shard,
    start: Receiver<u64>,
    places: Option<Places>,
    /// Tells the next leg its start.
    end: SyncSender<u64>,
}

impl Leg {
    fn has_places(&mut self) -> bool {
        let start = || self.start.try_recv().ok().map(|it| Places::starting_at(it, self.shard));
        self.places = self.places.take().or_else(start);
        self.places.is_some()
    }

    /// Waits for the leg before, if need be. Breaks if that was given up.
    fn places(&mut self) -> ControlFlow<(), &mut Places> {
        let start = || self.start.recv().ok().map(|it| Places::starting_at(it, self.shard));
        self.places = self.places.take().or_else(start);
        self.places.as_mut().map_or(Break(()), Continue)
    }
}

/// Numbers the inputs of a batch, to pick those of one shard.
struct Places {
    shard: Shard,
    next: u64,
    first_held: u64,
}

impl Places {
    fn starting_at(next: u64, shard: Shard) -> Self {
        Self { shard, next, first_held: next }
    }

    /// Passes an event on unless it is an input of another shard.
    fn pick(&mut self, event: Event, sink: Sink) -> ControlFlow<()> {
        match &event {
            Event::Input(item) => {
                self.next += 1;
                if !(self.shard.holds(self.next - 1) || item.is_for_every_shard) {
                    return Continue(());
                }
            }
            Event::Hold => self.first_held = self.next,
            Event::Release => {}
            Event::Discard => self.next = self.first_held,
        }
        sink(event)
    }
}
