//! Sampling a user's solver with its language's own profiler.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use amphibox::generate::Warehouses;
use amphibox::internal::{Language, Slowness};
use amphibox::profile::SolverProfile;
use amphibox::{Input, Puzzle, text};
use inferno::collapse::{Collapse, perf};
use serde::Deserialize;

use super::stacks::Stacks;
use crate::outside::{Outside, is_installed};

/// No further input is started after this long.
const SAMPLING_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    PySpy,
    Node,
    Perf,
}

/// The stacks of a solver, and the inputs that it was sampled on, in words. An error says in one
/// line why there are none.
pub fn sample(outside: &mut Outside, profile: &SolverProfile) -> Result<(Stacks, String), String> {
    let tool = match profile.language {
        Language::Python => Tool::PySpy,
        Language::Javascript => Tool::Node,
        _ => Tool::Perf,
    };
    tool.is_ready(outside)?;
    let inputs = inputs(outside, profile);
    let folder = outside.tool_folder().map_err(|error| error.to_string())?;

    let (start, parts) = (Instant::now(), outside.setup.parts());
    let (mut stacks, mut runs, mut fault) = (Stacks::default(), 0, None);
    // Each process writes its own file, so each part's program is run apart.
    let by_part = outside.entry().commands.all().count() > 1;
    for input in &inputs {
        for parts in parts.chunks(if by_part { 1 } else { 2 }) {
            tool.wrap(outside, folder.path());
            // A tool prints numbers of its own, so the answers mean nothing here.
            fault = outside.solve(input, parts).err().or(fault);
            outside.end_workers();
            for file in fs::read_dir(&folder).into_iter().flatten().flatten() {
                tool.read(&file.path(), &mut stacks);
                let _ = fs::remove_file(file.path());
            }
        }
        runs += 1;
        // py-spy gives up on a process that takes too long to become Python, so there are more tries.
        if start.elapsed() > SAMPLING_TIME && (stacks.samples() > 0 || runs >= 3) {
            break;
        }
    }
    if stacks.samples() == 0 {
        let fault = fault.map(|fault| format!(": it {fault}")).unwrap_or_default();
        return Err(format!("{} took no samples{fault}", tool.name()));
    }
    let mut taken = format!("by {} on {}", tool.name(), text::plural(runs, profile.puzzle.name()));
    if let Some(Ok(Input::Warehouse(first))) = inputs.first().map(Input::parse) {
        taken += &format!(" of {}", text::plural(first.moves().len(), "move"));
    }
    Ok((stacks, taken))
}

/// Warehouses get as many moves as take about a second, or most samples could be of the start. That
/// is wanted only if the start is the solver's one fault.
fn inputs(outside: &mut Outside, profile: &SolverProfile) -> Vec<String> {
    let starts_slowly =
        matches!(&profile.advice[..], [only] if only.slowness == Slowness::SlowStart);
    if profile.puzzle == Puzzle::Warehouse && !starts_slowly {
        let moves = 1000 * (20.0 / profile.seconds.value).clamp(1.0, 2000.0) as usize;
        let sized: Vec<_> =
            (0..8).map(|index| Warehouses::new(0).moves(moves).text(index)).collect();
        if outside.solve(&sized[0], &outside.setup.parts()).is_ok() {
            return sized;
        }
    }
    profile.inputs.clone()
}

impl Tool {
    fn name(self) -> &'static str {
        match self {
            Self::PySpy => "py-spy",
            Self::Node => "Node",
            Self::Perf => "perf",
        }
    }

    fn is_ready(self, outside: &Outside) -> Result<(), String> {
        let is_node =
            |word: &String| ["node", "nodejs"].iter().any(|it| Path::new(word).ends_with(it));
        Err(match self {
            Self::Node if !outside.entry().commands.all().all(|words| is_node(&words[0])) => {
                "it needs a command that starts with `node`"
            }
            Self::PySpy if !is_installed(self.name()) => {
                "it needs py-spy, which `pip install py-spy` installs"
            }
            Self::Perf if !is_installed(self.name()) => {
                "it needs Linux's perf, which `apt install linux-perf` installs on Debian, and \
                 `apt install linux-tools-generic` on Ubuntu"
            }
            _ => return Ok(()),
        }
        .into())
    }

    /// Has the solver's next process write its samples into a folder.
    fn wrap(self, outside: &mut Outside, folder: &Path) {
        let words = |line: &str, path: &Path, end: &[&str]| -> Vec<OsString> {
            let path = [path.into()].into_iter().chain(end.iter().map(Into::into));
            line.split(' ').map(Into::into).chain(path).collect()
        };
        let file = folder.join("samples");
        match self {
            Self::PySpy => outside.run_under(words(
                "py-spy record --format raw --rate 200 --function --subprocesses --output",
                &file,
                &["--"],
            )),
            Self::Perf => outside.run_under(words(
                "perf record --quiet --no-buildid-cache --freq 999 --call-graph dwarf --output",
                &file,
                &["--"],
            )),
            // Much of an inlined function's time would go to its caller.
            Self::Node => outside.run_with_options(words(
                "--no-turbo-inlining --cpu-prof --cpu-prof-dir",
                folder,
                &[],
            )),
        }
    }

    /// Adds the stacks of a file that it wrote. One that cannot be read has none.
    fn read(self, file: &Path, stacks: &mut Stacks) {
        match self {
            Self::PySpy => add_folded(&fs::read(file).unwrap_or_default(), stacks),
            Self::Node => _ = add_cpu_profile(&fs::read(file).unwrap_or_default(), stacks),
            Self::Perf => {
                // Looking up inlined functions can take perf minutes.
                let mut command = Command::new("perf");
                command.args(["script", "--no-inline", "--fields=-period", "--input"]).arg(file);
                let script = command.output().map(|it| it.stdout).unwrap_or_default();
                let mut folded = Vec::new();
                let _ = perf::Folder::default().collapse(&script[..], &mut folded);
                add_folded(&folded, stacks);
            }
        }
    }
}

/// Adds lines such as `main;play;push 12`, but for those of a build that the command runs first.
fn add_folded(lines: &[u8], stacks: &mut Stacks) {
    for line in String::from_utf8_lossy(lines).lines() {
        let Some((stack, samples)) = line.rsplit_once(' ') else { continue };
        let program = stack.split(';').next().unwrap_or_default();
        let is_build = ["cargo", "rustup", "rustc", "cc", "ld", "rust-lld"].contains(&program);
        if !is_build && !stack.contains("librustc_driver") && !stack.contains("llvm::") {
            // py-spy starts a stack with its process's number, which differs in every run.
            let frames = stack.split(';').filter(|frame| !frame.starts_with("process "));
            stacks.add(frames.filter(|frame| !frame.is_empty()), samples.parse().unwrap_or(0));
        }
    }
}

/// Node's `.cpuprofile`: a tree of calls, and the node that each sample met.
#[derive(Deserialize)]
struct CpuProfile {
    nodes: Vec<CallNode>,
    samples: Vec<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CallNode {
    id: u64,
    call_frame: CallFrame,
    #[serde(default)]
    children: Vec<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CallFrame {
    function_name: String,
    url: String,
    line_number: i64,
}

impl CallFrame {
    fn in_words(&self) -> String {
        let name = if self.function_name.is_empty() { "(anonymous)" } else { &self.function_name };
        match self.url.rsplit('/').next() {
            None | Some("") => name.into(),
            Some(file) => format!("{name} ({file}:{})", self.line_number + 1),
        }
    }
}

fn add_cpu_profile(json: &[u8], stacks: &mut Stacks) -> Option<()> {
    let CpuProfile { nodes, samples } = serde_json::from_slice(json).ok()?;
    let callers: HashMap<u64, &CallNode> = nodes
        .iter()
        .flat_map(|node| node.children.iter().map(move |&child| (child, node)))
        .collect();
    let mut counts: HashMap<u64, u64> = HashMap::new();
    samples.iter().for_each(|&id| *counts.entry(id).or_default() += 1);
    for node in &nodes {
        let outward = std::iter::successors(Some(node), |node| callers.get(&node.id).copied());
        let frames: Vec<_> = outward.take(nodes.len()).map(|node| &node.call_frame).collect();
        // The runner of a worker waits for a second process, which writes a file of its own.
        if !frames.iter().any(|it| ["(idle)", "spawnSync"].contains(&&*it.function_name)) {
            let inward = frames.iter().rev().skip(1).map(|frame| frame.in_words());
            stacks.add(inward, counts.get(&node.id).copied().unwrap_or(0));
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn stacks_of_several_processes_are_merged_and_a_build_is_left_out() {
        let mut stacks = Stacks::default();
        let lines = "process 7:\"python3 a.py\";main;play 3\nprocess 9:\"python3 a.py\";main;play 4\n\
                     main;push;push;look 2\nrustc;parse 50\nprocess 9:\"python3 a.py\"; 5\n";
        add_folded(lines.as_bytes(), &mut stacks);
        assert_eq!(stacks.lines(), ["main;play 7", "main;push;look 2"]);
        assert_eq!(Vec::from_iter(stacks.hottest(1).iter().map(|it| &*it.name)), ["play"]);
    }

    #[test]
    fn a_cpu_profile_gives_its_stacks_without_waiting() {
        let node = |id, name, url, children: &[u64]| {
            let frame = json!({"functionName": name, "url": url, "lineNumber": 4});
            json!({"id": id, "callFrame": frame, "children": children})
        };
        let nodes = [
            node(1, "(root)", "", &[2, 4]),
            node(2, "", "file:///a/day15.js", &[3]),
            node(3, "slice", "", &[]),
            node(4, "(idle)", "", &[]),
        ];
        let mut stacks = Stacks::default();
        let profile = json!({"nodes": nodes, "samples": [3, 4, 3, 2]}).to_string();
        add_cpu_profile(profile.as_bytes(), &mut stacks).unwrap();
        assert_eq!(
            stacks.lines(),
            ["(anonymous) (day15.js:5) 1", "(anonymous) (day15.js:5);slice 2"]
        );
    }
}
