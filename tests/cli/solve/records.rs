//! JSON records: their ids and layouts, and earlier results that other tools have rewritten.

use serde_json::json;

use super::{MAP, STUCK, names};
use crate::Folder;

fn record(id: &str) -> String {
    format!("{{\"id\": {id}, \"text\": {}}}\n", json!(MAP))
}

#[test]
fn ids_stay_as_they_are_written() {
    let folder = Folder::new();
    let ids = ["12345678901234567890123", "12345678901234567890124", "1.50", "1e999", "[1, 2]"];
    let lines = ids.into_iter().chain([r#""""#, r#""\u00e9""#, "null"]).map(record);
    folder.write("x", lines.collect::<String>());
    assert_eq!(names(&folder, "x"), [&ids[..], &["", "é", "x:8"]].concat());
    folder.write("before", folder.run("solve x --format jsonl").stdout);
    assert_eq!(folder.run("solve x --expect before").status, Some(0));

    folder.write("x", record("1.50") + &record("[1, 2]"));
    let stored =
        ["1.5", "[1,2]"].map(|id| json!({"input": id, "part1": 3, "part2": 4}).to_string());
    folder.write("before", stored.join("\n"));
    assert_eq!(folder.run("solve x --expect before").status, Some(0));
}

#[test]
fn an_id_past_the_limit_is_refused_by_its_line() {
    let folder = Folder::new();
    folder.write("x", record(&format!("[{}0]", "0,".repeat(40_000))) + &record("2"));
    assert_eq!(names(&folder, "x"), ["x:1!", "2"]);
    assert!(folder.run("solve x").stdout.contains("the id is longer than the limit of 64 KiB"));
}

#[test]
fn an_array_or_records_over_several_lines_are_read() {
    let folder = Folder::new();
    let records = json!([{"id": "a]\\\"}", "text": MAP, "tags": [{}]}, 7, {"text": STUCK}]);
    let pretty = serde_json::to_string_pretty(&records).unwrap();
    let utf16 = format!("\u{feff}{}", pretty.replace('\n', "\r\n    "));
    let utf16 = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [records.to_string().into_bytes(), pretty.clone().into(), utf16] {
        for name in ["x", "x.jsonl"] {
            folder.write(name, &bytes);
            let expected = ["a]\\\"}".into(), format!("{name}:2!"), format!("{name}:3")];
            assert_eq!(names(&folder, name), expected);
        }
    }
    folder.write("x", format!("{:#}\n{:#}\n", records[2], records[2]));
    assert_eq!(names(&folder, "x"), ["x:1", "x:2"]);
    for (cut, last) in [(1, "x:4!"), (20, "x:3!")] {
        folder.write("x", &pretty[..pretty.len() - cut]);
        assert_eq!(names(&folder, "x").last().unwrap(), last);
        assert!(folder.run("solve x").stdout.contains("cut short"));
    }
}

#[test]
fn a_damaged_first_record_or_a_second_byte_order_mark_costs_nothing_else() {
    let folder = Folder::new();
    folder.write("x", format!("{{broken\n{}\u{feff}{}", record("1"), record("2")));
    assert_eq!(names(&folder, "x"), ["x:1!", "1", "2"]);
}

#[test]
fn a_notebook_csv_and_lines_that_end_in_cr_are_named() {
    let folder = Folder::new();
    folder.write("d/book.ipynb", include_str!("../../cases/notes/refused-notebook.ipynb"));
    folder.write("d/table.csv", "id,text\n1,\"####\n#@.#\n####\n\n>\n\"\n");
    folder.write("d/x.jsonl", record("1").repeat(3).replace('\n', "\r"));
    for paths in ["d", "d/book.ipynb d/table.csv d/x.jsonl"] {
        let results = folder.run(&format!("solve {paths} --format jsonl")).json();
        assert_eq!(results.len(), 3);
        for (result, cause) in results.iter().zip(["Jupyter notebook", "is CSV", "CR alone"]) {
            assert!(result["error"]["message"].to_string().contains(cause), "{result}");
        }
        // Only the notebook was never meant as a batch.
        assert_eq!(names(&folder, &format!("{paths} --skip-other")).len(), 2);
    }
}

#[test]
fn expect_takes_results_that_went_through_a_data_frame() {
    let folder = Folder::new();
    let inputs = [MAP, STUCK, "#@X#\n\n>"].into_iter().zip(1..);
    let inputs = inputs.map(|(text, id)| format!("{}\n", json!({"id": id, "text": text})));
    folder.write("x", inputs.collect::<String>());
    let nulls = r#"{"kind":null,"message":null,"line":null}"#;
    let fault = r#"{"kind":"unknown-character","message":"...","line":1.0,"column":null}"#;
    let rows = [
        r#"{"input":1,"puzzle":"warehouse","part1":3.0,"part2":4.0,"reason2":null,"error":null}"#
            .to_owned(),
        format!(
            r#"{{"input":"2","part1":1.3414e4,"part2":null,"reason2":"unsolvable","error":{nulls}}}"#
        ),
        format!(r#"{{"input":3,"puzzle":null,"part1":null,"part2":null,"error":{fault}}}"#),
    ];
    let summary = |before: String| {
        folder.write("before", before);
        folder.run("solve x --expect before").stderr
    };
    for before in [rows.join("\n"), format!("[{}]", rows.join(","))] {
        assert!(summary(before.clone()).contains("; 0 changed or missing"));
        assert!(summary(before.replace("3.0", "5.0")).contains("part 1 was 5, is 3"));
        assert!(summary(before.replace("3.0", "3.5")).contains("3.5 is not a whole number"));
        assert!(summary(before.replace("3.0", "null")).contains("part 1 was null, is 3"));
    }
    assert_eq!(folder.run("solve - --expect -").status, Some(2));
}
