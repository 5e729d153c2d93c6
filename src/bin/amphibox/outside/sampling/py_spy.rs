//! Samples of Python, from py-spy.

use std::path::Path;

use amphibox::internal::{Frame, Samples};

use crate::outside::solver::{Outside, is_installed};

/// Samples in a second.
const RATE: u32 = 1000;

pub fn sample(outside: &mut Outside, inputs: &[String], folder: &Path) -> Result<Samples, String> {
    if !is_installed("py-spy") {
        return Err("they need py-spy, which `pip install py-spy` installs".into());
    }
    if cfg!(target_os = "macos") && !rustix::process::geteuid().is_root() {
        return Err("on macOS, py-spy can sample only as root".into());
    }
    let line =
        format!("py-spy record --format raw --rate {RATE} --full-filenames --subprocesses -o");
    let words = [super::words(&line, &folder.join("samples")), vec!["--".into()]].concat();
    let remedy = "py-spy met no line of the solver's own";
    let mut samples = Samples { tool: "py-spy", remedy, ..Samples::default() };
    for file in outside.files_of_runs(inputs, folder, |it| it.run_under(words.clone())) {
        add(&String::from_utf8_lossy(&file), &mut samples);
    }
    Ok(samples)
}

/// Adds lines such as `process 7:"python3 a.py";main (a.py:9);play (a.py:3) 12`.
fn add(lines: &str, samples: &mut Samples) {
    let frame = |words: &str| {
        let (function, place) = words.strip_suffix(')')?.split_once(" (")?;
        let (file, line) = place.rsplit_once(':')?;
        Some(Frame {
            function: function.into(),
            file: file.into(),
            line: line.parse().ok()?,
            is_inlined: false,
        })
    };
    for (stack, count) in lines.lines().filter_map(|line| line.rsplit_once(' ')) {
        let frames = stack.split(';').filter_map(frame).collect();
        samples.add(frames, count.parse().unwrap_or(0), 1.0 / f64::from(RATE));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stacks_of_several_processes_are_merged() {
        let mut samples = Samples::default();
        let stack = "<module> (/a (1)/b.py:9);play (/a (1)/b.py:3)";
        add(
            &format!(
                "process 7:\"b.py\";{stack} 3\nprocess 9:\"b.py\";{stack} 4\nprocess 9:\"b.py\" 5\n"
            ),
            &mut samples,
        );
        let [(stack, 7)] = Vec::from_iter(samples.stacks).try_into().unwrap_or([(vec![], 0)])
        else {
            panic!()
        };
        let found = Vec::from_iter(stack.iter().map(|it| (&*it.function, &*it.file, it.line)));
        assert_eq!(found, [("<module>", "/a (1)/b.py", 9), ("play", "/a (1)/b.py", 3)]);
    }
}
