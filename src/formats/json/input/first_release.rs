//! What the first release made of a tree, where kifu now reads it better.
//!
//! An object with no `reading_version` may have that older reading in `info` and `setup`. Here it
//! is worked out again from `nodes` and from the `server` that the object names, so that it can be
//! told from a user's edit. That release never changes, so neither do the tables below.

use super::document::{Info, Outcome, Stones};
use super::facts::Fact;
use crate::go::{Color, HandicapLayout, Points, RuleSet, handicap_points};
use crate::record::Record;
use crate::record::dialect::{REPLACED, Server};
use crate::record::value::result::{self, GameResult, Reason};
use crate::record::value::{amount, date, rank};
use crate::sgf::{Entry, Key};

const RULE_NAMES: [(RuleSet, &str); 7] = [
    (RuleSet::Japanese, "japanese japan jp jpn ja 日本 일본"),
    (RuleSet::Korean, "korean korea kr ko 韩国 韓國 韓国 한국"),
    (RuleSet::Chinese, "chinese china cn zh 中国 中國 중국"),
    (RuleSet::Aga, "aga us american bga british french"),
    (RuleSet::NewZealand, "nz zealand newzealand"),
    (RuleSet::Ing, "ing goe 应氏 應氏 応氏 응씨"),
    (RuleSet::TrompTaylor, "tromp tromptaylor tt"),
];

/// In any file, it took these komi for hundredths.
const HUNDREDTHS: [i64; 7] = [275, 325, 375, 450, 550, 650, 750];
const LARGEST_KOMI_IN_STONES: Points = Points::hundredths(400);

pub(super) struct Reading<'a> {
    record: &'a Record,
    server: Option<Server>,
    /// False for a file that kifu wrote.
    needs_repair: bool,
}

impl<'a> Reading<'a> {
    pub fn of(record: &'a Record, given: Option<&Info>) -> Reading<'a> {
        let tree = &record.tree;
        let is_kifu = |entry: &Entry| entry.key == Key::AP && tree.raw(entry).starts_with(b"kifu:");
        let needs_repair =
            tree.long_key(REPLACED).is_none() && !tree.entries(0).iter().any(is_kifu);
        Reading { record, server: given.and_then(|info| info.server), needs_repair }
    }

    /// It took a fact from the first value on the main line that is not blank, whichever line was
    /// followed, or else from a portal's own property.
    fn text(&self, key: Key) -> Option<String> {
        let tree = &self.record.tree;
        let first = |key: Key, nodes| {
            let mut values = tree.entries_of(nodes).iter().filter(|entry| entry.key == key);
            let entry = values.find(|entry| !tree.is_blank(entry))?;
            Some(tree.text(entry).trim().replace(['\n', '\t'], " "))
        };
        let portal =
            [(Key::EV, Key::TE), (Key::KM, Key::KO), (Key::DT, Key::RD), (Key::HA, Key::HD)];
        let is_portal = self.needs_repair && self.server == Some(Server::Portal);
        let own = portal.into_iter().find(|&(standard, _)| is_portal && standard == key);
        first(key, 0..tree.run_end(0)).or_else(|| first(own?.1, 0..1))
    }

    pub fn gave(&self, fact: Fact, given: &Info) -> bool {
        let (name_key, rank_key) = match fact {
            Fact::Name(Color::Black) | Fact::Rank(Color::Black) => (Key::PB, Key::BR),
            _ => (Key::PW, Key::WR),
        };
        match fact {
            Fact::Width | Fact::Height | Fact::TimeLimit => false,
            Fact::Rules => given.rules.value().copied() == self.rules(),
            Fact::Komi => given.komi.value().copied() == self.komi().0,
            Fact::Handicap => given.handicap.value().copied() == self.handicap(),
            Fact::Event => given.event.value().cloned() == self.text(Key::EV),
            Fact::Date => {
                let (given, text) = (given.date.value().cloned(), self.text(Key::DT));
                let in_words = |text: &String| {
                    Some(date::in_words_with(text, date::Remark::Searched).ok()?.to_string())
                };
                let unusual = text.as_ref().filter(|text| date::standard(text).is_none());
                given == text || given.is_some() && given == unusual.and_then(in_words)
            }
            Fact::Name(color) => {
                let (given, text) =
                    (given.player(color).and_then(|p| p.name.value()), self.text(name_key));
                let before_colon =
                    text.as_ref().and_then(|text| Some(text.split_once(':')?.0.trim()));
                given == text.as_ref()
                    || self.server == Some(Server::Portal)
                        && given.is_some_and(|name| before_colon == Some(name))
            }
            Fact::Rank(color) => {
                let (given, text) =
                    (given.player(color).and_then(|p| p.rank.value()), self.text(rank_key));
                given == text.as_ref()
                    || given.is_some()
                        && given == text.and_then(|text| rank::in_words(&text)).as_ref()
            }
            Fact::Result => match (given.result.value(), self.text(Key::RE)) {
                (Some(given), Some(text)) => self.gave_result(given, &text),
                (given, text) => given.is_none() && text.is_none(),
            },
        }
    }

    /// The first word that it knew named the rules, so KataGo's `koSIMPLE…` named none.
    fn rules(&self) -> Option<RuleSet> {
        let text = self.text(Key::RU)?.to_ascii_lowercase();
        let words: Vec<_> = text.split(|c: char| !c.is_alphabetic()).collect();
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
        let named = words.iter().find_map(|word| {
            let is_it = |name: &str| *word == name || !name.is_ascii() && word.starts_with(name);
            RULE_NAMES.iter().find(|(_, names)| names.split(' ').any(is_it))
        });
        Some(match (named.filter(|_| !has(&["old", "ancient", "tax"]))?.0, self.server) {
            (RuleSet::Chinese, _) if has(&["kgs", "ogs"]) => RuleSet::ChineseKgs,
            (RuleSet::Chinese, _) if has(&["tournament"]) => RuleSet::Chinese,
            (RuleSet::Chinese, Some(Server::Kgs | Server::Ogs)) => RuleSet::ChineseKgs,
            (RuleSet::Chinese, Some(Server::Cgos)) => RuleSet::TrompTaylor,
            (rules, _) => rules,
        })
    }

    fn handicap(&self) -> Option<u32> {
        amount::stones(&self.text(Key::HA)?)
    }

    /// The komi, and whether it showed the file to count in stones.
    fn komi(&self) -> (Option<Points>, bool) {
        let Some(written) = self.text(Key::KM).and_then(|text| amount::komi(&text)) else {
            return (None, false);
        };
        let (mut komi, is_fox) = (written.points, self.server == Some(Server::Fox));
        match komi.as_whole() {
            _ if !self.needs_repair => return (Some(komi), false),
            Some(0) if is_fox && self.handicap().unwrap_or(0) == 0 => return (None, false),
            Some(number) if HUNDREDTHS.contains(&number) || is_fox && number.abs() >= 25 => {
                komi = Points::hundredths(number);
            }
            _ => {}
        }
        let is_fox_chinese =
            is_fox && komi != written.points && self.rules() == Some(RuleSet::Chinese);
        let in_stones = komi.abs() <= LARGEST_KOMI_IN_STONES
            && (is_fox_chinese || komi.has_quarter() && !written.has_unit);
        (Some(if in_stones { komi.doubled() } else { komi }), in_stones)
    }

    fn gave_result(&self, given: &Outcome, text: &str) -> bool {
        let Ok(given) = given.result() else { return false };
        let is_fox = self.needs_repair && self.server == Some(Server::Fox);
        let may_double = |margin: Points| {
            let is_fox_chinese = is_fox && self.rules() == Some(RuleSet::Chinese);
            self.needs_repair && (is_fox_chinese || self.komi().1 || margin.has_quarter())
        };
        let doubled =
            |margin: Points| Points::hundredths((margin.to_f64() * 4.0).round() as i64 * 50);
        let fits = |margin: Points| {
            given.margin == Some(margin)
                || may_double(margin) && given.margin == Some(doubled(margin))
        };
        match result::standard(text) {
            Some(GameResult { winner, margin: Some(margin), reason: Reason::Points, .. }) => {
                let is_code = is_fox && [2, 3].map(Points::hundredths).contains(&margin);
                given.winner == winner && (fits(margin) || is_code && given.margin.is_none())
            }
            Some(standard) => given == standard,
            None => Reading::may_have_read_words(&given, text, fits),
        }
    }

    /// Words were read loosely, by any part of a word and by any number among them. So whatever
    /// agrees on the winner, and takes no margin from elsewhere, may be that reading.
    fn may_have_read_words(given: &GameResult, text: &str, fits: impl Fn(Points) -> bool) -> bool {
        let today = result::in_words(text).map(|(result, _)| result);
        let is_unread = given.reason == Reason::Unknown && given.text == text;
        let winners = given.winner.zip(today.as_ref().and_then(|result| result.winner));
        let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
        let mut margins = numbers
            .filter_map(|number| amount::real(number.trim_matches('.')))
            .chain(today.and_then(|result| result.margin))
            .chain(
                text.char_indices()
                    .take(100)
                    .filter_map(|(at, _)| Some(amount::komi(&text[at..])?.points)),
            );
        is_unread
            || winners.is_none_or(|(then, now)| then == now)
                && (given.reason != Reason::Points || margins.any(fits))
    }

    /// Where HA came with no stones, it chose among three layouts.
    pub fn gave_setup(&self, given: &Stones) -> bool {
        let (tree, size) = (&self.record.tree, self.record.info.size);
        let has_stones =
            tree.entries_of(0..tree.run_end(0)).iter().any(|entry| entry.key == Key::AB);
        let Some(stones) = self.handicap().filter(|_| !has_stones && given.white.is_empty()) else {
            return false;
        };
        let layouts =
            [HandicapLayout::Traditional, HandicapLayout::UpperLeft, HandicapLayout::Upright];
        layouts.into_iter().filter_map(|layout| handicap_points(size, stones, layout)).any(
            |points| {
                let names = size.labels(&points);
                names.len() == given.black.len()
                    && names.iter().all(|name| given.black.iter().any(|other| other == name))
            },
        )
    }
}
