//! The options that describe generated inputs.

use amphibox::Puzzle;
use amphibox::internal::Options;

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
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub boxes: Option<f64>,

    /// Warehouse: the share of the inner cells that are walls [default: 0.078]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub walls: Option<f64>,

    /// Warehouse: the number of moves [default: 20000]
    #[arg(long, value_name = "N")]
    pub moves: Option<usize>,

    /// Burrow: the depth of the rooms [default: 2]
    #[arg(long, value_name = "N")]
    pub depth: Option<usize>,

    /// Burrow: the number of rooms, with a door at every second cell from cell 2 [default: 4]
    #[arg(long, value_name = "N")]
    pub rooms: Option<usize>,

    /// Burrow: the hallway cell above each room, counted from 0, such as 1,5,7
    #[arg(long, value_name = "CELLS", value_delimiter = ',')]
    pub doors: Option<Vec<usize>>,

    /// Burrow: the cells in the hallway [default: two past the last door]
    #[arg(long, value_name = "N")]
    pub hallway: Option<usize>,

    /// Burrow: only positions with a solution. From depth 5 few random ones have one
    #[arg(long)]
    pub solvable: bool,

    /// Burrow: games under way, with amphipods in the hallway
    #[arg(long)]
    pub under_way: bool,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    width.parse().ok().zip(height.parse().ok()).ok_or("expected a side or WIDTHxHEIGHT")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    number.parse().map(|number: f64| number / whole).or(Err("expected a share, such as 0.5 or 50%"))
}

impl SeriesOptions {
    pub fn options(&self) -> Options {
        let mut it = Options::default();
        (it.seed, it.hard, it.size, it.moves) = (self.seed, self.hard, self.size, self.moves);
        (it.boxes, it.walls, it.depth, it.rooms) = (self.boxes, self.walls, self.depth, self.rooms);
        (it.doors, it.hallway) = (self.doors.clone(), self.hallway);
        (it.solvable, it.under_way) = (self.solvable, self.under_way);
        it
    }

    pub fn check(&self, puzzle: impl Into<Option<Puzzle>>) -> Result<(), Failure> {
        self.options().check(puzzle.into()).map_err(|error| Failure::Usage(error.to_string()))
    }
}
