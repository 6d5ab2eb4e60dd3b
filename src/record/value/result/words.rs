//! The words that results are written in, in English, Chinese, Japanese and Korean.

use super::Reason;
use crate::go::Color;
use crate::record::value::amount::{self, Amount};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Player(Color),
    Wins,
    Loses,
    /// What the loser does: `resigns`.
    Concedes(Reason),
    /// A reason that is said of the winner, with or without a word for winning: `中押し`.
    WinsBy(Reason),
    Reason(Reason),
    /// A draw, or no result.
    NoWinner(Reason),
    Amount(Amount),
    Moves,
    By,
    Not,
    /// Known, and changes nothing.
    Filler,
    /// Punctuation.
    Pause,
    Unknown,
}

/// A word in Latin letters counts only as a whole. Of others, the longest that fits is taken.
const VOCABULARY: &[(Word, &str)] = &[
    (Word::Player(Color::Black), "black|black's|b|黑|黒|흑|先番"),
    (Word::Player(Color::White), "white|white's|w|白|백"),
    (Word::Wins, "win|wins|won|winner|victory|beats|defeats|胜|勝|승"),
    (Word::Loses, "lose|loses|lost|负|負|败|敗|패"),
    (Word::Concedes(Reason::Resignation), "resign|resigns|resigned|认输|認輸|投了"),
    (Word::Concedes(Reason::Time), "timed out|ran out of time|超时|超時|時間切れ|時間切"),
    (Word::Concedes(Reason::Forfeit), "forfeits|forfeited|withdrew|withdraws|disconnected"),
    (Word::Concedes(Reason::Forfeit), "offline|掉线|掉線|断线|斷線|弃权|棄権|棄權|기권"),
    (Word::WinsBy(Reason::Resignation), "中盘|中盤|中押|불계"),
    (Word::Reason(Reason::Resignation), "resignation|resigning|res"),
    (Word::Reason(Reason::Time), "on time|by time|out of time|time out|time-out|timeout|timeup"),
    (Word::Reason(Reason::Time), "time over|timeover|time up|time forfeit|时间|時間|시간"),
    (Word::Reason(Reason::Forfeit), "forfeit|forfeiture|illegal|default|withdrawal"),
    (Word::Reason(Reason::Forfeit), "disconnect|disconnection|disqualification"),
    (Word::Reason(Reason::Forfeit), "不戦|不战|不戰|反則|犯规|犯規|반칙|부전"),
    (Word::NoWinner(Reason::Draw), "draw|drawn|jigo|tie|持碁|ジゴ|和棋|和局|平局|무승부"),
    (Word::NoWinner(Reason::Void), "void|no result|adjourned|suspended|unfinished"),
    (Word::NoWinner(Reason::Void), "無勝負|无胜负|打ち掛け|打掛|打挂|무효"),
    (Word::Moves, "move|moves|手|수"),
    (Word::By, "by|for"),
    (Word::Not, "not|no|never|or|if|或|未"),
    (Word::Filler, "a|the|is|has|player|game|after|in|at|with|of"),
    (Word::Filler, "方|棋|番|先|执|執|持|以|共|完|终|終|获|獲|取|告|大|小|险|利|出|局"),
    (Word::Filler, "の|が|し|ち|け|まで|で|이|가|은|의|로|리|끝"),
    // These hold the word for winning, but name a round.
    (Word::Unknown, "決勝|决胜|決胜|결승|優勝|优胜|勝負|胜负|승부"),
];

/// The words of folded text, outside brackets and inside them. A count of moves is left out.
pub(super) fn words(text: &str) -> (Vec<Word>, Vec<Word>) {
    let (mut plain, mut bracketed, mut depth) = (Vec::new(), Vec::new(), 0u32);
    let (mut rest, mut touches) = (text, false);
    while let Some(first) = rest.chars().next() {
        let (word, after) = match first {
            ' ' | '(' | '{' | '[' | ')' | '}' | ']' => (None, &rest[1..]),
            _ => {
                let (word, after) = next_word(rest, first);
                (Some(word), after)
            }
        };
        match first {
            '(' | '{' | '[' => depth += 1,
            ')' | '}' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if let Some(word) = word {
            push(if depth == 0 { &mut plain } else { &mut bracketed }, word, touches);
        }
        (rest, touches) = (after, word.is_some());
    }
    (plain, bracketed)
}

/// `touches` is whether no space stands before the word.
fn push(words: &mut Vec<Word>, word: Word, touches: bool) {
    let (last, word) = match (words.pop(), word) {
        (Some(Word::Amount(_)), Word::Moves) | (Some(Word::Moves), Word::Amount(_)) => {
            (None, Word::Filler)
        }
        // 白 and 백 are also parts of names.
        (Some(Word::Player(_)), Word::Unknown) | (Some(Word::Unknown), Word::Player(_))
            if touches =>
        {
            (None, Word::Unknown)
        }
        other => other,
    };
    words.extend(last.into_iter().chain([word]));
}

/// A letter of a script that sets its words apart: Latin, Greek or Cyrillic.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() && c < '\u{530}' || c == '\''
}

fn known_word(text: &str) -> Option<(Word, &str)> {
    let is_whole = |name: &str| !name.is_ascii() || !text[name.len()..].starts_with(is_letter);
    let names =
        VOCABULARY.iter().flat_map(|&(word, names)| names.split('|').map(move |n| (word, n)));
    let fitting = names.filter(|(_, name)| text.starts_with(name) && is_whole(name));
    let (word, name) = fitting.max_by_key(|(_, name)| name.len())?;
    Some((word, &text[name.len()..]))
}

fn next_word(text: &str, first: char) -> (Word, &str) {
    if let Some(known) = known_word(text) {
        return known;
    }
    match amount::leading(text).filter(|_| first != ',') {
        // "2nd" is no amount, but WBaduk writes "34win".
        Some((after, _)) if after.starts_with(is_letter) && known_word(after).is_none() => {
            (Word::Unknown, after.trim_start_matches(is_letter))
        }
        Some((after, amount)) => (Word::Amount(amount), after),
        None if is_letter(first) => (Word::Unknown, text.trim_start_matches(is_letter)),
        None if first.is_alphanumeric() => (Word::Unknown, &text[first.len_utf8()..]),
        None => (Word::Pause, &text[first.len_utf8()..]),
    }
}
