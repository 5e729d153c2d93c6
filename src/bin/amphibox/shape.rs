//! The options that describe generated inputs.

use amphibox::generate::{Burrows, Warehouses};
use amphibox::{Error, Puzzle, burrow, limits};

use crate::options;
use crate::status::Failure;

/// What generated inputs look like.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Generated inputs")]
pub struct SeriesOptions {
    /// The seed of the series
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,

    /// Make cases that catch mistakes: pyramids, diamonds, offset stacks, near-deadlocks
    #[arg(long)]
    pub hard: bool,

    /// Warehouse: the side of the map, or WIDTHxHEIGHT [default: 50]
    #[arg(long, value_parser = size)]
    pub size: Option<(usize, usize)>,

    /// Warehouse: the share of the inner cells that are boxes [default: 0.255]
    #[arg(long, value_name = "SHARE", alias = "density", value_parser = share)]
    pub boxes: Option<f64>,

    /// Warehouse: the share of the inner cells that are walls [default: 0.078]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub walls: Option<f64>,

    /// Warehouse: the number of moves [default: 20000]
    #[arg(long, value_name = "N", value_parser = options::within(0, MOST_MOVES))]
    pub moves: Option<usize>,

    /// Burrow: the depth of the rooms [default: 2]
    #[arg(long, value_name = "N", value_parser = options::within(1, limits::BURROW_DEPTH))]
    pub depth: Option<usize>,

    /// Burrow: the number of rooms, with a door at every second cell from cell 2 [default: 4]
    #[arg(long, value_name = "N", value_parser = options::within(2, limits::BURROW_ROOMS))]
    pub rooms: Option<usize>,

    /// Burrow: the hallway cell above each room, counted from 0, such as 1,5,7
    #[arg(long, value_name = "CELLS", value_delimiter = ',', conflicts_with = "rooms")]
    #[arg(value_parser = options::within(0, limits::BURROW_HALLWAY - 1))]
    pub doors: Option<Vec<usize>>,

    /// Burrow: the cells in the hallway [default: two past the last door]
    #[arg(long, value_name = "N", value_parser = options::within(2, limits::BURROW_HALLWAY))]
    pub hallway: Option<usize>,

    /// Burrow: only positions with a solution. From depth 5 few random ones have one
    #[arg(long)]
    pub solvable: bool,

    /// Burrow: games under way, with amphipods in the hallway
    #[arg(long)]
    pub under_way: bool,
}

/// With the largest map, this many moves are still within the limit on an input.
const MOST_MOVES: usize = 50_000_000;

fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |text: &str| text.parse().ok().filter(|side| (3..=limits::MAP_SIDE).contains(side));
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    side(width)
        .zip(side(height))
        .ok_or_else(|| format!("expected a side or WIDTHxHEIGHT, from 3 to {}", limits::MAP_SIDE))
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.strip_suffix('%').map_or_else(
        || text.parse(),
        |percent| percent.parse().map(|percent: f64| percent / 100.0),
    );
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a share from 0 to 1, or from 0% to 100%")
}

impl SeriesOptions {
    /// Whether any option for this puzzle alone was given.
    pub fn describes(&self, puzzle: Puzzle) -> bool {
        match puzzle {
            Puzzle::Warehouse => {
                self.size.is_some()
                    || self.boxes.is_some()
                    || self.walls.is_some()
                    || self.moves.is_some()
            }
            _ => self.depth.is_some() || self.solvable || self.under_way || self.is_reshaped(),
        }
    }

    /// Whether a burrow's rooms, doors or hallway were given.
    pub fn is_reshaped(&self) -> bool {
        self.rooms.is_some() || self.doors.is_some() || self.hallway.is_some()
    }

    fn burrow_shape(&self) -> Result<burrow::Shape, Error> {
        let evenly = || (1..=self.rooms.unwrap_or(4)).map(|room| 2 * room).collect();
        let doors = self.doors.clone().unwrap_or_else(evenly);
        let roomy = doors.last().map_or(0, |last| limits::BURROW_HALLWAY.min(last + 3));
        burrow::Shape::new(self.hallway.unwrap_or(roomy), &doors)
    }

    /// Refuses options that do not go with a puzzle, or with each other.
    pub fn check(&self, puzzle: Puzzle) -> Result<(), Failure> {
        let burrow = self.burrow_shape().map_err(|error| Failure::Usage(error.to_string()))?;
        let fault = match puzzle {
            Puzzle::Warehouse if self.describes(Puzzle::Burrow) => {
                "--depth, --rooms, --doors, --hallway, --solvable and --under-way are for burrows"
            }
            Puzzle::Burrow if self.describes(Puzzle::Warehouse) => {
                "--size, --boxes, --walls and --moves are for warehouses"
            }
            _ if self.boxes.unwrap_or(0.0) + self.walls.unwrap_or(0.0) > 1.0 => {
                "--boxes and --walls add up to more than 1"
            }
            _ if self.under_way && burrow.stops().next().is_none() => {
                "--under-way needs a hallway cell that is not a door"
            }
            _ => return Ok(()),
        };
        Err(Failure::Usage(fault.into()))
    }

    /// One input of the series.
    pub fn text(&self, puzzle: Puzzle, index: u64) -> String {
        fn given<S, T>(series: S, option: Option<T>, apply: impl FnOnce(S, T) -> S) -> S {
            match option {
                Some(value) => apply(series, value),
                None => series,
            }
        }
        fn switched<S>(series: S, on: bool, apply: impl FnOnce(S) -> S) -> S {
            if on { apply(series) } else { series }
        }
        match puzzle {
            Puzzle::Warehouse => {
                let series =
                    given(Warehouses::new(self.seed), self.size, |series, (width, height)| {
                        series.size(width, height)
                    });
                let series = given(
                    given(series, self.boxes, Warehouses::boxes),
                    self.walls,
                    Warehouses::walls,
                );
                switched(given(series, self.moves, Warehouses::moves), self.hard, Warehouses::hard)
                    .text(index)
            }
            _ => {
                let series =
                    given(Burrows::new(self.seed), self.burrow_shape().ok(), Burrows::shape);
                let series =
                    switched(given(series, self.depth, Burrows::depth), self.hard, Burrows::hard);
                switched(
                    switched(series, self.solvable, Burrows::solvable),
                    self.under_way,
                    Burrows::under_way,
                )
                .text(index)
            }
        }
    }
}
