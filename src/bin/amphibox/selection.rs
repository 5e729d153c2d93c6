//! A batch held in memory, given or generated, for the commands that measure.

use std::ops::ControlFlow;

use crate::options;
use crate::output;
use crate::output::names::refusal;
use crate::shape::SeriesOptions;
use crate::sources::Paths;
use crate::status::Failure;
use amphibox::compare::Inputs;
use amphibox::{Puzzle, Source, text};

/// Which inputs to measure on.
#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    pub paths: Paths,

    /// Take only this puzzle. With no PATH, its inputs are generated [default: both]
    #[arg(long, value_parser = options::puzzle())]
    pub puzzle: Option<Puzzle>,

    /// With no PATH, how many inputs of each puzzle to generate
    #[arg(long, value_name = "N", default_value_t = 1152, value_parser = options::within(1, 10_000_000))]
    pub count: usize,

    #[command(flatten)]
    pub shape: SeriesOptions,
}

impl Selection {
    /// The puzzles to generate: the one named, or the one that the options describe, or both.
    pub fn puzzles(&self) -> Result<Vec<Puzzle>, Failure> {
        let both = [Puzzle::Warehouse, Puzzle::Burrow];
        let described: Vec<_> =
            both.into_iter().filter(|&puzzle| self.shape.options().describes(puzzle)).collect();
        match (self.puzzle, &described[..]) {
            (Some(puzzle), _) | (None, &[puzzle]) => {
                self.shape.check(puzzle).map(|()| vec![puzzle])
            }
            _ => self.shape.check(None).map(|()| both.into()),
        }
    }

    /// Reads the paths, or else generates inputs. Also gives how many were refused and reported.
    pub fn gather(&self) -> Result<(Inputs, usize), Failure> {
        let (mut inputs, mut refused) = (Inputs::default(), 0);
        if self.paths.is_empty() {
            let puzzles = self.puzzles()?;
            for (number, &puzzle) in (1..).zip(&puzzles) {
                // The first puzzle leaves the second its share of the memory.
                let memory = Inputs::MEMORY / puzzles.len() * number;
                inputs.generate(puzzle, self.count, memory, |at| {
                    Some(self.shape.options().text(puzzle, at))
                });
            }
        } else {
            self.shape.check(None)?;
            let _ = self.paths.open()?.visit(Inputs::MEMORY, &mut |mut item| {
                let bytes = item.load().map(|bytes| bytes.into_owned());
                if let Err(error) = bytes.and_then(|it| inputs.add(&item.name, it, self.puzzle)) {
                    refused += 1;
                    output::note(&refusal(&item.name, &error));
                }
                if inputs.memory() < Inputs::MEMORY {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        }
        if inputs.memory() >= Inputs::MEMORY {
            let (count, held) = (text::count(inputs.all().len() as u64), inputs.memory() >> 20);
            output::note(&format!("taking only the first {count} inputs, which fill {held} MiB"));
        }
        if inputs.all().is_empty() {
            return Err(Failure::Input("there is no valid input".into()));
        }
        Ok((inputs, refused))
    }
}
