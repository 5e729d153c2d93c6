use super::*;

/// Samples of one file. A stack is its frames, each as a function's name and any line of that file.
fn samples(name: &str, text: &str, stacks: &[(&[(&str, usize)], u64)]) -> Samples {
    let mut samples = Samples { tool: "perf", remedy: "build with `-g`", ..Samples::default() };
    samples.sources.insert(name.into(), SourceFile::new(name.into(), text));
    for &(stack, count) in stacks {
        let frame = |&(function, line): &(&str, usize)| {
            let file = if line > 0 { name } else { "" }.into();
            Frame { function: function.into(), file, line, is_inlined: false }
        };
        samples.add(stack.iter().map(frame).collect(), count, 0.001);
    }
    samples.keep_own();
    samples
}

#[test]
fn time_in_a_library_is_charged_to_the_line_that_called_it_and_named() {
    let text = "pub struct At(u8);\nplay();\n    seen.insert(at);\n    let before = map.clone();\n";
    let insert = "hashbrown::map::HashMap<K,V,S,A>::insert";
    let clone = "<alloc::vec::Vec<T,A> as core::clone::Clone>::clone";
    let found = samples(
        "a.rs",
        text,
        &[
            (&[("main", 2), ("play", 3), (insert, 0), ("hash", 1)], 30),
            (&[("main", 2), ("play", 3), (insert, 0), ("malloc", 0)], 20),
            (&[("main", 2), ("play", 4), (clone, 0), ("malloc", 0)], 25),
            (&[("main", 2), ("std::vector<int, std::_Hashtable<int> >::back", 0)], 15),
            (&[("malloc", 0)], 10),
            (&[("_dl_start", 0)], 900),
        ],
    );
    assert_eq!(
        found.hot_lines("a map".into()).to_string(),
        "The hot lines, in 100 samples by perf on a map:
  50.0%  a.rs:3  hashing, allocating  seen.insert(at);
  25.0%  a.rs:4  copying              let before = map.clone();
  15.0%  a.rs:2                       play();\n"
    );
}

#[test]
fn with_no_lines_the_work_is_still_named_and_one_line_says_how_to_get_them() {
    let found = samples("a.c", "", &[(&[("main", 0), ("malloc", 0)], 3), (&[("main", 0)], 1)]);
    assert_eq!(found.tally().share(|it| it.is(&[Work::Allocating])), 0.75);
    assert_eq!(found.hot_lines(String::new()).to_string(), "No hot lines: build with `-g`.\n");
}

#[test]
fn a_scripts_work_is_told_from_its_text() {
    use Work::*;
    let tables = "walls, boxes = set(), set()\nconst seen = new Map();\ngrid: dict[P, str] = {}\n\
                  STEPS = {'<': -1}\ncells = list(text)\n";
    for (line, work) in [
        ("if (x, y) in boxes:", Some(Hashing)),
        ("seen.set(`${x},${y}`, 1);", Some(Hashing)),
        ("cell = self.grid[at]", Some(Hashing)),
        ("cell = subgrid[at] + cells[at + STEPS[move]]", None),
        ("for box in boxes:", None),
        ("if at in boxes_left:", None),
        ("before = set(boxes)", Some(Copying)),
        ("return [list(row) for row in grid]", Some(Copying)),
        ("rows = list(map(int, words))", None),
        ("const seen = new Set([robot]);", Some(Allocating)),
        ("cost, state = heapq.heappop(queue)", Some(Queue)),
        ("queue.sort((a, b) => b[0] - a[0]);", Some(Sorting)),
        ("const key = JSON.stringify(state);", Some(Text)),
    ] {
        let work_in =
            |name: &str| SourceFile::new(name.into(), &format!("{tables}{line}")).work_at(6);
        assert_eq!((work_in("a.py"), work_in("a.rs")), (work, None), "{line}");
    }
}

#[test]
fn a_loops_body_is_told_by_its_indent() {
    let text = "fn a() {\n  'm: for(x) {\n    if x {\n\n      y;\n    }\n    while z {}\n  }\n  format;\n}";
    let file = SourceFile::new("a.rs".into(), text);
    let inside = Vec::from_iter((0..12).filter(|&line| file.is_in_loop(line)));
    assert_eq!(inside, [3, 5, 6]);
}

#[test]
fn a_types_declaration_is_told_from_its_code() {
    let text =
        "#[derive(Hash)]\nstruct A {\n  b: u8,\n}\nimpl A {\n  fn c() {}\n}\nstruct A a = d();";
    let lines = |name: &str| {
        let file = SourceFile::new(name.into(), text);
        Vec::from_iter((0..10).filter(|&line| file.declares_type(line)))
    };
    assert_eq!([lines("a.rs"), lines("a.cpp")], [vec![1, 2, 3], vec![1, 2]]);
}

#[test]
fn a_line_stays_text_and_fits_the_screen() {
    let text = format!("\x1b[2J{}", "é".repeat(500));
    let table = samples("a.c", &text, &[(&[("main", 1)], 1)]).hot_lines(String::new()).to_string();
    assert!(
        !table.contains('\x1b') && table.lines().all(|it| it.chars().count() <= 100),
        "{table}"
    );
}
