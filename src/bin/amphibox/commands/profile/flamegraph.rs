//! Samples as a flame graph, and as a list of the hottest functions.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use amphibox::internal::{Frame, Samples};
use serde::Serialize;

/// How often each stack was met. A stack is its frames from the outermost in, joined by `;`.
#[derive(Default)]
pub struct FlameGraph(BTreeMap<String, u64>);

#[derive(Serialize)]
pub struct HotFunction {
    pub name: String,
    /// The samples in which it was itself at work, and not a function that it called.
    pub samples: u64,
}

impl FlameGraph {
    /// A solver's stacks, from its own outermost function on. What is inlined from a library counts
    /// as part of its caller.
    pub fn of_solver(samples: &Samples) -> Self {
        let name = |frame: &Frame| match Path::new(&frame.file).file_name() {
            Some(file) => format!("{} ({})", frame.function, file.to_string_lossy()),
            None => frame.function.clone(),
        };
        let mut graph = Self::default();
        for (stack, &count) in &samples.stacks {
            let start = stack.iter().position(|frame| samples.is_own(frame)).unwrap_or(0);
            let frames = stack[start..].iter().filter(|it| !it.is_inlined || samples.is_own(it));
            graph.add(frames.map(name), count);
        }
        graph
    }

    /// A function that calls itself stays one frame, so that its time is not spread over levels.
    pub fn add(&mut self, outermost_first: impl IntoIterator<Item: AsRef<str>>, samples: u64) {
        let mut frames: Vec<String> = Vec::new();
        for name in outermost_first {
            let name = amphibox::text::printable(name.as_ref()).replace(';', ",");
            frames.truncate(frames.iter().position(|frame| *frame == name).unwrap_or(frames.len()));
            frames.push(name);
        }
        if !frames.is_empty() {
            *self.0.entry(frames.join(";")).or_default() += samples;
        }
    }

    pub fn hottest(&self, count: usize) -> Vec<HotFunction> {
        let mut own: BTreeMap<&str, u64> = BTreeMap::new();
        for (stack, samples) in &self.0 {
            *own.entry(stack.rsplit(';').next().unwrap_or(stack)).or_default() += samples;
        }
        let mut own = Vec::from_iter(own);
        own.sort_by_key(|&(_, samples)| std::cmp::Reverse(samples));
        let hot = |(name, samples): (&str, u64)| HotFunction { name: name.into(), samples };
        own.into_iter().take(count).map(hot).collect()
    }

    /// Each stack and its count. A tower of one sample is chance, so its sample stays with the frame
    /// that it stands on.
    pub fn lines(&self) -> Vec<String> {
        fn bases(stack: &str) -> impl DoubleEndedIterator<Item = &str> {
            stack.match_indices(';').map(|(end, _)| &stack[..end]).chain([stack])
        }
        let (mut widths, mut kept) = (HashMap::<_, u64>::new(), BTreeMap::<_, u64>::new());
        for (stack, samples) in &self.0 {
            bases(stack).for_each(|base| *widths.entry(base).or_default() += samples);
        }
        for (stack, samples) in &self.0 {
            if let Some(base) = bases(stack).rfind(|base| widths[base] > 1) {
                *kept.entry(base).or_default() += samples;
            }
        }
        kept.iter().map(|(stack, samples)| format!("{stack} {samples}")).collect()
    }

    /// `None` if it has no samples.
    pub fn to_svg(&self) -> Option<Vec<u8>> {
        cfg_select! {
            unix => {
                let mut options = inferno::flamegraph::Options::default();
                options.title = "amphibox profile".into();
                options.deterministic = true;
                let (lines, mut svg) = (self.lines(), Vec::new());
                let lines = lines.iter().map(String::as_str);
                inferno::flamegraph::from_lines(&mut options, lines, &mut svg).ok().map(|()| svg)
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recursion_and_towers_of_one_are_left_out() {
        let mut graph = FlameGraph::default();
        graph.add(["main", "push", "push", "look"], 2);
        graph.add(["main", "parse", "split", "grow"], 1);
        graph.add(["start"], 1);
        assert_eq!(graph.lines(), ["main 1", "main;push;look 2"]);
        assert_eq!(graph.hottest(1)[0].name, "look");
    }
}
