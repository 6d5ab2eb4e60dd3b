//! What a user can ask of the judge.

use std::str::FromStr;
use std::time::Duration;

use super::DeadStones;
use super::expectations::Expectations;
use super::groups::Rulings;
use crate::engine::katago::KataGo;
use crate::go::{Compensation, KoRule, ParseError, Points, RuleChoice, RuleSet, Rules, Scoring};
use crate::record::diagnostic::{Policy, Selector};
use crate::record::dialect::Server;
use crate::record::overrides::Overrides;
use crate::record::replay::{Route, Variation};

/// The size of game that the usual limit on the work of a replay is meant for.
const USUAL_MAX_SIZE: usize = 64 << 20;

/// How a [`Judge`](super::Judge) reads, replays and counts. The default follows each record.
///
/// ```
/// use kifu::{DeadStones, Options, RuleSet};
///
/// let options = Options::new().rule_set(RuleSet::Chinese).variation("2.1".parse()?);
/// let strict = options.dead(DeadStones::Marks).deny("syntax".parse()?);
/// # Ok::<(), kifu::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) overrides: Overrides,
    pub(crate) axes: RuleChoice,
    pub(crate) default_komi: Option<Points>,
    pub(crate) expected: Expectations,
    pub(crate) policy: Policy,
    pub(crate) dead: DeadStones,
    pub(crate) rulings: Rulings,
    pub(crate) ownership: bool,
    /// The program with its arguments, and how long it may take over one command.
    pub(crate) engine: Option<(Vec<String>, Duration)>,
    pub(crate) katago: Option<KataGo>,
    pub(crate) min_loss: Option<Points>,
    pub(crate) variation: Option<Variation>,
    pub(crate) last_move: Option<u32>,
    pub(crate) line_only: bool,
    max_size: Option<usize>,
}

impl Options {
    /// Options that change nothing.
    pub fn new() -> Options {
        Options::default()
    }

    /// Uses this rule set in place of the record's.
    pub fn rule_set(mut self, rule_set: RuleSet) -> Options {
        self.overrides.rule_set = Some(rule_set);
        self
    }

    /// Uses these rules in place of the record's. If they are those of a [`RuleSet`], this is
    /// [`rule_set`](Options::rule_set); otherwise it sets every axis.
    pub fn rules(self, rules: Rules) -> Options {
        match RuleSet::ALL.into_iter().find(|rule_set| rule_set.rules() == rules) {
            Some(rule_set) => Options { axes: RuleChoice::default(), ..self }.rule_set(rule_set),
            None => Options { axes: RuleChoice::exactly(rules), ..self },
        }
    }

    /// Sets what is counted, whatever the rule set says.
    pub fn scoring(mut self, scoring: Scoring) -> Options {
        self.axes.scoring = Some(scoring);
        self
    }

    /// Sets which repetitions are illegal, whatever the rule set says.
    pub fn ko(mut self, ko: KoRule) -> Options {
        self.axes.ko = Some(ko);
        self
    }

    /// Sets whether suicide is legal, whatever the rule set says.
    pub fn suicide(mut self, is_legal: bool) -> Options {
        self.axes.suicide = Some(is_legal);
        self
    }

    /// Sets what White gets for a handicap, whatever the rule set says.
    pub fn compensation(mut self, compensation: Compensation) -> Options {
        self.axes.compensation = Some(compensation);
        self
    }

    /// Sets whether eyes in a seki score nothing, whatever the rule set says.
    pub fn seki_tax(mut self, is_taxed: bool) -> Options {
        self.axes.seki_tax = Some(is_taxed);
        self
    }

    /// Sets whether a pass costs a prisoner, whatever the rule set says.
    pub fn pass_stones(mut self, are_given: bool) -> Options {
        self.axes.pass_stones = Some(are_given);
        self
    }

    /// Sets whether each living group pays two points, whatever the rule set says.
    pub fn group_tax(mut self, is_taxed: bool) -> Options {
        self.axes.group_tax = Some(is_taxed);
        self
    }

    /// Sets whether the first player to pass gains half a point, whatever the rule set says.
    pub fn button(mut self, is_used: bool) -> Options {
        self.axes.button = Some(is_used);
        self
    }

    /// Reads each record with this server's habits, or with no server's, whatever it shows.
    pub fn server(mut self, server: Option<Server>) -> Options {
        self.overrides.server = Some(server);
        self
    }

    /// Uses this komi in place of the record's.
    pub fn komi(mut self, komi: Points) -> Options {
        self.overrides.komi = Some(komi);
        self
    }

    /// Counts with this komi where the record gives none.
    pub fn default_komi(self, komi: Points) -> Options {
        Options { default_komi: Some(komi), ..self }
    }

    /// Reports a record that states other rules, as `unexpected-rules`. Call it again for each
    /// rule set that is as good.
    pub fn expect_rules(mut self, rule_set: RuleSet) -> Options {
        self.expected.rule_sets.push(rule_set);
        self
    }

    /// Reports a record that states another komi, as `unexpected-komi`. Call it again for each
    /// komi that is as good.
    pub fn expect_komi(mut self, komi: Points) -> Options {
        self.expected.komis.push(komi);
        self
    }

    /// Makes these diagnostics notes. A single code outranks its class.
    pub fn allow(mut self, codes: Codes) -> Options {
        self.policy.allow.push(codes.0);
        self
    }

    /// Makes these diagnostics errors, even if they are also allowed. A single code outranks its
    /// class.
    pub fn deny(mut self, codes: Codes) -> Options {
        self.policy.deny.push(codes.0);
        self
    }

    /// Sets where a count takes its dead stones from, in place of any engine.
    pub fn dead(self, dead: DeadStones) -> Options {
        Options { dead, engine: None, katago: None, ..self }
    }

    /// Takes the groups on the points with these names, such as `Q16`, as alive. The other dead
    /// stones stay as they were found. A group is stones that touch, if only diagonally.
    pub fn alive(mut self, points: impl IntoIterator<Item = impl Into<String>>) -> Options {
        self.rulings.alive.extend(points.into_iter().map(Into::into));
        self
    }

    /// As [`alive`](Options::alive), but takes these groups as dead.
    pub fn also_dead(mut self, points: impl IntoIterator<Item = impl Into<String>>) -> Options {
        self.rulings.dead.extend(points.into_iter().map(Into::into));
        self
    }

    /// Sets whether the JSON of a score has each point's expected owner.
    pub fn ownership(self, ownership: bool) -> Options {
        Options { ownership, ..self }
    }

    /// Asks a GTP engine for the dead stones. `command` is the program and its arguments, and is
    /// run without a shell. `timeout` is how long the engine may take over one answer.
    pub fn engine(
        self,
        command: impl IntoIterator<Item = impl Into<String>>,
        timeout: Duration,
    ) -> Options {
        let engine = Some((command.into_iter().map(Into::into).collect(), timeout));
        Options { engine, katago: None, ..self }
    }

    /// Has KataGo review, and give a count its dead stones and an unfinished game its lead.
    pub fn katago(self, katago: KataGo) -> Options {
        Options { katago: Some(katago), engine: None, ..self }
    }

    /// Sets what a move must lose for a review to call it a mistake. The default is 3 points.
    pub fn min_loss(self, points: Points) -> Options {
        Options { min_loss: Some(points), ..self }
    }

    /// Follows this line in place of the main line. A check walks every line all the same.
    pub fn variation(self, variation: Variation) -> Options {
        Options { variation: Some(variation), ..self }
    }

    /// Ends the line after this move; 0 is the setup. A check walks every move all the same.
    pub fn last_move(self, number: u32) -> Options {
        Options { last_move: Some(number), ..self }
    }

    /// Sets whether written JSON leaves out the tree, and written SGF the other variations.
    pub fn line_only(self, line_only: bool) -> Options {
        Options { line_only, ..self }
    }

    /// Allows the work that a game of this many bytes may need. A few bytes of setup or of
    /// variations can move every stone on the board, so a replay stops with `too-large` at a limit
    /// that is meant for games of up to 64 MiB. A smaller size does not lower it.
    pub fn max_size(self, bytes: usize) -> Options {
        Options { max_size: Some(bytes), ..self }
    }

    pub(crate) fn times_the_limit(&self) -> usize {
        self.max_size.map_or(1, |bytes| bytes.div_ceil(USUAL_MAX_SIZE).max(1))
    }

    pub(crate) fn line(&self) -> &Variation {
        self.variation.as_ref().unwrap_or(Variation::MAIN)
    }

    pub(super) fn route(&self) -> Route<'_> {
        Route::Line { variation: self.line(), last_move: self.last_move.unwrap_or(u32::MAX) }
    }
}

/// One diagnostic code, such as `ko`, or a whole class: `syntax`, `value`, `rules` or `dialect`.
/// It is parsed from that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Codes(pub(crate) Selector);

impl FromStr for Codes {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Codes, ParseError> {
        let selector = Selector::all().find(|selector| selector.name().eq_ignore_ascii_case(name));
        selector.map(Codes).ok_or_else(|| {
            ParseError::new("give a diagnostic's code, or syntax, value, rules or dialect")
        })
    }
}

impl std::fmt::Display for Codes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.0.name())
    }
}
