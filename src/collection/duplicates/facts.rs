//! Where the records of one game tell different stories.

use crate::collection::player_name::is_damaged;
use crate::record::Info;
use crate::record::value::result::Reason;

/// A fact that the records of one game state differently. One that a record leaves out is none.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Conflict {
    /// `black`, `white`, `date`, `black_rank`, `white_rank`, `event`, `rules`, `komi`, `handicap`
    /// or `result`.
    pub fact: &'static str,
    /// What is said, each version once, sorted.
    pub values: Vec<String>,
}

struct Fact {
    name: &'static str,
    read: fn(&Info) -> Option<String>,
    /// Whether one version, in lower case, only says less than another that begins with it.
    may_be_part: fn(&str) -> bool,
}

const fn exact(name: &'static str, read: fn(&Info) -> Option<String>) -> Fact {
    Fact { name, read, may_be_part: |_| false }
}

const FACTS: [Fact; 10] = [
    exact("black", |info| info.players.black.name.clone()),
    exact("white", |info| info.players.white.name.clone()),
    Fact { name: "date", read: |info| info.date.clone(), may_be_part: |_| true },
    exact("black_rank", |info| info.players.black.rank.clone()),
    exact("white_rank", |info| info.players.white.rank.clone()),
    exact("event", |info| info.event.clone()),
    exact("rules", |info| Some(info.rules?.to_string())),
    exact("komi", |info| Some(info.komi?.to_string())),
    exact("handicap", |info| {
        info.handicap.map(|stones| if stones < 2 { 0 } else { stones }.to_string())
    }),
    Fact { name: "result", read: result, may_be_part: |result| result.ends_with('+') },
];

fn result(info: &Info) -> Option<String> {
    let result = info.result.as_ref()?;
    match (result.reason, result.winner) {
        (Reason::Unknown, winner) => Some(format!("{}+", winner?.letter())),
        _ => Some(result.text.clone()),
    }
}

impl Fact {
    fn conflict(&self, infos: &[&Info]) -> Option<Conflict> {
        let stated = infos.iter().filter_map(|info| (self.read)(info));
        let mut versions: Vec<_> = stated.map(|value| (value.to_lowercase(), value)).collect();
        // In reverse order, a version comes right after a fuller one that covers it.
        versions.sort_unstable_by(|a, b| b.cmp(a));
        versions.dedup_by(|(part, _), (full, _)| {
            part == full || ((self.may_be_part)(part) && full.starts_with(part.as_str()))
        });
        let values: Vec<_> = versions.into_iter().rev().map(|(_, value)| value).collect();
        (values.len() > 1).then_some(Conflict { fact: self.name, values })
    }
}

pub(super) fn conflicts(infos: &[&Info]) -> Vec<Conflict> {
    FACTS.iter().filter_map(|fact| fact.conflict(infos)).collect()
}

/// How many of the facts a record states, and has whole.
pub(super) fn stated(info: &Info) -> usize {
    FACTS.iter().filter_map(|fact| (fact.read)(info)).filter(|value| !is_damaged(value)).count()
}
