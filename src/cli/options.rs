//! The flags that bear on every game, as the library takes them.

use std::time::Duration;

use anyhow::{Context, ensure};

use super::args::{Common, Counting};
use super::warn_if_idle;
use crate::formats::stream::Settings;
use crate::go::{RuleChoice, Scoring};
use crate::judge::{Codes, Options};

const ENGINE_TIMEOUT: Duration = Duration::from_secs(60);

impl Common {
    pub fn settings(&self) -> Settings {
        Settings {
            encoding: self.reading.encoding,
            max_bytes: self.reading.max_size,
            max_side: self.reading.max_board,
            only_counts_notes: false,
        }
    }

    pub fn options(&self) -> Options {
        let Common { reading, rules, judging, .. } = self;
        let mut options = Options::new().max_size(reading.max_size);
        options.overrides.rule_set = rules.rules;
        options.overrides.komi = rules.komi;
        options.overrides.server = rules.server;
        options.default_komi = rules.default_komi;
        options.axes = RuleChoice {
            scoring: rules.scoring,
            ko: rules.ko,
            suicide: rules.suicide,
            compensation: rules.compensation,
            seki_tax: rules.seki_tax,
            pass_stones: rules.pass_stones,
            group_tax: rules.group_tax,
            button: rules.button,
        };
        options = judging.allow.iter().copied().map(Codes).fold(options, Options::allow);
        judging.deny.iter().copied().map(Codes).fold(options, Options::deny)
    }

    /// Warns of codes that are both allowed and denied, and of the rules that bear only on a count.
    /// `uncounted` is why there is none, as in `without --mark`, or `None` if there is one.
    pub fn warn_of_idle_rules(&self, uncounted: Option<&str>) {
        let Common { rules, judging, .. } = self;
        for codes in judging.allow.iter().filter(|codes| judging.deny.contains(codes)) {
            warn_if_idle(true, &format!("--allow {}", codes.name()), "when it is denied too");
        }
        let Some(why) = uncounted else {
            let is_by_area = rules.scoring == Some(Scoring::Area);
            warn_if_idle(
                is_by_area && rules.pass_stones.is_some(),
                "--pass-stones",
                "with --scoring area",
            );
            return warn_if_idle(
                rules.komi.and(rules.default_komi).is_some(),
                "--default-komi",
                "with --komi",
            );
        };
        let flags = [
            (rules.scoring.is_some(), "--scoring"),
            (rules.compensation.is_some(), "--compensation"),
            (rules.seki_tax.is_some(), "--seki-tax"),
            (rules.pass_stones.is_some(), "--pass-stones"),
            (rules.group_tax.is_some(), "--group-tax"),
            (rules.default_komi.is_some(), "--default-komi"),
        ];
        flags.into_iter().for_each(|(is_given, flag)| warn_if_idle(is_given, flag, why));
    }
}

impl Counting {
    /// The options with these dead stones or this engine. `uncounted` is why nothing is counted,
    /// as in `without --mark`, or `None` if something is.
    pub fn over(&self, options: Options, uncounted: Option<&str>) -> anyhow::Result<Options> {
        if let Some(why) = uncounted {
            warn_if_idle(self.dead.is_some(), "--dead", why);
            warn_if_idle(!self.alive.is_empty(), "--alive", why);
            warn_if_idle(!self.also_dead.is_empty(), "--also-dead", why);
            warn_if_idle(self.engine.is_some(), "--engine", why);
            warn_if_idle(self.katago.model.is_some(), "--katago", why);
        }
        let has_engine = self.engine.is_some() || self.katago.model.is_some();
        if let Some(why) = uncounted.or((!has_engine).then_some("without --engine")) {
            warn_if_idle(self.engine_timeout.is_some(), "--engine-timeout", why);
        }
        let options = options.alive(&self.alive).also_dead(&self.also_dead);
        if let Some(katago) = self.katago.engine(self.engine_timeout)? {
            return Ok(options.katago(katago));
        }
        Ok(match &self.engine {
            Some(command) => {
                options.engine(words(command)?, self.engine_timeout.unwrap_or(ENGINE_TIMEOUT))
            }
            None => options.dead(self.dead.clone().unwrap_or_default()),
        })
    }
}

fn words(command: &str) -> anyhow::Result<Vec<String>> {
    // On Windows a backslash separates folders, and escapes nothing.
    let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
    let words =
        shlex::split(&escaped).context("the command of --engine has a quote that is not closed")?;
    ensure!(!words.is_empty(), "the command of --engine is empty");
    Ok(words)
}
