//! The values of flags. A value that is nearly right gets a suggestion.

use std::time::Duration;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::batch::Shard;
pub(super) use crate::collection::bounds::numbers as range;
use crate::formats::stream::LARGEST_MAX_BYTES;
use crate::go::{Point, Points, RuleSet, Size};
use crate::judge::DeadStones;
use crate::record::diagnostic::Selector;
use crate::record::dialect::Server;
use crate::record::value::result::Reason;
use crate::record::value::{amount, point};
use crate::sgf::charset;

type Parsed<T> = Result<T, String>;

/// One of a list of names.
pub(super) fn named<T, N>(
    choices: impl IntoIterator<Item = (N, T)>,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
    N: Into<PossibleValue>,
{
    let choices: Vec<_> = choices.into_iter().map(|(name, value)| (name.into(), value)).collect();
    let names = PossibleValuesParser::new(choices.iter().map(|(name, _)| name.clone()));
    names.try_map(move |given| {
        choices
            .iter()
            .find(|(name, _)| name.matches(&given, true))
            .map(|&(_, value)| value)
            .ok_or("unknown name")
    })
}

/// Takes every name that RU does, but lists and suggests only the presets' own.
pub(super) fn rule_set() -> impl TypedValueParser<Value = RuleSet> {
    RuleSetParser
}

#[derive(Clone)]
struct RuleSetParser;

impl TypedValueParser for RuleSetParser {
    type Value = RuleSet;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<RuleSet, clap::Error> {
        let presets = named(RuleSet::ALL.map(|rules| (rules.name(), rules)));
        value.to_string_lossy().parse().or_else(|_| presets.parse_ref(command, arg, value))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(RuleSet::ALL.into_iter().map(|rules| rules.name().into())))
    }
}

/// A server, or none.
pub(super) type ServerChoice = Option<Server>;

pub(super) fn server() -> impl TypedValueParser<Value = ServerChoice> {
    named(
        Server::ALL.map(|server| (server.name(), Some(server))).into_iter().chain([("none", None)]),
    )
}

pub(super) fn selector() -> impl TypedValueParser<Value = Selector> {
    named(Selector::all().map(|selector| (selector.name(), selector)))
}

pub(super) fn reason() -> impl TypedValueParser<Value = Reason> {
    named([
        ("points", Reason::Points),
        ("resignation", Reason::Resignation),
        ("time", Reason::Time),
        ("forfeit", Reason::Forfeit),
        ("draw", Reason::Draw),
        ("void", Reason::Void),
        ("unknown", Reason::Unknown),
    ])
}

fn nearest<'a>(text: &str, known: &[&'a str]) -> Option<&'a str> {
    let likeness = |name: &&str| strsim::jaro(&text.to_lowercase(), name);
    known
        .iter()
        .copied()
        .filter(|name| likeness(name) > 0.7)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Points are kept as names, since only a game's own board can place them.
pub(super) fn dead(text: &str) -> Parsed<DeadStones> {
    let keyword = nearest(text, &DeadStones::NAMED.map(|(name, _)| name))
        .filter(|_| !text.contains(|c: char| c.is_ascii_digit()));
    match keyword.filter(|_| text.len() > 2) {
        Some(keyword) => (DeadStones::NAMED.into_iter())
            .find_map(|(name, dead)| (name == text).then_some(dead))
            .ok_or_else(|| format!("did you mean `{keyword}`?")),
        None => text
            .split([',', ' '])
            .filter(|name| !name.is_empty())
            .map(point_name)
            .collect::<Parsed<_>>()
            .map(DeadStones::Named),
    }
}

pub(super) fn point_name(name: &str) -> Parsed<String> {
    let is_name = |name: &str| {
        Size::new(Size::MAX_SIDE, Size::MAX_SIDE)
            .is_some_and(|largest| largest.point(name).is_some())
    };
    let upper = name.to_ascii_uppercase();
    let (row, column) = upper.split_at(upper.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let hint =
        match point::coordinates(name.as_bytes()).and_then(|point| Size::STANDARD.name(point)) {
            _ if is_name(name) => return Ok(upper),
            _ if upper.starts_with('I') && is_name(&upper.replace('I', "J")) => {
                format!("there is no column I; did you mean `{}`?", upper.replace('I', "J"))
            }
            _ if is_name(&[column, row].concat()) => format!("did you mean `{column}{row}`?"),
            Some(on_standard) => {
                format!("that is how SGF spells it; on 19x19, did you mean `{on_standard}`?")
            }
            None => "give a column letter and a row, as in `Q16`".to_owned(),
        };
    Err(format!("`{name}` is not a point: {hint}"))
}

/// Two opposite corners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Region([String; 2]);

impl Region {
    pub fn corners(&self, size: Size) -> anyhow::Result<(Point, Point)> {
        let corner = |name: &String| {
            size.point(name).with_context(|| format!("{name} is not on the {size} board"))
        };
        Ok((corner(&self.0[0])?, corner(&self.0[1])?))
    }
}

pub(super) fn region(text: &str) -> Parsed<Region> {
    let (first, second) =
        text.split_once([':', '-', ',']).ok_or("give two corners, as in A1:K10")?;
    Ok(Region([point_name(first)?, point_name(second)?]))
}

pub(super) fn points(text: &str) -> Parsed<Points> {
    amount::real(&text.replace(',', "."))
        .ok_or_else(|| "give a number of points, as in 6.5".to_owned())
}

pub(super) fn seconds(text: &str) -> Parsed<Duration> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "give a number of seconds above 0".to_owned())
}

pub(super) fn shard(text: &str) -> Parsed<Shard> {
    let shard = text.split_once('/').and_then(|(part, count)| {
        Some(Shard { index: part.parse::<u64>().ok()?.checked_sub(1)?, count: count.parse().ok()? })
    });
    shard
        .filter(|shard| shard.index < shard.count.get())
        .ok_or_else(|| "give K/N with K from 1 to N, as in 2/8".to_owned())
}

pub(super) fn bytes(text: &str) -> Parsed<usize> {
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = ["", "k", "m"].iter().position(|prefix| {
        *prefix == unit.to_lowercase().trim_end_matches('b').trim_end_matches('i')
    });
    let bytes = number
        .parse::<usize>()
        .ok()
        .zip(shift)
        .and_then(|(number, shift)| number.checked_mul(1 << (10 * shift)));
    bytes
        .filter(|bytes| (1..=LARGEST_MAX_BYTES).contains(bytes))
        .ok_or_else(|| "give a size up to 512M, as in 4096, 200K or 128M".to_owned())
}

pub(super) fn encoding(text: &str) -> Parsed<&'static Encoding> {
    const USUAL: [&str; 9] =
        ["utf-8", "utf-16le", "gbk", "gb18030", "big5", "shift_jis", "euc-jp", "euc-kr", "latin1"];
    charset::by_name(text).ok_or_else(|| match nearest(text, &USUAL) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("try one of {}", USUAL.join(", ")),
    })
}
