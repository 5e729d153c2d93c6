//! Parses a batch once, and counts what each engine does to solve it.
//!
//! `cargo run --release --example count_work`

use amphibox::generate::Burrows;
use amphibox::{Engine, Input, Part, Solver};

fn main() -> Result<(), amphibox::Error> {
    let inputs = (0..20).map(|index| Input::parse(Burrows::new(1).text(index)));
    let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
    for name in ["naive", "astar", "auto"] {
        let engine: Engine = name.parse()?;
        let counts = Solver::with_engine(engine)?.only(Part::One).count(&inputs);
        println!("{engine:8}{:>10} states expanded", counts.states_expanded);
    }
    Ok(())
}
