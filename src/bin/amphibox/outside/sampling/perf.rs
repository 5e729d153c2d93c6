//! Samples of machine code, from Linux's perf.
//!
//! It is attached to the processes that start the solver's, so that one recording can hold hundreds
//! of short runs, and the solver runs just as it does when it is timed.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use amphibox::internal::{Frame, Language, Samples};

use super::debug_info;
use crate::outside::language;
use crate::outside::runner::keeper;
use crate::outside::solver::{Outside, is_installed};

/// A run gets about this many samples, with between so many seconds from one to the next. Each
/// holds 8 KiB of the stack.
const SAMPLES: (f64, f64, f64) = (1500.0, 1e-4, 5e-3);

/// The programs that start or build a solver, besides [`language::BUILDERS`].
const HELPERS: &str = "sh dash bash env rustup compile link asm vet cgo cc1 cc1plus lto1 as ld \
    collect2 ld.lld rust-lld build-script-bu";

/// A place in a program's file, and perf's name for the function there.
#[derive(PartialEq, Eq, PartialOrd, Ord, Debug)]
struct Call<'a> {
    program: &'a str,
    offset: u64,
    function: &'a str,
}

/// The calls from the innermost out.
type Stack<'a> = Vec<Call<'a>>;

pub fn sample(
    outside: &mut Outside,
    inputs: &[String],
    each: f64,
    folder: &Path,
) -> Result<Samples, String> {
    if !is_installed("perf") {
        let lack = "they need Linux's perf, which `apt install linux-perf` installs on Debian, and \
                    `apt install linux-tools-generic` on Ubuntu";
        return Err(lack.into());
    }
    let interval = (each / SAMPLES.0).clamp(SAMPLES.1, SAMPLES.2);
    let file = folder.join("samples");
    let lack = "perf could not record; it needs version 5.16, and `kernel.perf_event_paranoid=2`";
    record(outside, inputs, interval, &file).map_err(|_| lack)?;
    let script = |options: &[&str]| {
        let output =
            Command::new("perf").arg("script").args(options).arg("--input").arg(&file).output();
        String::from_utf8_lossy(&output.map(|it| it.stdout).unwrap_or_default()).into_owned()
    };
    // Unwinding a compiler's stacks would take long, so the solver's threads are picked out first.
    // That needs no symbols.
    let threads = script(&["--fields=pid,tid,comm", "--symfs=/dev/null"]);
    let (own, launching) = solvers_threads(&threads);
    let names = format!("--comms={}", Vec::from_iter(own).join(","));
    // Looking up inlined functions can take perf minutes.
    let stacks = script(&["--no-inline", "--fields=pid,ip,sym,dso", &names]);
    let (stacks, weight) = unwound(stacks_in(&stacks));

    let remedy = match outside.entry().language() {
        _ if !is_installed("addr2line") => "they need addr2line, which is among the binutils",
        Language::Compiled => "they need debug information, as from `-g` or Cargo's `debug = true`",
        _ => "they need Python, Node, or a compiled program with debug information",
    };
    let launcher_seconds = interval * launching as f64;
    let mut samples = Samples { tool: "perf", remedy, launcher_seconds, ..Samples::default() };
    let mut programs: BTreeMap<&str, BTreeSet<u64>> = BTreeMap::new();
    stacks
        .iter()
        .flatten()
        .for_each(|it| _ = programs.entry(it.program).or_default().insert(it.offset));
    let mut frames = HashMap::new();
    for (program, offsets) in programs {
        let found = debug_info::frames(Path::new(program), &offsets);
        if is_outdated(outside, program, found.values().flatten()) {
            samples.remedy = "its source has changed since it was built";
        } else {
            frames.insert(program, found);
        }
    }
    for stack in &stacks {
        let frames = stack.iter().rev().flat_map(|call| {
            let found = frames.get(call.program).and_then(|it| it.get(&call.offset)).cloned();
            // A program with no names at all is still told from the libraries.
            let file = call.program.rsplit('/').next().unwrap_or_default();
            found.unwrap_or_else(|| {
                vec![Frame {
                    function: call.function.replace("[unknown]", &format!("[{file}]")),
                    ..Frame::default()
                }]
            })
        });
        samples.add(frames.collect(), 1, weight * interval);
    }
    Ok(samples)
}

/// perf records for as long as its own command runs. That is `cat`, which shows by its echo that the
/// recording has begun, and ends when we do.
fn record(outside: &mut Outside, inputs: &[String], interval: f64, file: &Path) -> io::Result<()> {
    outside.restart();
    let keepers = Vec::from_iter(outside.launchers.iter().map(|it| it.runner.keeper.to_string()));
    // It asks for nothing of the kernel's, so it needs no privilege.
    let line = format!(
        "record --no-buildid --no-buildid-cache --no-bpf-event --synth=task --call-graph dwarf \
         --user-callchains --event cpu-clock:u --count {:.0} --pid {} --output",
        1e9 * interval,
        keepers.join(",")
    );
    let mut command = Command::new("perf");
    command.args(super::words(&line, file)).args(["--", "cat"]);
    let mut perf =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let (mut ask, mut echo) =
        perf.stdin.take().zip(perf.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
    let begun = ask.write_all(b"\n").and_then(|()| echo.read_exact(&mut [0]));
    let parts = outside.setup.parts();
    let _ = begun.is_ok() && inputs.iter().all(|input| outside.solve(input, &parts).is_ok());
    outside.end_workers();
    drop(ask);
    perf.wait().and(begun)
}

/// The names of the solver's threads, and how many samples are of its launcher and compilers. Each
/// line is a sample, as in `rustc 71/75`. A process is named by its first thread, and a launcher may
/// become the solver.
fn solvers_threads(lines: &str) -> (BTreeSet<&str>, u64) {
    let (mut programs, mut own, mut launching) = (HashMap::new(), BTreeSet::new(), 0);
    let samples = lines.lines().filter_map(|line| {
        let (name, ids) = line.trim().rsplit_once(' ')?;
        Some((name.trim(), ids.split_once('/')?))
    });
    for (name, (process, thread)) in samples.filter(|(name, _)| *name != keeper::NAME) {
        if process == thread {
            programs.insert(process, name);
        }
        let program = programs.get(process).copied().unwrap_or(name);
        if [language::BUILDERS, HELPERS]
            .iter()
            .flat_map(|it| it.split_whitespace())
            .any(|it| it == program)
        {
            launching += 1;
        } else {
            own.insert(name);
        }
    }
    (own, launching)
}

/// Each sample's process and stack. It is a paragraph with the process's id, and then a line such as
/// `1528b day15::play (/home/ann/day15)` for each call.
fn stacks_in<'a>(script: &'a str) -> Vec<(&'a str, Stack<'a>)> {
    let call = |line: &'a str| {
        let (offset, rest) = line.strip_prefix('\t')?.trim().strip_suffix(')')?.split_once(' ')?;
        let (function, program) = rest.split_at(rest.find(" (/").or(rest.rfind(" ("))?);
        let call = Call {
            program: &program[2..],
            offset: u64::from_str_radix(offset, 16).ok()?,
            function,
        };
        Some(call).filter(|it| it.program != "[unknown]")
    };
    let samples = script.split("\n\n").filter_map(|sample| sample.split_once('\n'));
    samples.map(|(process, stack)| (process, stack.lines().filter_map(call).collect())).collect()
}

/// The stacks of the processes that perf could unwind, if there are any, and how many samples each
/// stands for.
///
/// perf can take a launcher's copy of the C library for the solver's, and then finds no caller for
/// anything in it. Which processes that hits is chance. It cannot happen with our own process, whose
/// libraries `--synth=task` keeps from it.
fn unwound<'a>(mut samples: Vec<(&str, Stack<'a>)>) -> (Vec<Stack<'a>>, f64) {
    let (all, mut counts) = (samples.len(), HashMap::<_, [usize; 2]>::new());
    for (process, stack) in &samples {
        let [count, bare] = counts.entry(*process).or_default();
        *count += 1;
        *bare += usize::from(stack.len() < 2);
    }
    counts.retain(|_, [count, bare]| *bare < 5 || 20 * *bare < *count);
    if 10 * counts.values().map(|[count, _]| count).sum::<usize>() > all {
        samples.retain(|(process, _)| counts.contains_key(process));
    }
    let weight = all as f64 / samples.len() as f64;
    (samples.into_iter().map(|(_, stack)| stack).collect(), weight)
}

/// Whether the user has changed a source of a program since it was built, so that its lines have moved.
fn is_outdated<'a>(
    outside: &Outside,
    program: &str,
    frames: impl Iterator<Item = &'a Frame>,
) -> bool {
    let date = |file: &str| outside.real_path(file).metadata().and_then(|it| it.modified()).ok();
    let files = BTreeSet::from_iter(frames.map(|frame| &*frame.file).filter(|it| !it.is_empty()));
    let mut own =
        files.into_iter().filter(|it| !crate::own_source::is_library(&outside.real_path(it)));
    let built = date(program).filter(|_| outside.entry().builder().is_none());
    built.is_some() && own.any(|file| date(file) > built)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_launcher_and_a_compilers_threads_are_left_out() {
        let lines =
            " solver-keeper 1/2\n cargo 7/7\n rustc 8/8\n opt cgu.0 8/9\n day 15 7/7\n pool 7/12\n";
        assert_eq!(solvers_threads(lines), (["day 15", "pool"].into(), 3));
    }

    #[test]
    fn a_call_may_have_brackets_in_its_name_and_path() {
        let script = "7 \n\t  1f f(int (*)()) (/b (1)/a)\n\t  ff [unknown] ([unknown])\n\n";
        let call = Call { program: "/b (1)/a", offset: 31, function: "f(int (*)())" };
        assert_eq!(stacks_in(script), [("7 ", vec![call])]);
    }

    #[test]
    fn a_process_that_was_not_unwound_is_left_out_unless_all_are() {
        let process = |id, calls| format!("{id}\n{}\n", "\t1f f (/a)\n".repeat(calls)).repeat(10);
        let (bare, both) = (process(7, 1), process(7, 1) + &process(8, 2));
        let kept = |script| {
            let (stacks, weight) = unwound(stacks_in(script));
            (stacks.len(), stacks[0].len(), weight)
        };
        assert_eq!([kept(&bare), kept(&both)], [(10, 1, 1.0), (10, 2, 2.0)]);
    }
}
