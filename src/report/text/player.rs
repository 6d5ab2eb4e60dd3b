//! A player's report as text, and the words that its page shares.

use crate::collection::{Comparison, LostLead, Phase, PlayerReport};
use crate::go::{Color, Size};
use crate::judge::{Losses, Mistake};
use crate::record::Info;
use crate::record::diagnostic::excerpt;
use crate::report::counted;
use crate::report::terminal::safe;

/// The text lists this many, and the page and JSON all.
const LOST_LEADS_SHOWN: usize = 10;
const NAMES_SHOWN: usize = 5;

/// Some rows of the table of losses, each with its label.
pub(in crate::report) type Rows = Vec<(String, Comparison)>;

impl PlayerReport {
    /// The report as `kifu review --player` prints it.
    pub fn to_text(&self) -> String {
        let mut lines = vec![format!("{}: {}", self.heading(), self.extent())];
        if self.total().games > 0 {
            lines.push(String::new());
            lines.push("Loss a move   player  opponents   games   moves  mistakes".to_owned());
            let row = |(label, Comparison { games, player, opponents }): (String, Comparison)| {
                let (own, theirs, Losses { moves, mistakes, .. }) =
                    (mean(&player), mean(&opponents), player);
                format!("  {label:<10} {own:>7} {theirs:>10} {games:>7} {moves:>7} {mistakes:>9}")
            };
            lines.extend(self.tables().into_iter().flat_map(|(_, rows)| rows).map(row));
            lines.extend(self.lost_lead_lines());
            lines.extend(self.worst_move_lines());
        }
        lines.iter().map(|line| safe(line) + "\n").collect()
    }

    fn lost_lead_lines(&self) -> Vec<String> {
        let games = self.lost_leads();
        let heading = match games.len() {
            0 => "No game was lost from ahead.".to_owned(),
            all @ ..=LOST_LEADS_SHOWN => format!("{} lost from ahead:", counted(all, "game")),
            all => format!("The worst {LOST_LEADS_SHOWN} of {all} games lost from ahead:"),
        };
        let rows = games.into_iter().take(LOST_LEADS_SHOWN).flat_map(|lost| {
            let game = format!("  {}, {}", lost.source, against(&lost.info, lost.color));
            [game, format!("    {}", course(lost))]
        });
        [String::new(), heading].into_iter().chain(rows).collect()
    }

    fn worst_move_lines(&self) -> Vec<String> {
        let heading = match self.worst_moves() {
            [] => "No move lost enough to be called a mistake.",
            _ => "The worst moves:",
        };
        let rows = self.worst_moves().iter().map(|(source, problem)| {
            let (Mistake { number, color, loss, .. }, size) = (&problem.mistake, problem.info.size);
            let (point, better) = points(&problem.mistake, size);
            let better = better.map(|better| format!("better: {better}")).unwrap_or_default();
            format!("{number:>5}  {color}  {point:<4}  loses {loss:>5.1}  {better:<12}  {source}")
        });
        [String::new(), heading.to_owned()].into_iter().chain(rows).collect()
    }

    /// `Ada`, or `Ada, ada77` if the player goes by several names.
    pub(in crate::report) fn heading(&self) -> String {
        let names: Vec<_> = self.names().take(NAMES_SHOWN).map(excerpt).collect();
        match self.names().count() {
            0 => "The player".to_owned(),
            1..=NAMES_SHOWN => names.join(", "),
            all => format!("{} and {} more", names.join(", "), all - NAMES_SHOWN),
        }
    }

    /// How many games the report rests on, and how many it cannot use.
    pub(in crate::report) fn extent(&self) -> String {
        match (self.total().games, self.unreviewed()) {
            (0, 0) => "no game".to_owned(),
            (0, all) => format!("{}, but a report needs an engine's reviews", counted(all, "game")),
            (games, 0) => format!("{} reviewed by KataGo", counted(games, "game")),
            (games, more) => {
                format!(
                    "{} reviewed by KataGo, and {more} left out for want of a review",
                    counted(games, "game")
                )
            }
        }
    }

    /// Each group of rows with its heading. A row with no move is left out.
    pub(in crate::report) fn tables(&self) -> Vec<(&'static str, Rows)> {
        let phases = ["opening", "middle", "end"].into_iter().zip(Phase::ALL);
        let phases = phases.map(|(name, phase)| (name.to_owned(), self.in_phase(phase)));
        let colors = Color::BOTH.map(|color| (format!("as {color}"), self.with_color(color)));
        let mut periods = self.over_time();
        periods.retain(|_| self.is_dated());
        let periods =
            periods.into_iter().map(|(period, sum)| (period.unwrap_or("no date".into()), sum));
        let mut tables = vec![
            ("In all", vec![("all".to_owned(), self.total())]),
            ("By phase", phases.collect()),
            ("By colour", colors.into()),
            ("Over time", periods.collect()),
        ];
        tables.iter_mut().for_each(|(_, rows)| rows.retain(|(_, sum)| sum.games > 0));
        tables.retain(|(_, rows)| !rows.is_empty());
        tables
    }

    fn is_dated(&self) -> bool {
        self.over_time().iter().any(|(period, _)| period.is_some())
    }
}

pub(in crate::report) fn mean(losses: &Losses) -> String {
    losses.mean().map_or("-".to_owned(), |mean| format!("{mean:.2}"))
}

/// The names of the move that was played, and of the better one.
pub(in crate::report) fn points(
    mistake: &Mistake,
    size: Size,
) -> (&'static str, Option<&'static str>) {
    let better = mistake.best.and_then(|best| size.vertex_label(best));
    (size.vertex_label(mistake.vertex).unwrap_or_default(), better)
}

/// `as Black against Ben, 2021-03-04`.
pub(in crate::report) fn against(info: &Info, color: Color) -> String {
    let after = |lead_in: &str, text: &Option<String>| {
        text.as_deref().map(|text| format!("{lead_in}{}", excerpt(text))).unwrap_or_default()
    };
    format!(
        "as {color}{}{}",
        after(" against ", &info.players[!color].name),
        after(", ", &info.date)
    )
}

/// `Led by 12.5 at move 80, lost 9.0 with move 131 (C3), and the result was W+R.`
pub(in crate::report) fn course(LostLead { info, lead, number, mistake, .. }: &LostLead) -> String {
    let slip = mistake.as_ref().map(|it| {
        format!(", lost {:.1} with move {} ({})", it.loss, it.number, points(it, info.size).0)
    });
    let result = info.result.as_ref().map(|result| excerpt(&result.text)).unwrap_or_default();
    format!(
        "Led by {lead:.1} at move {number}{}, and the result was {result}.",
        slip.unwrap_or_default()
    )
}
