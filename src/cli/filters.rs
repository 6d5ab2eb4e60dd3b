//! The flags that select games.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::Args;

use super::values::{self, named};
use super::warn_if_idle;
use crate::collection::{Pattern, Rank, Search, Selection, Winner, bounds, selection};
use crate::go::{Color, Points, RuleSet, Size};
use crate::judge::{Codes, Status};
use crate::record::diagnostic::Selector;
use crate::record::value::date::Date;
use crate::record::value::result::Reason;

/// The largest board, drawn with spaces and comments, takes a small part of this.
const MOST_PATTERN_BYTES: u64 = 1 << 20;

#[derive(Debug, Args)]
#[command(next_help_heading = "Selecting games")]
pub(super) struct Filters {
    /// A player's name contains this, in any letter case; may be repeated
    #[arg(long, value_name = "TEXT")]
    player: Vec<String>,
    /// A player's name is exactly this; may be repeated
    #[arg(long, value_name = "NAME")]
    exact_player: Vec<String>,
    /// That player has this colour: black or white
    #[arg(long, value_name = "COLOR", alias = "player-colour")]
    player_color: Option<Color>,
    /// Both players have a rank in this range, such as 3d, 5k-2d or 1p-
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = bounds::ranks)]
    rank: Option<RangeInclusive<Rank>>,
    /// Won by this colour, by the player of --player, or by their opponent
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = named([("black", Winner::Black), ("white", Winner::White), ("player", Winner::Player), ("opponent", Winner::Opponent)].map(with_initial)))]
    winner: Option<Winner>,
    /// The event's name contains this, in any letter case; may be repeated
    #[arg(long, value_name = "TEXT")]
    event: Vec<String>,
    /// Played in or after this year, month or day
    #[arg(long, value_name = "DATE", value_parser = selection::parse_date)]
    since: Option<Date>,
    /// Played in or before this year, month or day
    #[arg(long, value_name = "DATE", value_parser = selection::parse_date)]
    until: Option<Date>,
    /// On these boards, such as 19 or 9,13 or 5x9
    #[arg(long, value_delimiter = ',')]
    size: Vec<Size>,
    /// With this handicap, such as 0 or 2-9
    #[arg(long, value_name = "RANGE", value_parser = bounds::numbers)]
    handicap: Option<RangeInclusive<u32>>,
    /// The record states this komi, such as 6.5, 0-0.5 or 5.5-
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = bounds::komis)]
    with_komi: Option<RangeInclusive<Points>>,
    /// Under these rule sets
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = values::rule_set())]
    rule_set: Vec<RuleSet>,
    /// With these kinds of recorded result
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = values::reason())]
    result: Vec<Reason>,
    /// With at least N moves
    #[arg(long, value_name = "N")]
    min_moves: Option<u32>,
    /// With at most N moves
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// A position holds the shape drawn in this file; may be repeated, and then all must occur
    #[arg(long = "pattern", value_name = "FILE")]
    pub patterns: Vec<PathBuf>,
    /// Seek a pattern only with its colours as drawn
    #[arg(long, alias = "fixed-colours")]
    pub fixed_colors: bool,
    /// Set by a command that has a pattern of its own for `--fixed-colors` to bear on.
    #[arg(skip)]
    pub has_own_pattern: bool,
    /// With these statuses
    #[arg(long, value_name = "STATUS", value_delimiter = ',', value_parser = named(Status::ALL.map(|status| (status.name(), status))))]
    only: Vec<Status>,
    /// With a diagnostic of these codes or classes; `kifu explain` lists them
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = values::selector(), hide_possible_values = true)]
    code: Vec<Selector>,
    /// Drop a game that repeats an earlier one, however the board is turned
    #[arg(long)]
    pub unique: bool,
}

impl Filters {
    pub fn selection(self) -> anyhow::Result<Selection> {
        let mut kept = Selection::new();
        kept = self.player.iter().fold(kept, |kept, part| kept.player(part));
        kept = self.exact_player.iter().fold(kept, |kept, name| kept.exact_player(name));
        let is_about_a_player = self.player_color.is_some()
            || matches!(self.winner, Some(Winner::Player | Winner::Opponent));
        ensure!(
            kept.names_a_player() || !is_about_a_player,
            "--player-color, --winner player and --winner opponent need --player or --exact-player to say who that is"
        );
        kept = self.player_color.into_iter().fold(kept, Selection::player_color);
        kept = self.rank.into_iter().fold(kept, Selection::rank);
        kept = self.winner.into_iter().fold(kept, Selection::winner);
        kept = self.event.iter().fold(kept, |kept, part| kept.event(part));
        (kept.since, kept.until) = (self.since, self.until);
        kept = self.size.into_iter().fold(kept, Selection::size);
        kept = self.handicap.into_iter().fold(kept, Selection::handicap);
        kept = self.with_komi.into_iter().fold(kept, Selection::komi);
        kept = self.rule_set.into_iter().fold(kept, Selection::rule_set);
        kept = self.result.into_iter().fold(kept, Selection::result);
        if self.min_moves.or(self.max_moves).is_some() {
            kept = kept.moves(self.min_moves.unwrap_or(0)..=self.max_moves.unwrap_or(u32::MAX));
        }
        let has_pattern = self.has_own_pattern || !self.patterns.is_empty();
        warn_if_idle(self.fixed_colors && !has_pattern, "--fixed-colors", "without --pattern");
        let search = if self.fixed_colors { Search::with_fixed_colors } else { Search::new };
        for path in &self.patterns {
            kept = kept.pattern(search(read_pattern(path)?));
        }
        kept = self.only.into_iter().fold(kept, Selection::status);
        Ok(self.code.into_iter().map(Codes).fold(kept, Selection::code))
    }
}

/// Output spells the colours `B` and `W`, so those are taken too.
fn with_initial((name, winner): (&'static str, Winner)) -> (clap::builder::PossibleValue, Winner) {
    (clap::builder::PossibleValue::new(name).alias(&name[..1]), winner)
}

/// Reads the pattern that is drawn in a file, or for `-` on standard input.
pub(super) fn read_pattern(path: &Path) -> anyhow::Result<Pattern> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let mut read =
        |input: &mut dyn Read| input.take(MOST_PATTERN_BYTES + 1).read_to_end(&mut bytes);
    match path.as_os_str() == "-" {
        true => read(&mut std::io::stdin()),
        false => std::fs::File::open(path).and_then(|mut file| read(&mut file)),
    }
    .with_context(|| format!("cannot read the pattern {name}"))?;
    ensure!(
        bytes.len() as u64 <= MOST_PATTERN_BYTES,
        "{name} is larger than 1 MiB, and so is no pattern"
    );
    Pattern::from_bytes(&bytes).map_err(|error| {
        // A file that is wrong from its first character was most likely meant as the games.
        let is_other_file = (error.line, error.column) == (1, 1);
        let hint = if is_other_file { "; `kifu find --help` shows a pattern" } else { "" };
        anyhow!("{name}:{error}{hint}")
    })
}
