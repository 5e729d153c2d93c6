//! The reasoning, on simulated solvers and engines. No clock is read.

mod by_samples;
mod by_times;

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use super::timer::counts;
use super::*;
use crate::Engine;
use crate::random::Random;
use crate::samples::{Frame, Samples, SourceFile};

/// What a simulated solver's time can depend on, for one part of an input.
#[derive(Clone, Copy, Default)]
struct Facts {
    moves: f64,
    pushes: f64,
    /// The cells that move, counting the robot's.
    moved: f64,
    walls: f64,
    /// The moves whose direction cannot be guessed.
    random_moves: f64,
    side: usize,
    cells: f64,
    boxes_and_walls: f64,
    /// The cells before the robot's, row by row.
    before_robot: f64,
    naive: f64,
    astar: f64,
}

/// Each search is made once for all the tests.
fn states(engine: Engine, text: &str, part: Part) -> f64 {
    type Known = HashMap<(Engine, String, Part), u64>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let search = || counts(engine, text, &[part]).states_expanded;
    *KNOWN.lock().unwrap().entry((engine, text.into(), part)).or_insert_with(search) as f64
}

fn facts(text: &str, part: Part) -> Facts {
    let Some((map, moves)) = text.split_once("\n\n") else {
        let [naive, astar] = [Engine::Flat, Engine::Astar].map(|it| states(it, text, part));
        return Facts { naive, astar, ..Facts::default() };
    };
    let (counts, width) = (counts(Engine::Single, text, &[part]), part.number() as f64);
    Facts {
        moves: counts.moves as f64,
        pushes: (counts.pushes + counts.blocked_pushes) as f64,
        moved: (counts.steps
            + counts.push_sizes.iter().map(|(&size, n)| (size as u64 + 1) * n).sum::<u64>())
            as f64,
        walls: counts.walls as f64,
        random_moves: if moves.starts_with(">v<^>v<^>v") { 0.0 } else { counts.moves as f64 },
        side: map.lines().count(),
        cells: width * map.len() as f64,
        boxes_and_walls: width * map.matches(['#', 'O']).count() as f64,
        before_robot: width * map.find('@').unwrap() as f64,
        ..Facts::default()
    }
}

/// The nanoseconds for one part, or `None` for a wrong answer.
type Model = fn(Facts) -> Option<f64>;

/// What a profiler sees of one part: a line of [`SOURCE`], a function that it calls, and nanoseconds.
type Lines = fn(Facts) -> Vec<(usize, &'static str, f64)>;

const SOURCE: &str = "for step in moves {
    let ahead = cells[robot + step];
    while let Some(at) = list.pop() {
        shove(at);
    }
}";

struct Simulation {
    model: Model,
    /// They take time beyond the model's.
    lines: Option<Lines>,
    /// The seconds before each run.
    start: f64,
    solves_both_anyway: bool,
    jitter: f64,
    random: Random,
    left: f64,
}

impl Simulation {
    /// One run in ten also meets a hiccup of the machine.
    fn noisy(&mut self, seconds: f64) -> f64 {
        let hiccup = if self.random.below(10) == 0 { 5.0 * self.jitter } else { 0.0 };
        seconds * (1.0 + self.jitter * (2.0 * self.random.fraction() - 1.0) + hiccup)
    }
}

impl Timer for Simulation {
    fn solver(&mut self, text: &str, parts: &[Part]) -> Option<f64> {
        let parts = if self.solves_both_anyway { &Part::BOTH } else { parts };
        let in_lines =
            |it| self.lines.iter().flat_map(|lines| lines(it)).map(|it| it.2).sum::<f64>();
        let each = parts.iter().map(|&part| facts(text, part));
        let work: Option<f64> = each.map(|it| Some((self.model)(it)? + in_lines(it))).sum();
        let seconds = self.noisy(self.start + 1e-9 * work?);
        // With this much between two runs there are a dozen rounds at most, and the tests are quick.
        self.left -= seconds + 0.3;
        Some(seconds)
    }

    fn engine(&mut self, engine: Engine, texts: &[String], parts: &[Part]) -> f64 {
        let texts = &texts[..texts.len().min(3)];
        let each = texts.iter().flat_map(|text| parts.iter().map(|&part| facts(text, part)));
        let nanoseconds = each.map(|it| match engine {
            Engine::Naive => 40.0 * it.moves + 400.0 * it.pushes + 1000.0 * it.naive,
            Engine::Flat => 5.0 * it.moves + 30.0 * it.pushes + 200.0 * it.naive,
            Engine::Astar => 1000.0 * it.astar,
            _ => 2.0 * it.moves + 10.0 * it.astar,
        });
        let seconds = 1e-9 * nanoseconds.sum::<f64>() / texts.len() as f64;
        // A seed gives the same noise on every processor, whichever engines it has.
        if matches!(engine, Engine::Avx2 | Engine::Avx512) { seconds } else { self.noisy(seconds) }
    }

    fn states(&self, engine: Engine, text: &str, parts: &[Part]) -> f64 {
        parts.iter().map(|&part| states(engine, text, part)).sum()
    }

    fn sample(&mut self, texts: &[String], _: f64) -> Option<Result<Samples, String>> {
        let (lines, mut samples) = (self.lines?, Samples { tool: "perf", ..Samples::default() });
        samples.sources.insert("a.rs".into(), SourceFile::new("a.rs".into(), SOURCE));
        for (line, function, nanoseconds) in
            Part::BOTH.map(|it| lines(facts(&texts[0], it))).concat()
        {
            let own = Frame { file: "a.rs".into(), line, ..Frame::default() };
            let stack = vec![own, Frame { function: function.into(), ..Frame::default() }];
            samples.add(stack, (nanoseconds / 1e4) as u64 * texts.len() as u64, 1e-5);
        }
        self.left -= 1.0;
        Some(Ok(samples))
    }

    fn left(&self) -> f64 {
        self.left
    }
}

fn simulated(model: Model, start: f64, seed: u64) -> Simulation {
    let random = Random::new(seed, 0);
    Simulation {
        model,
        lines: None,
        start,
        solves_both_anyway: false,
        jitter: 0.1,
        random,
        left: 60.0,
    }
}

fn profile(
    puzzle: Puzzle,
    running: (Language, Launch),
    mut simulation: Simulation,
) -> SolverProfile {
    let settings = Profiler::new(puzzle).running(running.0, running.1).settings;
    settings.profile(&mut simulation, None).unwrap()
}

fn faults(profile: &SolverProfile) -> Vec<Slowness> {
    profile.advice.iter().map(|advice| advice.slowness).collect()
}

const NATIVE: (Language, Launch) = (Language::Compiled, Launch::Program);
const PYTHON: (Language, Launch) = (Language::Python, Launch::Program);
const FUNCTION: (Language, Launch) = (Language::Compiled, Launch::Function);

fn lean(it: Facts) -> Option<f64> {
    Some(2.0 * it.cells + 7.0 * it.moves + 50.0 * it.pushes)
}
