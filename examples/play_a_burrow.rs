//! Plays a burrow a move at a time, asking the solver what each legal move would leave to pay.
//!
//! `cargo run --release --example play_a_burrow`

use amphibox::burrow::Burrow;
use amphibox::generate::Burrows;
use amphibox::{Answer, Input, Part, Solver};

fn main() -> Result<(), amphibox::Error> {
    let solver = Solver::new().only(Part::One);
    let mut burrow: Burrow = Burrows::new(3).text(0).parse()?;
    println!("{burrow}");
    while !burrow.is_sorted() {
        let mut choices = Vec::new();
        for step in burrow.legal_moves() {
            let mut next = burrow.clone();
            next.make(step)?;
            let solution = solver.solve_parsed(&[Input::from(next.clone())]).remove(0)?;
            if let Some(Answer::Value(rest)) = solution.part1 {
                choices.push((u64::from(step.energy()) + rest, next));
            }
        }
        let Some((to_pay, next)) = choices.into_iter().min_by_key(|(to_pay, _)| *to_pay) else {
            println!("no move leads to the goal");
            break;
        };
        println!("{to_pay} to pay before this move\n{next}");
        burrow = next;
    }
    Ok(())
}
