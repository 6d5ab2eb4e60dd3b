//! Queries and answers, as KataGo's `docs/Analysis_Engine.md` describes them.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::engine::Stretch;
use crate::go::{Color, Grid, KoRule, Points, Rules, Scoring, Size, Vertex};

/// KataGo takes a komi in half points, up to this.
const LARGEST_KOMI: f64 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// The lead and the best move, at the start and after every move.
    EveryPosition,
    /// The lead and the owner of each point, after the last move.
    LastPosition,
}

#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub stretch: Stretch,
    /// Whose turn it is at the start.
    pub first_to_play: Color,
    pub rules: Rules,
    pub komi: Points,
    pub handicap: u32,
    /// The stones that Black took before the start, less those that White took.
    pub earlier_captures: i64,
    pub wanted: Wanted,
}

/// KataGo's opinion of one position.
#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    /// Black's, with komi.
    pub lead: f64,
    /// The best move and those that it expects to follow.
    pub best_line: Vec<Vertex>,
    /// From 1 for Black to -1 for White.
    pub ownership: Option<Grid<f32>>,
}

impl Query {
    pub(super) fn turns(&self) -> RangeInclusive<usize> {
        let last = self.stretch.moves.len();
        if self.wanted == Wanted::EveryPosition { 0..=last } else { last..=last }
    }

    /// With pass stones, territory gives what area gives.
    fn counts_territory(&self) -> bool {
        self.rules.scoring == Scoring::Territory && !self.rules.pass_stones
    }

    /// All that White has which KataGo cannot see. It does tell a handicap from the stones, but
    /// forgets it once a player moves twice in a row, so the compensation goes in here too.
    fn exact_komi(&self) -> f64 {
        let compensation = self.rules.compensation.points(self.handicap);
        let captures = if self.counts_territory() { self.earlier_captures } else { 0 };
        self.komi.to_f64() + (i64::from(compensation) - captures) as f64
    }

    fn komi_sent(&self) -> f64 {
        ((self.exact_komi() * 2.0).round() / 2.0).clamp(-LARGEST_KOMI, LARGEST_KOMI)
    }

    fn rules(&self) -> Value {
        let rules = self.rules;
        json!({
            "ko": match rules.ko {
                KoRule::Simple => "SIMPLE",
                KoRule::Positional => "POSITIONAL",
                KoRule::Situational => "SITUATIONAL",
            },
            "scoring": if self.counts_territory() { "TERRITORY" } else { "AREA" },
            "tax": if rules.group_tax { "ALL" } else if rules.seki_tax { "SEKI" } else { "NONE" },
            "suicide": rules.suicide,
            "hasButton": rules.button && !self.counts_territory(),
            "whiteHandicapBonus": "0",
            // People pass with dead stones still on the board.
            "friendlyPassOk": !self.counts_territory(),
        })
    }

    /// One line of JSON. Without `visits`, the configuration decides.
    pub(super) fn text(&self, id: &str, visits: Option<u32>) -> String {
        let size = self.stretch.size;
        let pair =
            |(color, vertex): (Color, Vertex)| json!([color.letter(), size.vertex_label(vertex)]);
        let mut query = json!({
            "id": id,
            "boardXSize": size.width(),
            "boardYSize": size.height(),
            "rules": self.rules(),
            "komi": self.komi_sent(),
            "initialStones": self.stretch.placements().map(pair).collect::<Value>(),
            "initialPlayer": self.first_to_play.letter(),
            "moves": self.stretch.moves.iter().copied().map(pair).collect::<Value>(),
            "analyzeTurns": self.turns().collect::<Value>(),
        });
        if let Some(visits) = visits {
            query["maxVisits"] = visits.into();
        }
        match self.wanted {
            Wanted::LastPosition => query["includeOwnership"] = true.into(),
            // One visit tries no move, so only the policy can name the best.
            Wanted::EveryPosition if visits.is_none_or(|visits| visits == 1) => {
                query["includePolicy"] = true.into();
            }
            Wanted::EveryPosition => {}
        }
        query.to_string()
    }

    /// The turn that an answer is about and what it says, or what is wrong with it.
    pub(super) fn understand(&self, answer: &str) -> Result<(usize, Evaluation), String> {
        let size = self.stretch.size;
        let Answer { turn_number, root_info, move_infos, policy, ownership } =
            serde_json::from_str(answer).map_err(|error| error.to_string())?;
        if !self.turns().contains(&turn_number) {
            return Err(format!("it is about turn {turn_number}, which was not asked for"));
        }
        // No lead is more than all the points, as many prisoners as moves, and the komi.
        if root_info.score_lead.abs() > (4 * size.area() + self.stretch.moves.len()) as f64 + 1000.0
        {
            return Err(format!("nobody can lead by {:e}", root_info.score_lead));
        }
        let best_line = match move_infos.into_iter().min_by_key(|candidate| candidate.order) {
            Some(best) => {
                let names = [&best.vertex].into_iter().chain(best.pv.iter().skip(1));
                names.map(|name| vertex(size, name)).collect::<Result<_, _>>()?
            }
            None => favourite(size, &policy).into_iter().collect(),
        };
        if self.wanted == Wanted::LastPosition && ownership.len() != size.area() {
            return Err(format!(
                "it gives the owners of {} points, not {}",
                ownership.len(),
                size.area()
            ));
        }
        let ownership =
            (ownership.len() == size.area()).then(|| Grid::from_values(size, ownership));
        let lead = root_info.score_lead + self.komi_sent() - self.exact_komi();
        Ok((turn_number, Evaluation { lead, best_line, ownership }))
    }
}

fn vertex(size: Size, name: &str) -> Result<Vertex, String> {
    let pass = name.eq_ignore_ascii_case("pass").then_some(Vertex::Pass);
    pass.or(size.point(name).map(Vertex::At)).ok_or_else(|| format!("`{name}` is no move"))
}

/// The policy lists the points in reading order, and then the pass.
fn favourite(size: Size, policy: &[f32]) -> Option<Vertex> {
    let moves = size.points().map(Vertex::At).chain([Vertex::Pass]);
    let best = moves.zip(policy).max_by(|(_, one), (_, other)| one.total_cmp(other));
    best.filter(|_| policy.len() == size.area() + 1).map(|(vertex, _)| vertex)
}

/// What any line from KataGo may have.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Envelope {
    pub id: Option<String>,
    pub error: Option<String>,
    pub warning: Option<String>,
    pub field: Option<String>,
    #[serde(default)]
    pub is_during_search: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    turn_number: usize,
    root_info: RootInfo,
    #[serde(default)]
    move_infos: Vec<MoveInfo>,
    #[serde(default)]
    policy: Vec<f32>,
    #[serde(default)]
    ownership: Vec<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RootInfo {
    score_lead: f64,
}

#[derive(Deserialize)]
struct MoveInfo {
    #[serde(rename = "move")]
    vertex: String,
    #[serde(default)]
    order: u32,
    #[serde(default)]
    pv: Vec<String>,
}
