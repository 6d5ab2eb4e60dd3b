//! Results in words: `b+res`, `White resigns`, `黑中盘胜`, `294수 흑0.5집승`. What could mean two
//! things is not read.

use super::words::{Word, words};
use super::{GameResult, Reason};
use crate::go::{Color, Points};
use crate::record::value::amount::Amount;
use crate::record::value::fold;

/// A Chinese count gives a player's total, about half of the board, as readily as the margin.
/// Before the word for winning, a number of stones from here on is such a total.
const LEAST_TOTAL: Points = Points::whole(2 * 30);
/// After it, only one that is near half of a 19x19 board or more.
const LEAST_TOTAL_ON_A_FULL_BOARD: Points = Points::whole(2 * 170);

/// A result in any spelling, and whether its margin said what it counts.
pub(crate) fn in_words(text: &str) -> Option<(GameResult, bool)> {
    let text = fold(text);
    if text.starts_with('?') {
        return Some((GameResult::new(None, Reason::Unknown), false));
    }
    if ["0", "0.0", "和", "빅"].contains(&text.as_str()) {
        return Some((GameResult::new(None, Reason::Draw), false));
    }
    if let Some((who, how)) = text.split_once('+')
        && let [Word::Player(winner)] = words(who).0[..]
    {
        return short_form(winner, how.trim_start_matches('+').trim());
    }
    let (mut plain, mut bracketed) = words(&text);
    plain.retain(|&word| word != Word::Filler);
    bracketed.retain(|&word| word != Word::Filler);
    sentence(&plain, &bracketed)
}

/// What follows `B+` or `W+`.
fn short_form(winner: Color, how: &str) -> Option<(GameResult, bool)> {
    let (plain, bracketed) = words(how);
    if let [Word::Amount(margin), rest @ ..] = &plain[..] {
        let says_more = |word: &Word| matches!(word, Word::Amount(_) | Word::Player(_));
        let margin = unless_a_total(*margin, LEAST_TOTAL_ON_A_FULL_BOARD)?;
        return (!rest.iter().any(says_more)).then(|| by_margin(winner, margin));
    }
    let reason = match how.split(|c: char| !c.is_alphanumeric()).next() {
        Some("r") => Reason::Resignation,
        Some("t" | "time") => Reason::Time,
        Some("f") => Reason::Forfeit,
        _ => reason_in(&plain).or(reason_in(&bracketed)).unwrap_or(Reason::Unknown),
    };
    let hides_a_margin = how.starts_with(|c: char| c.is_ascii_digit())
        && plain.first() != Some(&Word::Filler)
        || plain.iter().any(is_amount);
    (reason != Reason::Unknown || !hides_a_margin)
        .then(|| (GameResult::new(Some(winner), reason), false))
}

fn sentence(plain: &[Word], bracketed: &[Word]) -> Option<(GameResult, bool)> {
    let no_winner = plain.iter().find_map(|word| match word {
        Word::NoWinner(reason) => Some(*reason),
        _ => None,
    });
    let verdicts: Vec<_> =
        (0..plain.len()).filter_map(|at| Some((at, winner(plain, at)?))).collect();
    let winner = match (plain, verdicts.first(), no_winner) {
        _ if plain.contains(&Word::Not) => return None,
        (_, None, Some(reason)) => return Some((GameResult::new(None, reason), false)),
        (&[Word::Player(winner)], ..) if bracketed.is_empty() => winner,
        (_, Some(&(_, winner)), None) if verdicts.iter().all(|v| v.1 == winner) => winner,
        _ => return None,
    };
    let mut margins: Vec<_> = verdicts.iter().flat_map(|&(at, _)| margins(plain, at)).collect();
    margins.dedup();
    let first_verdict = verdicts.first().map_or(0, |&(at, _)| at);
    // A number that is not understood may be the margin, which must not be lost.
    let has_other_numbers = plain[first_verdict..].iter().chain(bracketed).any(is_amount);
    match (&margins[..], reason_in(plain)) {
        (&[Some(margin)], None) => Some(by_margin(winner, margin)),
        ([], Some(reason)) => Some((GameResult::new(Some(winner), reason), false)),
        ([], None) => {
            let reason = reason_in(bracketed);
            (reason.is_some() || !has_other_numbers)
                .then(|| (GameResult::new(Some(winner), reason.unwrap_or(Reason::Unknown)), false))
        }
        _ => None,
    }
}

/// The winner, if the word at this place says who it is.
fn winner(words: &[Word], at: usize) -> Option<Color> {
    let (before, after) = (&words[..at], &words[at + 1..]);
    let may_intervene = |word: &&Word| {
        use Word::{Amount, Concedes, Moves, Pause, Reason, WinsBy};
        matches!(word, Amount(_) | Concedes(_) | Moves | Pause | Reason(_) | WinsBy(_))
    };
    let subject = match before.iter().rev().find(|word| !may_intervene(word)) {
        Some(&Word::Player(color)) => Some(color),
        _ => None,
    };
    let has_verb = || words.iter().any(|word| matches!(word, Word::Wins | Word::Loses));
    let follows_subject = matches!(before.last(), Some(Word::Player(_)));
    match (words[at], after) {
        (Word::Wins, &[Word::By | Word::Pause, Word::Player(color), ..]) if subject.is_none() => {
            Some(color)
        }
        (Word::Wins, _) => subject,
        (Word::Concedes(_), [Word::Wins, ..]) => None,
        (Word::Loses | Word::Concedes(_), _) => subject.map(|loser| !loser),
        (Word::WinsBy(_), _) if !has_verb() => subject,
        (Word::By, [Word::Amount(_) | Word::Reason(_) | Word::Concedes(_), ..])
        | (Word::Amount(Amount { has_unit: true, .. }), [] | [Word::Pause])
            if follows_subject && !has_verb() =>
        {
            subject
        }
        _ => None,
    }
}

/// The numbers that belong to the verdict at this place. `None` is one that is no clear margin.
fn margins(words: &[Word], at: usize) -> Vec<Option<Amount>> {
    let before = match words[..=at] {
        [.., Word::Player(_), Word::Amount(amount)]
        | [.., Word::Player(_), Word::Amount(amount), _]
        | [.., Word::Player(_), Word::Amount(amount), Word::Pause, _] => {
            Some(unless_a_total(amount, LEAST_TOTAL))
        }
        _ => None,
    };
    let mut rest = &words[at + 1..];
    // "Won by Black by 2.5", "Black beats White by 2.5".
    if let [Word::By | Word::Pause, Word::Player(_), Word::By, ..] = rest {
        rest = &rest[2..];
    } else if let [Word::Player(_), Word::By, ..] = rest {
        rest = &rest[1..];
    }
    let after = match *rest {
        [Word::By, Word::Amount(amount), ref tail @ ..] | [Word::Amount(amount), ref tail @ ..] => {
            // "3-1", "45 to 40" and "2 games" are no margins.
            let goes_on = matches!(tail, [Word::Unknown, ..] | [Word::Pause, Word::Amount(_), ..]);
            let margin = unless_a_total(amount, LEAST_TOTAL_ON_A_FULL_BOARD);
            Some(margin.filter(|margin| margin.has_unit || !goes_on))
        }
        _ => None,
    };
    before.into_iter().chain(after).collect()
}

fn unless_a_total(amount: Amount, least_total: Points) -> Option<Amount> {
    (!amount.is_in_stones || amount.points < least_total).then_some(amount)
}

fn reason_in(words: &[Word]) -> Option<Reason> {
    let is_given = |reason: &Reason| {
        let ways = [Word::Concedes(*reason), Word::WinsBy(*reason), Word::Reason(*reason)];
        words.iter().any(|word| ways.contains(word))
    };
    // "Forfeits on time" is a loss on time.
    [Reason::Resignation, Reason::Time, Reason::Forfeit].into_iter().find(is_given)
}

fn is_amount(word: &Word) -> bool {
    matches!(word, Word::Amount(_))
}

fn by_margin(winner: Color, margin: Amount) -> (GameResult, bool) {
    (GameResult::by_points(winner, margin.points), margin.has_unit)
}
