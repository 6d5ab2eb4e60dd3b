//! What a user can ask of the judge.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use crate::engine::katago::KataGo;
use crate::go::{Compensation, KoRule, ParseError, Points, RuleChoice, RuleSet, Rules, Scoring};
use crate::option::parser::{self, Parsed};
use crate::option::{Form, OptionError, OptionSet, Parser, options};
use crate::record::diagnostic::{Codes, Policy};
use crate::record::dialect::Server;
use crate::record::overrides::Overrides;
use crate::record::replay::{Route, Variation};

/// The size of game that the usual limit on the work of a replay is meant for.
const USUAL_MAX_SIZE: usize = 64 << 20;

/// Where a score takes its dead stones from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeadStones {
    /// The players' marks if the last node has them; none under Tromp-Taylor rules; in
    /// KataGo's own games those that are proved dead; otherwise the estimate.
    #[default]
    Auto,
    /// The players' marks. Without any, no stone is dead.
    Marks,
    /// The built-in estimator, whatever the record marks.
    Estimate,
    /// The chains that hold the points with these names, such as `Q16`, on each game's own board.
    Named(Vec<String>),
}

options! {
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
        Particular {
            /// Follow this line: 2.1 is the second branch at the first fork, the first at the next
            variation: Option<Variation> = VARIATION => variation;
            /// End the line after move N; 0 is the setup
            last_move as "move": Option<u32> = parser::FROM_ZERO => last_move;
            /// Leave the tree out of JSON, and the variations out of SGF
            line_only as "main_line": bool = parser::SWITCH => line_only;
            /// Add each point's expected owner to the JSON of a score
            ownership: bool = parser::SWITCH => ownership;
            /// What a move must lose to be called a mistake [default: 3]
            min_loss: Option<Points> = parser::POINTS => min_loss;
            /// Report a game that states other rules than these
            expect_rules: Vec<RuleSet> = RULE_SET => expect_rules;
            /// Report a game that states another komi; may be repeated
            expect_komi: Vec<Points> = parser::POINTS => expect_komi;
        }
        Rules {
            /// Use this rule set in place of the record's; short names such as jp, cn and nz do too
            rule_set as "rules": Option<RuleSet> = RULE_SET => rule_set;
            /// Use this komi in place of the record's
            komi: Option<Points> = parser::POINTS => komi;
            /// Read records with this server's habits, whatever they show
            server: Option<Option<Server>> = SERVER => server;
            /// Which repetitions are illegal
            ko: Option<KoRule> = KO => ko;
            /// Whether suicide is legal
            suicide: Option<bool> = SUICIDE => suicide;
            /// Whether the first player to pass gains half a point
            button: Option<bool> = parser::YES_OR_NO => button;
        }
        CountingRules {
            /// What is counted
            scoring: Option<Scoring> = SCORING => scoring;
            /// The points that White gets for N handicap stones
            compensation: Option<Compensation> = COMPENSATION => compensation;
            /// Whether eyes in a seki score nothing
            seki_tax: Option<bool> = parser::YES_OR_NO => seki_tax;
            /// Whether a pass costs a prisoner when territory is counted
            pass_stones: Option<bool> = parser::YES_OR_NO => pass_stones;
            /// Whether each living group pays two points
            group_tax: Option<bool> = parser::YES_OR_NO => group_tax;
            /// Count with this komi where the record gives none
            default_komi: Option<Points> = parser::POINTS => default_komi;
        }
        DeadStones {
            /// Dead stones: auto, marks, estimate, none, or points such as A1,B2 [default: auto]
            dead: DeadStones = DEAD;
            /// Take the groups on these points as alive, and the rest as found
            alive: Vec<String> = parser::POINT;
            /// Take the groups on these points as dead, and the rest as found
            also_dead: Vec<String> = parser::POINT;
            /// Ask this GTP engine for the dead stones; it is run without a shell
            engine: Option<Vec<String>> = Parser::new("COMMAND", Form::Command, words);
        }
        KataGo {
            /// Have KataGo judge, with this network file; `katago` must be on PATH
            katago: Option<KataGo> = Parser::new("MODEL", Form::Path, |path| file(path).map(KataGo::new));
            /// KataGo's analysis configuration [default: one that kifu writes]
            katago_config: Option<PathBuf> = Parser::new("FILE", Form::Path, file);
            /// How long KataGo searches each position [default: 100, or the configuration's]
            visits: Option<NonZeroU32> = parser::FROM_ONE;
            /// How long an engine may go without answering [default: 60]
            engine_timeout: Option<Duration> = parser::SECONDS;
        }
        Severity {
            /// Make these codes or classes notes; `kifu explain` lists them
            allow: Vec<Codes> = CODES => allow;
            /// Make these codes or classes errors; a code outranks its class
            deny: Vec<Codes> = CODES => deny;
        }
    }
    with {
        max_size: Option<usize>,
    }
    settled by Options::choose_engine;
}

pub(crate) const VARIATION: Parser<Variation> =
    Parser::new("BRANCHES", Form::WordOrNumber, str::parse);
pub(crate) const RULE_SET: Parser<RuleSet> = Parser::new("RULES", Form::Word, str::parse)
    .offering(|| RuleSet::ALL.map(|rules| (rules.name(), rules)).into());
pub(crate) const CODES: Parser<Codes> = Parser::new("CODE", Form::Word, Codes::from_str)
    .offering(|| Codes::all().map(|codes| (codes.name(), codes)).collect());
const SERVER: Parser<Option<Server>> = Parser::named("SERVER", || {
    let servers = Server::ALL.map(|server| (server.name(), Some(server)));
    servers.into_iter().chain([("none", None)]).collect()
});
const KO: Parser<KoRule> = Parser::named("KO", || {
    use KoRule::{Positional, Simple, Situational};
    vec![("simple", Simple), ("positional", Positional), ("situational", Situational)]
});
const SUICIDE: Parser<bool> =
    parser::YES_OR_NO.called("SUICIDE").offering(|| vec![("allow", true), ("forbid", false)]);
const SCORING: Parser<Scoring> =
    Parser::named("SCORING", || vec![("territory", Scoring::Territory), ("area", Scoring::Area)]);
const COMPENSATION: Parser<Compensation> = Parser::named("COMPENSATION", || {
    use Compensation::{PerStone, PerStoneAfterFirst};
    vec![("none", Compensation::None), ("n", PerStone), ("n-1", PerStoneAfterFirst)]
});
const DEAD: Parser<DeadStones> = Parser::new("FROM", Form::Points, dead_points).offering(|| {
    use DeadStones::{Auto, Estimate, Marks, Named};
    vec![("auto", Auto), ("marks", Marks), ("estimate", Estimate), ("none", Named(Vec::new()))]
});

fn dead_points(text: &str) -> Parsed<DeadStones> {
    let names = text.split([',', ' ']).filter(|name| !name.is_empty());
    names.map(parser::point_name).collect::<Parsed<_>>().map(DeadStones::Named)
}

/// A list in JSON, as the bindings give it, or a command line.
fn words(command: &str) -> Parsed<Vec<String>> {
    if cfg!(target_family = "wasm") {
        return Err(ParseError::new("WebAssembly can start no engine"));
    }
    // On Windows a backslash separates folders, and escapes nothing.
    let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
    match serde_json::from_str(command).ok().or_else(|| shlex::split(&escaped)) {
        None => Err(ParseError::new("a quote is not closed")),
        Some(words) if words.is_empty() => Err(ParseError::new("the command is empty")),
        Some(words) => Ok(words),
    }
}

/// A missing file is refused at once, since it would otherwise fail every game.
fn file(path: &str) -> Parsed<PathBuf> {
    match std::fs::metadata(path) {
        Err(cause) => Err(ParseError::new(format!("cannot read {path}: {cause}"))),
        Ok(found) if found.is_dir() => Err(ParseError::new("this is a folder; name a file")),
        Ok(_) => Ok(path.into()),
    }
}

impl Options {
    fn choose_engine(&mut self, is_given: &dyn Fn(&str) -> bool) -> Result<(), &'static str> {
        let sources = ["dead", "engine", "katago"].map(is_given);
        if sources.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err("give only one of {dead}, {engine} and {katago}");
        }
        if sources.contains(&true) {
            self.engine.take_if(|_| !is_given("engine"));
            self.katago.take_if(|_| !is_given("katago"));
        }
        if is_given("katago_config") && self.katago.is_none() {
            return Err("{katago_config} needs {katago}");
        }
        // Otherwise the options go on sharing the process that they have.
        if ["katago", "katago_config", "visits", "engine_timeout"].into_iter().any(is_given) {
            self.katago = self.katago.take().map(|katago| {
                let katago = self.katago_config.iter().fold(katago, KataGo::config);
                let katago = self.visits.map(u32::from).into_iter().fold(katago, KataGo::visits);
                self.engine_timeout.into_iter().fold(katago, KataGo::timeout)
            });
        }
        Ok(())
    }

    /// Options that change nothing.
    pub fn new() -> Options {
        Options::default()
    }

    /// Sets an option from text. The name is that of the command's flag, with `_` for `-`, and so
    /// is the spelling of the value.
    ///
    /// ```
    /// use kifu::{KoRule, Options};
    ///
    /// assert_eq!(Options::new().set("ko", "positional")?, Options::new().ko(KoRule::Positional));
    /// assert!(Options::new().set("dead", "A1,I9").is_err());
    /// # Ok::<(), kifu::OptionError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such option, or it cannot take the value.
    pub fn set(self, name: &str, value: &str) -> Result<Options, OptionError> {
        self.with_one(name, value)
    }

    /// Use these rules in place of the record's. If they are those of a [`RuleSet`], this is
    /// [`rule_set`](Options::rule_set); otherwise it sets every axis.
    pub fn rules(self, rules: Rules) -> Options {
        let preset = RuleSet::ALL.into_iter().find(|rule_set| rule_set.rules() == rules);
        let axes =
            if preset.is_some() { RuleChoice::default() } else { RuleChoice::exactly(rules) };
        let RuleChoice {
            scoring,
            ko,
            suicide,
            compensation,
            seki_tax,
            pass_stones,
            group_tax,
            button,
        } = axes;
        let rule_set = preset.or(self.rule_set);
        Options {
            rule_set,
            scoring,
            ko,
            suicide,
            compensation,
            seki_tax,
            pass_stones,
            group_tax,
            button,
            ..self
        }
    }

    /// Take the dead stones of a count from here, in place of any engine.
    pub fn dead(self, dead: DeadStones) -> Options {
        Options { dead, engine: None, katago: None, ..self }
    }

    /// Take the groups on the points with these names, such as `Q16`, as alive. The other dead
    /// stones stay as they were found. A group is stones that touch, if only diagonally.
    pub fn alive(mut self, points: impl IntoIterator<Item = impl Into<String>>) -> Options {
        self.alive.extend(points.into_iter().map(Into::into));
        self
    }

    /// As [`alive`](Options::alive), but take these groups as dead.
    pub fn also_dead(mut self, points: impl IntoIterator<Item = impl Into<String>>) -> Options {
        self.also_dead.extend(points.into_iter().map(Into::into));
        self
    }

    /// Ask a GTP engine for the dead stones. `command` is the program and its arguments, and is
    /// run without a shell. `timeout` is how long the engine may take over one answer.
    pub fn engine(
        self,
        command: impl IntoIterator<Item = impl Into<String>>,
        timeout: Duration,
    ) -> Options {
        let engine = Some(command.into_iter().map(Into::into).collect());
        Options { engine, engine_timeout: Some(timeout), katago: None, ..self }
    }

    /// Have KataGo review, and give a count its dead stones and an unfinished game its lead.
    pub fn katago(self, katago: KataGo) -> Options {
        Options { katago: Some(katago), engine: None, ..self }
    }

    /// Allow the work that a game of this many bytes may need. A few bytes of setup or of
    /// variations can move every stone on the board, so a replay stops with `too-large` at a limit
    /// that is meant for games of up to 64 MiB. A smaller size does not lower it.
    pub fn max_size(self, bytes: usize) -> Options {
        Options { max_size: Some(bytes), ..self }
    }

    pub(crate) fn overrides(&self) -> Overrides {
        Overrides { rule_set: self.rule_set, komi: self.komi, server: self.server }
    }

    pub(crate) fn axes(&self) -> RuleChoice {
        let Options {
            scoring,
            ko,
            suicide,
            compensation,
            seki_tax,
            pass_stones,
            group_tax,
            button,
            ..
        } = *self;
        RuleChoice { scoring, ko, suicide, compensation, seki_tax, pass_stones, group_tax, button }
    }

    pub(crate) fn policy(&self) -> Policy<'_> {
        Policy { allow: &self.allow, deny: &self.deny }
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
