//! The lines that a review adds to comments. They all begin alike, which is how they are found again.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag};
use nom::character::complete::{alphanumeric1, digit1};
use nom::combinator::{opt, recognize};
use nom::sequence::{delimited, preceded};

pub(crate) const MARK: &str = "kifu review: ";
/// What a node that the review added says after the mark.
pub(crate) const SUGGESTED: &str = "suggested";
pub(crate) const KOMI_ASSUMED: &str = "the komi is assumed.";
pub(crate) const ADVICE: &str = " Better: ";

/// What one such line says. A lead is Black's, and `None` where it is only rough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Remark<'a> {
    Heading { is_by_engine: bool, lead: Option<f64> },
    Lead(Option<f64>),
    Mistake { loss: f64, better: Option<&'a str> },
    Suggested,
    KomiAssumed,
}

impl Remark<'_> {
    /// Of a line that begins with exactly what a review writes, that and the rest of the line.
    pub fn parse(line: &str) -> Option<(Remark<'_>, &str)> {
        let tag = tag::<_, _, ()>;
        let number = || recognize((digit1, opt((tag("."), digit1)))).map_res(str::parse::<f64>);
        let margin = || (is_a("BW"), tag("+"), number());
        let lead = || {
            let range =
                (tag("roughly "), number(), tag(" ("), margin(), tag(" to "), margin(), tag(")"));
            let points = alt((number().map(Some), range.map(|_| None)));
            let sign = alt((tag("Black").map(|_| 1.0), tag("White").map(|_| -1.0)));
            let uneven = (sign, delimited(tag(" leads by "), points, tag(".")));
            let even = tag("the game is even.").map(|_| Some(0.0));
            alt((even, uneven.map(|(sign, points)| Some(sign * points?))))
        };
        let is_by_engine = alt((
            tag("by KataGo.").map(|_| true),
            tag("by the built-in estimator.").map(|_| false),
        ));
        let heading = (is_by_engine, opt(preceded(tag(" "), lead())));
        let loss = delimited(tag("a mistake that loses "), number(), tag("."));
        let mistake = (loss, opt(delimited(tag(ADVICE), alphanumeric1, tag("."))));
        let remark = alt((
            heading
                .map(|(is_by_engine, lead)| Remark::Heading { is_by_engine, lead: lead.flatten() }),
            lead().map(Remark::Lead),
            mistake.map(|(loss, better)| Remark::Mistake { loss, better }),
            tag(SUGGESTED).map(|_| Remark::Suggested),
            tag(KOMI_ASSUMED).map(|_| Remark::KomiAssumed),
        ));
        preceded(tag(MARK), remark).parse(line).ok().map(|(rest, remark)| (remark, rest))
    }
}
