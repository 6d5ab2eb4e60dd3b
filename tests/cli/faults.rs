//! Small files, each after a fault that users have met in kifu. `expected.json` gives a command
//! for each, and what must hold of its answer.

use std::path::Path;

use serde_json::Value;

use crate::common::{ROOT, fixture, run_in};

/// A value is wanted as it is, as `{"not": x}`, or as `{"from": x, "to": y}`.
fn fits(got: &Value, wanted: &Value) -> bool {
    match (wanted.get("not"), wanted.get("from"), wanted.get("to")) {
        (Some(other), ..) => got != other,
        (_, Some(from), Some(to)) => (from.as_f64()..=to.as_f64()).contains(&got.as_f64()),
        _ => got == wanted,
    }
}

fn misses(case: &Value) -> Vec<String> {
    let command = case["run"].as_str().unwrap();
    let is_json = !command.contains("--format");
    let arguments = format!("{command} {}", if is_json { "--format jsonl" } else { "" });
    let run = run_in(&Path::new(ROOT).join("fixtures/faults"), &arguments, "");
    let games = if is_json { run.objects() } else { Vec::new() };
    let first = games.first().cloned().unwrap_or_default();
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let reports = |code: &Value| list(&first["diagnostics"]).iter().any(|d| d["code"] == *code);
    let field = |path: &str| first.pointer(&format!("/{}", path.replace('.', "/")));
    let holds = |key: &str, wanted: &Value| match key {
        "run" | "why" => true,
        "fields" => (wanted.as_object().unwrap().iter())
            .all(|(path, wanted)| fits(field(path).unwrap_or(&Value::Null), wanted)),
        "has" => list(wanted).iter().all(reports),
        "lacks" => !list(wanted).iter().any(reports),
        "prints" => run.out.contains(wanted.as_str().unwrap()),
        "omits" => !run.out.contains(wanted.as_str().unwrap()),
        "games" => *wanted == games.len(),
        "exit" => *wanted == run.code,
        _ => panic!("{command}: {key} is no known demand"),
    };
    let is_silent = run.out.is_empty() && (case["games"] != 0 || run.code > 1);
    let demands = case.as_object().unwrap().iter();
    demands
        .filter(|(key, wanted)| is_silent || !holds(key, wanted))
        .map(|(key, wanted)| format!("kifu {command}: not {key} {wanted}\n{}{}", run.out, run.err))
        .collect()
}

#[test]
fn every_fault_stays_mended() {
    let cases: Vec<Value> = serde_json::from_slice(&fixture("faults/expected.json")).unwrap();
    let misses: Vec<_> = cases.iter().flat_map(misses).collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}
