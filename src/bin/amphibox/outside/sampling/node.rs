//! Samples of JavaScript, from Node's own profiler.

use std::collections::HashMap;
use std::path::Path;

use amphibox::internal::{Frame, Samples, SourceFile};
use serde::Deserialize;

use crate::outside::Outside;
use crate::own_source;

/// Microseconds between two samples.
const INTERVAL: u32 = 200;

/// Node's `.cpuprofile`: a tree of calls.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CpuProfile {
    nodes: Vec<CallNode>,
    /// In microseconds.
    start_time: f64,
    end_time: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CallNode {
    id: u64,
    call_frame: CallFrame,
    hit_count: u64,
    /// Where in the function it was met.
    #[serde(default)]
    position_ticks: Vec<LineTicks>,
    #[serde(default)]
    children: Vec<u64>,
}

#[derive(Deserialize)]
struct LineTicks {
    line: usize,
    ticks: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CallFrame {
    function_name: String,
    url: String,
    /// Where the function starts, counted from 0.
    line_number: isize,
}

pub fn sample(outside: &mut Outside, inputs: &[String], folder: &Path) -> Result<Samples, String> {
    let is_node = |word: &String| ["node", "nodejs"].iter().any(|it| Path::new(word).ends_with(it));
    if !outside.entry().commands.all().all(|words| is_node(&words[0])) {
        return Err("they need a command that starts with `node`".into());
    }
    // Much of an inlined function's time would go to its caller.
    let line =
        format!("--no-turbo-inlining --cpu-prof --cpu-prof-interval {INTERVAL} --cpu-prof-dir");
    let files = outside
        .files_of_runs(inputs, folder, |it| it.run_with_options(super::words(&line, folder)));
    let remedy = "Node met no line of the solver's own";
    let mut samples = Samples { tool: "Node", remedy, ..Samples::default() };
    for profile in files.iter().filter_map(|it| serde_json::from_slice(it).ok()) {
        add(&profile, &mut samples, |file| {
            own_source::read(&outside.real_path(file), Path::new(""))
        });
    }
    Ok(samples)
}

impl CallFrame {
    fn frame(&self) -> Frame {
        let name = if self.function_name.is_empty() { "(anonymous)" } else { &self.function_name };
        let decoded = |path| percent_encoding::percent_decode_str(path).decode_utf8_lossy().into();
        Frame {
            function: name.into(),
            file: self.url.strip_prefix("file://").map_or(self.url.clone(), decoded),
            line: (self.line_number + 1).max(0) as usize,
            is_inlined: false,
        }
    }
}

fn add(profile: &CpuProfile, samples: &mut Samples, read: impl Fn(&str) -> Option<SourceFile>) {
    let CpuProfile { nodes, start_time, end_time } = profile;
    let callers: HashMap<u64, &CallNode> = nodes
        .iter()
        .flat_map(|node| node.children.iter().map(move |&child| (child, node)))
        .collect();
    let interval =
        1e-6 * (end_time - start_time) / nodes.iter().map(|it| it.hit_count as f64).sum::<f64>();
    let mut sources = HashMap::new();
    for node in nodes.iter().filter(|node| node.hit_count > 0) {
        let outward = std::iter::successors(Some(node), |node| callers.get(&node.id).copied());
        let mut stack = Vec::from_iter(outward.take(nodes.len()).map(|it| it.call_frame.frame()));
        // The last is the root. The runner of a worker waits for a second process, which writes a
        // file of its own.
        stack.pop();
        if stack.iter().any(|it| ["(idle)", "spawnSync"].contains(&&*it.function)) {
            continue;
        }
        // Node does not say where a call was made, so it is taken to be the first that has the name.
        for caller in 1..stack.len() {
            let (call, Frame { file, line, .. }) =
                (format!("{}(", stack[caller - 1].function), &mut stack[caller]);
            let source = sources.entry(file.clone()).or_insert_with(|| read(file)).as_ref();
            let mut below = (*line..).map_while(|number| Some((number, source?.line(number)?)));
            *line = below.find(|(_, text)| text.contains(&call)).map_or(0, |it| it.0);
        }
        stack.reverse();
        // The ticks of a built-in function have the lines of its caller.
        let placed = stack.iter().rposition(|it| !it.file.is_empty());
        let Some(placed) = placed.filter(|_| !node.position_ticks.is_empty()) else {
            samples.add(stack, node.hit_count, interval);
            continue;
        };
        for &LineTicks { line, ticks } in &node.position_ticks {
            stack[placed].line = line;
            samples.add(stack.clone(), ticks, interval);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_cpu_profile_gives_its_lines_without_waiting() {
        let node = |id, name, url, children: &[u64], line: &[usize]| {
            let frame = json!({"functionName": name, "url": url, "lineNumber": 0});
            let ticks = Vec::from_iter(line.iter().map(|line| json!({"line": line, "ticks": 1})));
            json!({"id": id, "callFrame": frame, "children": children, "hitCount": 1, "positionTicks": ticks})
        };
        let nodes = [
            node(1, "(root)", "", &[2, 5], &[]),
            node(2, "", "file:///a%20b.js", &[3, 4], &[4]),
            node(3, "slice", "", &[], &[3]),
            node(4, "clone", "node:internal", &[], &[70]),
            node(5, "(idle)", "", &[], &[]),
        ];
        let profile = json!({"nodes": nodes, "startTime": 0, "endTime": 5e6});
        let mut samples = Samples::default();
        let read = |file: &str| Some(SourceFile::new(file.into(), "play();\nclone(map);\n"));
        add(&serde_json::from_value(profile).unwrap(), &mut samples, read);
        let outermost = samples.stacks.keys().map(|it| (&*it[0].file, it[0].line, it.len()));
        assert_eq!(
            Vec::from_iter(outermost),
            [("/a b.js", 2, 2), ("/a b.js", 3, 2), ("/a b.js", 4, 1)]
        );
        assert_eq!(samples.seconds, 3.0);
    }
}
