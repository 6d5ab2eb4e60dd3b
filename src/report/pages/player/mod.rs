//! A page on one player: their losses beside their opponents', and their worst moves on boards.

use askama::Template;

use super::{Assets, address};
use crate::collection::PlayerReport;
use crate::judge::{Losses, Problem};
use crate::report::figure::Figure;
use crate::report::figure::markup::{Mark, Shape};
use crate::report::text::player::{Rows, against, course, mean, points};

/// The letters on the better move and on the game's.
const LETTERS: [&str; 2] = ["A", "B"];

#[derive(Template)]
#[template(path = "player/player.html", config = "src/report/pages/askama.toml")]
struct Page<'a> {
    assets: Assets,
    report: &'a PlayerReport,
    tables: Vec<(&'static str, Rows)>,
    /// The mean loss that fills a bar.
    longest_bar: f64,
}

impl PlayerReport {
    /// The report as one page that works offline, with a board for each of the worst moves.
    pub fn to_html(&self) -> String {
        let tables = self.tables();
        let sums = tables.iter().flat_map(|(_, rows)| rows).map(|(_, sum)| sum);
        let means = sums.flat_map(|sum| [sum.player.mean(), sum.opponents.mean()]).flatten();
        let longest_bar = means.fold(0.01, f64::max);
        let assets = Assets::new(include_str!("player.css"), &[]);
        Page { assets, report: self, tables, longest_bar }.to_string()
    }
}

impl Page<'_> {
    fn percent(&self, losses: &Losses) -> f64 {
        (100.0 * losses.mean().unwrap_or(0.0) / self.longest_bar).round()
    }
}

fn board(problem: &Problem) -> String {
    let [better, played] =
        [problem.mistake.best, Some(problem.mistake.vertex)].map(|vertex| vertex?.point());
    let shade = better.map(|point| (point, Mark::Shape(Shape::Selected)));
    let letters = [better, played].into_iter().zip(LETTERS);
    let letters = letters.filter_map(|(point, letter)| Some((point?, Mark::Label(letter.into()))));
    address(&Figure {
        last_move: problem.last_move.filter(|&point| problem.board.get(point).is_some()),
        fault: played,
        marks: shade.into_iter().chain(letters).collect(),
        ..Figure::of(&problem.board)
    })
}
