//! Turning the chunks and the inputs of one container into [`Event`]s.
//!
//! A chunk is asked for only when the inputs that end in the one before have been pushed. So an
//! input can be trusted if the latest chunk can.

use std::io;
use std::mem;
use std::ops::ControlFlow::{self, Continue};

use super::chunks::{Checksum, Chunk};
use super::event::{Event, Sink};
use super::item::Item;

pub struct Outlet<'a> {
    name: &'a str,
    sink: Sink<'a>,
    /// Of the latest chunk.
    pub checksum: Checksum,
    is_holding: bool,
    /// How far the file has been read, and how much of that the inputs so far stand for.
    position: u64,
    accounted: u64,
    /// Why a frame failed, until the next input has been looked for.
    gap: Option<String>,
    pub is_empty: bool,
    /// Whether more is wanted.
    pub flow: ControlFlow<()>,
}

impl<'a> Outlet<'a> {
    pub fn new(name: &'a str, sink: Sink<'a>) -> Self {
        Self {
            name,
            sink,
            checksum: Checksum::Passed,
            is_holding: false,
            position: 0,
            accounted: 0,
            gap: None,
            is_empty: true,
            flow: Continue(()),
        }
    }

    /// Takes note of a chunk, or of a frame that has failed.
    pub fn see(&mut self, chunk: &io::Result<Chunk>) {
        match chunk {
            Ok(chunk) => {
                (self.checksum, self.position) = (chunk.checksum, chunk.position);
                if chunk.checksum == Checksum::Passed {
                    self.end_hold(Event::Release);
                }
            }
            Err(error) => {
                self.end_hold(Event::Discard);
                self.checksum = Checksum::Passed;
                self.gap.get_or_insert_with(|| error.to_string());
            }
        }
    }

    pub fn is_in_gap(&self) -> bool {
        self.gap.is_some()
    }

    /// Gives one refusal for all the frames that have failed in a row.
    pub fn end_gap(&mut self, holds_many: bool) -> ControlFlow<()> {
        if let Some(cause) = self.gap.take() {
            let loss = if holds_many { "; any inputs there are left out" } else { "" };
            let refusal = Item::unreadable(self.name, &(cause + loss));
            self.send_input(Item { is_for_every_shard: holds_many, ..refusal });
        }
        self.flow
    }

    /// In a gap, whatever is pushed only says that the reading failed, and is dropped.
    pub fn push(&mut self, item: Item) -> ControlFlow<()> {
        if !self.is_in_gap() {
            if self.checksum == Checksum::Awaited && !mem::replace(&mut self.is_holding, true) {
                self.send(Event::Hold);
            }
            self.send_input(item);
        }
        self.flow
    }

    fn send_input(&mut self, item: Item) {
        let extent = self.position.saturating_sub(self.accounted);
        (self.accounted, self.is_empty) = (self.accounted + extent, false);
        self.send(Event::Input(Item { extent, ..item }));
    }

    pub fn end_hold(&mut self, outcome: Event) {
        if mem::take(&mut self.is_holding) {
            self.send(outcome);
        }
    }

    fn send(&mut self, event: Event) {
        if self.flow.is_continue() {
            self.flow = (self.sink)(event);
        }
    }
}
