//! The flags that commands share. The structs have no doc comments, since clap would show those
//! in place of a command's own.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::{Args, ColorChoice, ValueEnum};
use encoding_rs::Encoding;

use super::filters::Filters;
use super::katago::KataGoFlags;
use super::values::{self, ServerChoice, named};
use crate::batch::Shard;
use crate::go::{Compensation, KoRule, Points, RuleSet, Scoring};
use crate::judge::{DeadStones, YES_OR_NO};
use crate::record::diagnostic::Selector;
use crate::record::replay::Variation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Github,
    Sgf,
    Svg,
    Png,
    Gif,
    Pdf,
    Html,
}

impl Format {
    /// Those of a command that reports on games.
    pub const REPORTS: &[Format] = &[Format::Text, Format::Json, Format::Jsonl, Format::Csv];

    /// Parses one of these formats.
    pub fn parser(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
        let choice = |format: &Format| Some((format.to_possible_value()?, *format));
        named(formats.iter().filter_map(choice).collect::<Vec<_>>())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Layout {
    Short,
    Full,
}

#[derive(Debug, Args)]
pub(super) struct Line {
    /// Follow this line: 2.1 is the second branch at the first fork, the first at the next
    #[arg(long, value_name = "BRANCHES")]
    pub variation: Option<Variation>,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Counting")]
pub(super) struct Counting {
    /// Dead stones: auto, marks, estimate, none, or points such as A1,B2 [default: auto]
    #[arg(long, value_name = "FROM", value_parser = values::dead, conflicts_with = "katago")]
    pub dead: Option<DeadStones>,
    /// Take the groups on these points as alive, and the rest as found
    #[arg(long, value_name = "POINTS", value_delimiter = ',', value_parser = values::point_name)]
    pub alive: Vec<String>,
    /// Take the groups on these points as dead, and the rest as found
    #[arg(long, value_name = "POINTS", value_delimiter = ',', value_parser = values::point_name)]
    pub also_dead: Vec<String>,
    /// Ask this GTP engine for the dead stones; it is run without a shell
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["dead", "katago"])]
    pub engine: Option<String>,
    #[command(flatten)]
    pub katago: KataGoFlags,
    /// How long an engine may go without answering [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub engine_timeout: Option<Duration>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Batches")]
pub(super) struct Batch {
    /// Files, folders, archives, wildcards, or - for standard input
    #[arg(required = true, value_name = "PATH", help_heading = "Arguments")]
    pub paths: Vec<PathBuf>,
    /// Short for --format json
    #[arg(long, help_heading = "Output")]
    pub json: bool,
    /// Work on N games at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Also write the closing summary as JSON
    #[arg(long, value_name = "FILE")]
    pub summary: Option<PathBuf>,
    /// Take the Kth of N disjoint parts of the input
    #[arg(long, value_name = "K/N", value_parser = values::shard)]
    pub shard: Option<Shard>,
    /// Stop after N games have been listed
    #[arg(long, value_name = "N")]
    pub limit: Option<NonZeroU64>,
    #[command(flatten)]
    pub filters: Filters,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Args)]
pub(super) struct Common {
    #[command(flatten)]
    pub writing: Writing,
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Writing {
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Allow a record or an archive to be replaced
    #[arg(long)]
    pub force: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// One line a message, or its source line and the board too [default: full for one game, short for a batch]
    #[arg(long)]
    pub layout: Option<Layout>,
    /// Show every note
    #[arg(short, long)]
    pub verbose: bool,
    /// Show no progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Reading")]
pub(super) struct ReadingFlags {
    /// Take only the Nth game of each file
    #[arg(long, value_name = "N")]
    pub game: Option<NonZeroU64>,
    /// Read text in this character set, such as gbk, shift_jis or euc-kr
    #[arg(long, value_name = "NAME", value_parser = values::encoding)]
    pub encoding: Option<&'static Encoding>,
    /// Refuse a game of more than this size, at most 512M
    #[arg(long, value_name = "BYTES", default_value = "64M", value_parser = values::bytes)]
    pub max_size: usize,
    /// Refuse a board with a longer side
    #[arg(long, value_name = "N", default_value = "52", value_parser = clap::value_parser!(u8).range(1..=52))]
    pub max_board: u8,
    /// Take the .json, .jsonl and .ndjson files of folders and archives too
    #[arg(long)]
    pub include_json: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct Rules {
    /// Use this rule set in place of the record's; short names such as jp, cn and nz do too
    #[arg(long, ignore_case = true, value_parser = values::rule_set())]
    pub rules: Option<RuleSet>,
    /// What is counted
    #[arg(long, value_parser = named(Scoring::NAMED))]
    pub scoring: Option<Scoring>,
    /// Which repetitions are illegal
    #[arg(long, value_parser = named(KoRule::NAMED))]
    pub ko: Option<KoRule>,
    /// Whether suicide is legal
    #[arg(long, value_parser = named([("allow", true), ("forbid", false)]))]
    pub suicide: Option<bool>,
    /// The points that White gets for N handicap stones
    #[arg(long, value_parser = named(Compensation::NAMED))]
    pub compensation: Option<Compensation>,
    /// Whether eyes in a seki score nothing
    #[arg(long, value_parser = named(YES_OR_NO))]
    pub seki_tax: Option<bool>,
    /// Whether a pass costs a prisoner when territory is counted
    #[arg(long, value_parser = named(YES_OR_NO))]
    pub pass_stones: Option<bool>,
    /// Whether each living group pays two points
    #[arg(long, value_parser = named(YES_OR_NO))]
    pub group_tax: Option<bool>,
    /// Whether the first player to pass gains half a point
    #[arg(long, value_parser = named(YES_OR_NO))]
    pub button: Option<bool>,
    /// Read records with this server's habits, whatever they show
    #[arg(long, ignore_case = true, value_parser = values::server())]
    pub server: Option<ServerChoice>,
    /// Use this komi in place of the record's
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true, value_parser = values::points)]
    pub komi: Option<Points>,
    /// Count with this komi where the record gives none
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true, value_parser = values::points)]
    pub default_komi: Option<Points>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "What counts as a failure")]
pub(super) struct Judging {
    /// Make these codes or classes notes; `kifu explain` lists them
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = values::selector(), hide_possible_values = true)]
    pub allow: Vec<Selector>,
    /// Make these codes or classes errors
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = values::selector(), hide_possible_values = true)]
    pub deny: Vec<Selector>,
    /// Fail on a warning, or on a count that differs from the recorded result
    #[arg(long)]
    pub strict: bool,
}
