//! The facts of one line of play. In a merged tree, each game keeps its own at the node where it
//! branches off.

use super::Record;
use super::diagnostic::{Code, Diagnostics};
use super::dialect::{self, Author};
use super::fact_reader::FactReader;
use super::handicap::Handicap;
use super::info::{Info, Sources, rules_for_komi};
use super::kept::Kept;
use super::line::Line;
use super::value::result::{GameResult, Reason};
use crate::go::{Points, RuleSet, Size};
use crate::sgf::{Key, Tree};

#[derive(Clone, Debug)]
pub(super) struct Facts {
    pub info: Info,
    pub sources: Sources,
    pub handicap: Handicap,
}

impl Facts {
    /// `None` if this is no game of Go on a possible board; `diagnostics` then says why.
    pub fn of_main_line(
        tree: &Tree,
        author: Author,
        diagnostics: &mut Diagnostics,
    ) -> Option<Facts> {
        let main_line = 0..tree.run_end(0);
        let line = std::slice::from_ref(&main_line);
        let mut reader = FactReader::new(tree, Sources::along(tree, line), diagnostics);
        reader.game_and_board()?;
        Some(Facts::from_reader(reader, line, author))
    }

    /// The board is not read again, since all lines share it.
    pub fn of_line(
        tree: &Tree,
        line: Line<'_>,
        size: Size,
        author: Author,
        diagnostics: &mut Diagnostics,
    ) -> Facts {
        let mut reader = FactReader::new(tree, Sources::along(tree, line), diagnostics);
        reader.info.size = size;
        // Clean SGF repairs the facts of the main line, which is the first run, and no others.
        let is_apart = |(node, _)| line.first().is_some_and(|shared| !shared.contains(&node));
        let is_repaired = author.is_repaired && !reader.sources.get(Key::KM).is_some_and(is_apart);
        let author = Author { is_repaired, ..author };
        Facts::from_reader(reader, line, author)
    }

    fn from_reader(mut reader: FactReader<'_>, line: Line<'_>, author: Author) -> Facts {
        reader.info.kept = Kept::read(reader.tree, line, reader.info.size);
        dialect::adopt_properties(author, &mut reader);
        reader.game_info(dialect::chinese_rules(author.server));
        dialect::repair(author, &mut reader);
        assume_rules(&mut reader);
        let own_axes = || dialect::own_axes(author.server, reader.tree, &reader.info);
        let kept_axes = reader.info.kept.axes_under(reader.info.rule_set());
        reader.info.server_axes = kept_axes.unwrap_or_else(own_axes);
        check_margin(&mut reader);
        let FactReader { tree, sources, info, diagnostics, .. } = reader;
        let handicap = Handicap::read(tree, line, &info, &sources, author.server, diagnostics);
        Facts { info, sources, handicap }
    }
}

/// Comes after the repairs, since it needs the komi in points.
fn assume_rules(reader: &mut FactReader<'_>) {
    let assumed = reader.info.kept.rules.unwrap_or_else(|| rules_for_komi(reader.info.komi));
    reader.info.assumed_rules = assumed;
    if reader.info.rules.is_some() {
        return;
    }
    let is_by_area = assumed == RuleSet::Chinese;
    if reader.text(Key::RU).is_some() {
        let name = if is_by_area { "Chinese" } else { "Japanese" };
        let message = format_args!("is no known rule set; {name} rules apply");
        reader.say(Code::UnknownRules, Key::RU, message);
    } else if is_by_area && reader.info.kept.rules.is_none() {
        let message =
            "no rules are named, and this komi is that of area rules; Chinese rules apply";
        reader.note(Code::RulesAssumed, Key::KM, message);
    }
}

/// The board gives whole points, so a margin has the fraction of the komi and the button.
fn check_margin(reader: &mut FactReader<'_>) {
    let (lead, komi) = match (&reader.info.result, reader.info.komi) {
        (Some(GameResult { winner: Some(_), reason: Reason::Unknown, .. }), _) => {
            return check_margin_of_zero(reader);
        }
        (Some(result @ GameResult { reason: Reason::Points, .. }), Some(komi)) => {
            (result.lead().unwrap_or_default(), komi)
        }
        _ => return,
    };
    let button = Points::hundredths(if reader.info.rules_in_force().button { 50 } else { 0 });
    if (lead + komi + button).as_whole().is_none() {
        reader.say(
            Code::ImpossibleMargin,
            Key::RE,
            format_args!("cannot come from a count with a komi of {komi}"),
        );
    }
}

fn check_margin_of_zero(reader: &mut FactReader<'_>) {
    let text = reader.text(Key::RE).unwrap_or_default();
    if text.split_once('+').is_none_or(|(_, margin)| margin.parse() != Ok(0.0)) {
        return;
    }
    let winner = reader.info.result.as_ref().and_then(|result| result.winner);
    if let Some(winner) = reader.info.tie_winner().filter(|&color| Some(color) == winner) {
        reader.info.result = Some(GameResult::tie_won_by(winner));
    } else {
        reader.note(Code::ImpossibleMargin, Key::RE, "nobody wins by 0, so the margin is unknown");
    }
}

impl Record {
    /// The facts of another line than the one that this record was read along, under the same
    /// overrides.
    pub(super) fn facts_of(&self, line: Line<'_>, diagnostics: &mut Diagnostics) -> Facts {
        let mut facts =
            Facts::of_line(&self.tree, line, self.info.size, self.author(), diagnostics);
        self.overrides.apply(&mut facts.info, diagnostics);
        facts
    }

    pub(super) fn author(&self) -> Author {
        Author { server: self.server, is_repaired: self.is_repaired }
    }
}
