//! A page to step through a game. Every position is worked out here; the page only shows it.

mod steps;

use askama::Template;
use serde::Serialize;

use self::steps::Steps;
use super::Assets;
use crate::go::{Point, Rectangle, Size, column_name};
use crate::judge::ask::Question;
use crate::judge::{Answer, AnyAnswer, Judge, Mistake, Score};
use crate::record::Record;
use crate::record::diagnostic::{Diagnostic, Diagnostics, excerpt};
use crate::record::replay::Move;
use crate::report::figure::Figure;
use crate::report::figure::lead_graph::{Lead, LeadGraph};
use crate::report::figure::markup;
use crate::report::figure::title::Title;
use crate::report::pictures::error::PictureError;
use crate::report::pictures::options::PictureOptions;
use crate::report::pictures::svg::board::{self, COORDINATE_DISTANCE, COORDINATE_SIZE};
use crate::report::pictures::svg::shapes::STEP;
use crate::report::pictures::svg::stamps::stamps;
use crate::report::pictures::svg::{MARGIN, Theme};
use crate::report::text::count;
use crate::sgf::{Key, NodeId};

/// A browser is slow beyond this. The largest joseki dictionaries have a fifth of it.
const MOST_NODES: usize = 500_000;
/// The steps may take this room, and this many times the record's own. Bare moves take 20 times.
const FREE_BYTES: usize = 1 << 20;
const BYTES_A_BYTE: usize = 32;
const MOST_BYTES: usize = 128 << 20;

/// Facts that are shown as the record has them.
const OTHER_FACTS: [(Key, &str); 11] = [
    (Key::GN, "Name"),
    (Key::PC, "Place"),
    (Key::BT, "Black's team"),
    (Key::WT, "White's team"),
    (Key::TM, "Time"),
    (Key::OT, "Overtime"),
    (Key::ON, "Opening"),
    (Key::AN, "Comments by"),
    (Key::SO, "Source"),
    (Key::CP, "Copyright"),
    (Key::GC, "About"),
];

/// All that `game.js` reads beside the steps.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    columns: Vec<String>,
    rows: u8,
    spacing: i32,
    margin: i32,
    coordinate_distance: i32,
    coordinate_size: i32,
    /// Left, top, right and bottom, where the record's own view is overruled.
    frame: Option<[u8; 4]>,
    start: NodeId,
    end: NodeId,
    /// Whether the board shows where the variations begin, which would give a problem away.
    shows_branches: bool,
    leads: Vec<Option<String>>,
    mistakes: Vec<MistakeNote>,
}

#[derive(Serialize)]
struct MistakeNote {
    count: u32,
    text: String,
    best: Option<(u8, u8)>,
}

#[derive(Template)]
#[template(path = "viewer/viewer.html", config = "src/report/pages/askama.toml")]
struct Page<'a> {
    assets: Assets,
    title: Title,
    /// SVG: the shapes that the script copies onto the board, and the counted position.
    stamps: String,
    counted: String,
    count: Vec<String>,
    graph: Option<&'a LeadGraph>,
    mistakes: Vec<ListedMistake<'a>>,
    diagnostics: Vec<ListedDiagnostic<'a>>,
    facts: Vec<(&'static str, String)>,
    /// JSON with no `<` in it, so that it cannot end its own element.
    data: String,
}

struct ListedMistake<'a> {
    played: &'a Move,
    place: &'static str,
    text: String,
}

struct ListedDiagnostic<'a> {
    diagnostic: &'a Diagnostic,
    /// Where a click goes, and what it rings.
    node: NodeId,
    point: Option<Point>,
}

impl<Q: Question> Answer<'_, Q> {
    /// One page to step through the whole record, which works offline. After [`Judge::score`]
    /// it has the count at the end of the line, and after [`Judge::review`] a graph of the lead.
    pub fn to_html(&self, options: &PictureOptions) -> Result<String, PictureError> {
        self.any().to_html(options)
    }
}

impl AnyAnswer<'_> {
    pub(crate) fn to_html(&self, options: &PictureOptions) -> Result<String, PictureError> {
        let (frame, opening_move) = (self.frame(options)?, options.opening_move as usize);
        let graph = self.review().and_then(LeadGraph::of);
        Viewer { game: self, graph: graph.as_ref(), frame, opening_move }.page()
    }
}

impl Record {
    /// A page to step through the record. [`Answer::to_html`] has the options.
    pub fn to_html(&self) -> Result<String, PictureError> {
        Judge::default().score_and_review(self).to_html(&PictureOptions::new())
    }
}

struct Viewer<'a> {
    /// Its line is the one that the page calls the game.
    game: &'a AnyAnswer<'a>,
    graph: Option<&'a LeadGraph>,
    /// The part of the board to show, whatever the record's own view.
    frame: Option<Rectangle>,
    /// The page opens after this many moves.
    opening_move: usize,
}

impl Viewer<'_> {
    fn page(&self) -> Result<String, PictureError> {
        let ((steps, diagnostics), title) = (self.steps()?, Title::of(self.game.record()));
        let settings = serde_json::to_string(&self.settings())
            .map_err(|error| PictureError::Encoding(error.to_string()))?;
        let data = format!(r#"{{"settings":{settings},"steps":{steps}}}"#).replace('<', "\\u003c");
        let counted = self.game.score().filter(|score| score.result().is_some()).map(|score| {
            let figure = Figure::scored(score);
            let framed = Figure { view: self.frame.unwrap_or(figure.view), ..figure };
            board::pieces(&framed, Theme::Wood, |_| true)
        });
        let modules = [
            include_str!("game.js"),
            include_str!("board.js"),
            include_str!("tree.js"),
            include_str!("viewer.js"),
        ];
        let page = Page {
            assets: Assets::new(include_str!("viewer.css"), &modules),
            title,
            stamps: stamps(self.game.info().size),
            counted: counted.unwrap_or_default(),
            count: self.count(),
            graph: self.graph,
            mistakes: self.mistakes(),
            diagnostics: self.diagnostics(diagnostics.list()),
            facts: self.facts(),
            data,
        };
        Ok(page.to_string())
    }

    /// The page holds every variation, so it lists the faults of them all.
    fn steps(&self) -> Result<(String, Diagnostics), PictureError> {
        let record = self.game.record();
        let nodes = record.tree.len();
        if nodes > MOST_NODES {
            let message =
                format!("the record has {nodes} nodes; a page holds {MOST_NODES} at most");
            return Err(PictureError::TooLarge(message));
        }
        // A record that was built or converted has its text in its values, not in a source.
        let entries = record.tree.entries_of(0..nodes).iter();
        let bytes = nodes + entries.map(|entry| record.tree.raw(entry).len() + 3).sum::<usize>();
        let room = bytes.saturating_mul(BYTES_A_BYTE).saturating_add(FREE_BYTES).min(MOST_BYTES);
        let mut steps = Steps::new(record, room);
        let diagnostics = self.game.judge_every_variation(&mut steps);
        let steps = steps.finish().ok_or_else(|| {
            PictureError::TooLarge(format!("the page would take more than {} MiB", room >> 20))
        })?;
        Ok((steps, diagnostics))
    }

    fn settings(&self) -> Settings {
        let (size, setup) = (self.game.info().size, &self.game.replay().setup);
        let is_problem = !setup.white.is_empty() && !setup.black.is_empty();
        let style = markup::text(self.game.record(), 0, Key::ST);
        let note = |mistake: &Mistake| MistakeNote {
            count: mistake.number,
            text: mistake_text(mistake, size),
            best: mistake.best.and_then(|best| best.point()).map(|Point { x, y }| (x, y)),
        };
        let graph = self.graph.iter();
        Settings {
            columns: (0..size.width()).map(column_name).collect(),
            rows: size.height(),
            spacing: STEP,
            margin: MARGIN,
            coordinate_distance: COORDINATE_DISTANCE,
            coordinate_size: COORDINATE_SIZE,
            frame: self.frame.map(|Rectangle { first, last }| [first.x, first.y, last.x, last.y]),
            start: self.opening_node(),
            end: self.game.replay().last_node,
            shows_branches: !is_problem && !matches!(style.as_deref(), Some("2" | "3")),
            leads: graph
                .clone()
                .flat_map(|graph| &graph.leads)
                .map(|lead| lead.map(Lead::text))
                .collect(),
            mistakes: graph.flat_map(|graph| &graph.mistakes).map(note).collect(),
        }
    }

    fn opening_node(&self) -> NodeId {
        let (tree, moves) = (&self.game.record().tree, self.game.replay().moves());
        match self.opening_move {
            0 => {}
            number if number < moves.len() => return moves[number - 1].node,
            _ => return self.game.replay().last_node,
        }
        // The first node with stones or a choice, so that a problem opens at its question.
        let before_moves =
            moves.first().map_or(self.game.replay().last_node, |first| first.node.max(1) - 1);
        let before_moves = before_moves.min(tree.forks().first().copied().unwrap_or(NodeId::MAX));
        let has =
            |node, keys: [Key; 2]| tree.entries(node).iter().any(|entry| keys.contains(&entry.key));
        let stones = (0..=before_moves).find(|&node| has(node, [Key::AB, Key::AW])).unwrap_or(0);
        let question = (0..=before_moves).find(|&node| has(node, [Key::C, Key::N])).unwrap_or(0);
        stones.max(question)
    }

    fn count(&self) -> Vec<String> {
        let has_lead = |score: &&Score| score.result().is_some() || score.estimate().is_some();
        let (record, Some(score)) = (self.game.record(), self.game.score().filter(has_lead)) else {
            return Vec::new();
        };
        let verdict = [format!("Result: {}", count::verdict(record, score))];
        verdict.into_iter().chain(count::sums(score)).chain(count::details(record, score)).collect()
    }

    fn mistakes(&self) -> Vec<ListedMistake<'_>> {
        let item = |mistake: &Mistake| {
            let played =
                self.game.replay().moves().get((mistake.number as usize).checked_sub(1)?)?;
            let size = self.game.info().size;
            let place = size.vertex_label(played.vertex).unwrap_or("off the board");
            Some(ListedMistake { played, place, text: mistake_text(mistake, size) })
        };
        self.graph.iter().flat_map(|graph| &graph.mistakes).filter_map(item).collect()
    }

    fn diagnostics<'d>(&self, diagnostics: &'d [Diagnostic]) -> Vec<ListedDiagnostic<'d>> {
        let item = |diagnostic: &'d Diagnostic| {
            let point = diagnostic.point.and_then(|name| self.game.info().size.point(name));
            // What is said of a point, and of no node, is said of the counted position.
            let node =
                diagnostic.place.node.or(point.map(|_| self.game.replay().last_node)).unwrap_or(0);
            ListedDiagnostic { diagnostic, node, point }
        };
        let mut sorted: Vec<_> = diagnostics.iter().collect();
        sorted.sort_by_key(|diagnostic| std::cmp::Reverse(diagnostic.severity()));
        sorted.into_iter().map(item).collect()
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let info = self.game.info();
        let understood = [
            ("Result", info.result.as_ref().map(|result| excerpt(&result.text))),
            ("Board", Some(info.size.to_string())),
            ("Rules", info.rules.map(|rules| rules.to_string())),
            ("Komi", info.komi.map(|komi| komi.to_string())),
            (
                "Handicap",
                info.handicap.filter(|&stones| stones > 1).map(|stones| stones.to_string()),
            ),
            ("Event", info.event.clone()),
            ("Date", info.date.clone()),
        ];
        let others =
            OTHER_FACTS.map(|(key, name)| (name, markup::text(self.game.record(), 0, key)));
        let stated = |(name, value): (_, Option<String>)| Some((name, value?));
        understood.into_iter().chain(others).filter_map(stated).collect()
    }
}

fn mistake_text(mistake: &Mistake, size: Size) -> String {
    let better = mistake.best.and_then(|best| size.vertex_label(best));
    let better = better.map(|name| format!("; {name} was better")).unwrap_or_default();
    format!("Loses {:.1} points{better}.", mistake.loss)
}
