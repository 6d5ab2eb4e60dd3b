//! Guards the estimator on games that KataGo played against itself, and that training never saw.
//! Each record stops with neutral points open. Its RE and the lead in V are model-labelled.
//!
//! The bounds leave room for the luck of one training run.

use serde_json::Value;

use crate::common::{fixture, run};

fn records() -> Vec<String> {
    let text = String::from_utf8(fixture("scoring/self-play.sgf")).unwrap();
    text.lines().map(str::to_owned).collect()
}

fn scores(records: &[String]) -> Vec<Value> {
    let scores = run("score - --format jsonl", records.join("\n")).objects();
    assert_eq!(scores.len(), records.len());
    scores
}

fn share<T>(all: &[T], holds: impl Fn(&T) -> bool) -> f64 {
    all.iter().filter(|each| holds(each)).count() as f64 / all.len() as f64
}

#[test]
fn most_games_are_counted_as_the_engine_played_them_out() {
    let scores = scores(&records());
    let exact = share(&scores, |score| score["agrees"] == true);
    let contradicted = share(&scores, |score| score["contradicts"] == true);
    assert!(exact >= 0.6 && contradicted <= 0.1, "{exact} exact, {contradicted} contradicted");
}

#[test]
fn in_the_middle_nothing_is_counted_and_the_lead_is_near_the_engines() {
    let first_half = |record: &String| {
        let (moves, rest) = record.split_once("V[").unwrap();
        (format!("{moves})"), rest.split_once(']').unwrap().0.parse::<f64>().unwrap())
    };
    let (halves, engines): (Vec<_>, Vec<_>) = records().iter().map(first_half).unzip();
    let scores = scores(&halves);
    assert_eq!(share(&scores, |score| score["finished"] == true), 0.0);

    // Low, best guess and high, each less the engine's lead.
    let off = |(score, engine): (&Value, &f64)| {
        ["low", "points", "high"].map(|end| score["lead"][end].as_f64().unwrap() - engine)
    };
    let offs: Vec<_> = scores.iter().zip(&engines).map(off).collect();
    let error = offs.iter().map(|[_, guess, _]| guess.abs()).sum::<f64>() / offs.len() as f64;
    let held = share(&offs, |&[low, _, high]| low <= 0.0 && 0.0 <= high);
    assert!(error <= 5.0 && held >= 0.8, "{error} points off, {held} within the range");
}
