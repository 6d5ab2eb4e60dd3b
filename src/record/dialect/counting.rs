//! Where a server's count departs from the rules that its records name.

use super::{Server, goquest};
use crate::go::{Compensation, RuleSet, Rules};
use crate::record::info::Info;

/// Which stones are taken off at the end of a game that has no marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Removal {
    /// Those that the players agree are dead.
    Agreed,
    /// None.
    Nothing,
    /// Those inside territory that its owner would keep without ever moving again. The rest of
    /// the count is as mechanical, and under territory rules a cleanup follows the passes.
    Proved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CountingHabits {
    pub rules: Rules,
    pub removal: Removal,
    /// Whether a false eye that would have to be filled is territory all the same.
    pub false_eyes_count: bool,
    /// Whether `HA[1]`, which places no stone, is compensated as one.
    pub compensates_first_move: bool,
    /// Whether its records are known to give another komi than the one that was played with.
    pub misstates_komi: bool,
}

impl CountingHabits {
    pub fn of(server: Option<Server>, info: &Info) -> CountingHabits {
        let is_ogs = server == Some(Server::Ogs);
        // In its early years OGS counted every surrounded point, and compensated AGA games in full.
        let is_early_ogs = is_ogs && info.counting_year().is_some_and(|year| year < 2015);
        let mut rules = info.rules_in_force();
        rules.seki_tax &= !is_early_ogs;
        if is_early_ogs && info.rules == Some(RuleSet::Aga) {
            rules.compensation = Compensation::PerStone;
        }
        let removal = match (server, info.rules) {
            (Some(Server::KataGo), _) => Removal::Proved,
            (_, Some(RuleSet::TrompTaylor)) => Removal::Nothing,
            _ => Removal::Agreed,
        };
        CountingHabits {
            rules,
            removal,
            false_eyes_count: is_early_ogs,
            compensates_first_move: is_ogs,
            misstates_komi: server == Some(Server::Fox)
                || server == Some(Server::GoQuest) && goquest::misstates_komi(info),
        }
    }
}
