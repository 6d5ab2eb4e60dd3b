//! A tournament's standings.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::{Ending, StatsRow};
use crate::collection::player_name::{PlayerName, without_rank};
use crate::collection::{Transcript, duplicates};
use crate::go::{ByColor, Color, Points};
use crate::judge::ask::Question;
use crate::judge::{Answer, AnyAnswer};

/// One player's line in a [`CrossTable`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Players who are level in `points`, `sos` and `sodos` share a place.
    pub place: u64,
    /// The player's games, with the name as the key.
    #[serde(flatten)]
    pub row: StatsRow,
    /// One for a win and a half for a draw.
    pub points: Points,
    /// The sum of the opponent's points over the games that have a result.
    pub sos: Points,
    /// The same over the games that were won, and half of it over those that were drawn.
    pub sodos: Points,
    /// In the order of the standings.
    pub opponents: Vec<Encounter>,
}

/// How a player fared against one opponent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Encounter {
    /// The opponent's name.
    pub name: String,
    /// The opponent's line in the standings, from 1.
    pub number: usize,
    /// The games that the player won.
    pub wins: u64,
    /// The games that the player lost.
    pub losses: u64,
    /// The games that were drawn.
    pub draws: u64,
}

/// What a [`CrossTable`] keeps of a record.
#[derive(Clone, Debug)]
pub(crate) struct Pairing {
    transcript: Transcript,
    ending: Ending,
}

impl Pairing {
    pub fn of(game: &AnyAnswer<'_>) -> Pairing {
        Pairing { transcript: Transcript::of(game), ending: Ending::of(game) }
    }
}

/// Who beat whom, as `kifu stats --cross-table` gives it. Results are those of [`Stats`](super::Stats).
///
/// The records that [`duplicates`] takes for one game count once. A name is the same in any letter
/// case, and with a rank after it. `BYE` is no player.
#[derive(Clone, Debug, Default)]
pub struct CrossTable {
    transcripts: Vec<Transcript>,
    endings: Vec<Ending>,
}

impl CrossTable {
    /// An empty table.
    pub fn new() -> CrossTable {
        CrossTable::default()
    }

    /// Adds a record.
    pub fn add<Q: Question>(&mut self, game: &Answer<'_, Q>) {
        let game = &game.any();
        self.take(Pairing::of(game));
    }

    /// The players by points, then SOS, then SODOS. Those who are level stand in order of name.
    pub fn standings(&self) -> Vec<Standing> {
        self.tournament().standings()
    }

    /// How many games do not name two different players, and are not in the table.
    pub fn left_out(&self) -> u64 {
        self.tournament().unnamed.len() as u64
    }

    /// The games that are in the table with no result, or with records that name different winners.
    /// Each is given by the place of a record among those added, from 0.
    pub fn undecided(&self) -> Vec<usize> {
        let Tournament { without_result, disputed, .. } = self.tournament();
        let mut games = [without_result, disputed].concat();
        games.sort_unstable();
        games
    }

    pub(crate) fn take(&mut self, pairing: Pairing) {
        self.transcripts.push(pairing.transcript);
        self.endings.push(pairing.ending);
    }

    pub(crate) fn tournament(&self) -> Tournament {
        let mut games: Vec<_> = (0..self.endings.len()).map(|index| vec![index]).collect();
        let mut tournament = Tournament::default();
        for group in duplicates(&self.transcripts) {
            for copy in group.records.iter().filter(|record| record.index != group.fullest) {
                games[copy.index].clear();
                games[group.fullest].push(copy.index);
                tournament.copies.push(copy.index);
            }
        }
        tournament.copies.sort_unstable();
        for records in games.iter().filter(|records| !records.is_empty()) {
            let Some(names) = records.iter().find_map(|&index| self.names(index)) else {
                tournament.unnamed.push(records[0]);
                continue;
            };
            let endings = records.iter().map(|&index| self.endings[index]);
            let mut decided = endings.filter(|ending| ending.is_decided());
            let ending = match decided.next() {
                Some(first) if decided.all(|other| other.winner == first.winner) => first,
                Some(_) => {
                    tournament.disputed.push(records[0]);
                    Ending::UNKNOWN
                }
                None => {
                    tournament.without_result.push(records[0]);
                    Ending::UNKNOWN
                }
            };
            tournament.add(names, ending);
        }
        tournament
    }

    /// The names in a record, if they are those of two players.
    fn names(&self, index: usize) -> Option<ByColor<&str>> {
        let players = &self.transcripts[index].info().players;
        let (black, white) = (players.black.name.as_deref()?, players.white.name.as_deref()?);
        (PlayerName::new(black) != PlayerName::new(white)).then_some(ByColor { black, white })
    }
}

#[derive(Clone, Debug, Default)]
struct Entrant {
    /// Its key is the player's name, as it is first spelled with capitals and small letters.
    row: StatsRow,
    against: BTreeMap<PlayerName, Encounter>,
}

impl Entrant {
    fn half_points(&self) -> u64 {
        2 * self.row.wins.unwrap_or(0) + self.row.draws
    }
}

fn has_both_cases(name: &str) -> bool {
    name.contains(char::is_lowercase) && name.contains(char::is_uppercase)
}

/// The games of a [`CrossTable`], each once. Its lists hold the places of records, from 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tournament {
    entrants: BTreeMap<PlayerName, Entrant>,
    /// Of a game that a fuller record stands for.
    pub copies: Vec<usize>,
    /// Without the names of two different players.
    pub unnamed: Vec<usize>,
    pub without_result: Vec<usize>,
    /// With a copy that names another winner.
    pub disputed: Vec<usize>,
}

impl Tournament {
    fn add(&mut self, names: ByColor<&str>, ending: Ending) {
        for side in Color::BOTH {
            let (player, opponent) = (PlayerName::new(names[side]), PlayerName::new(names[!side]));
            if player.is_bye() {
                continue;
            }
            let entrant = self.entrants.entry(player).or_default();
            let spelling = without_rank(names[side]);
            let is_better = |key: &String| !has_both_cases(key) && has_both_cases(spelling);
            if entrant.row.key.as_ref().is_none_or(is_better) {
                entrant.row.key = Some(spelling.to_owned());
            }
            entrant.row.add_game(ending);
            entrant.row.add_side(ending, side);
            if !opponent.is_bye() {
                let encounter = entrant.against.entry(opponent).or_default();
                encounter.wins += u64::from(ending.winner == Some(side));
                encounter.losses += u64::from(ending.winner == Some(!side));
                encounter.draws += u64::from(ending.is_draw());
            }
        }
    }

    pub fn standings(&self) -> Vec<Standing> {
        let mut ranked: Vec<_> = self
            .entrants
            .iter()
            .map(|(name, entrant)| (self.merit(entrant), name, entrant))
            .collect();
        ranked.sort_by_key(|&(merit, ..)| Reverse(merit));
        let numbers: HashMap<_, _> = ranked.iter().map(|&(_, name, _)| name).zip(1..).collect();
        let standing = |&(merit, _, entrant): &([Points; 3], &PlayerName, &Entrant)| {
            let encounter = |(name, games): (&PlayerName, &Encounter)| Encounter {
                name: self.entrants[name].row.key.clone().unwrap_or_default(),
                number: numbers[name],
                ..*games
            };
            let mut opponents: Vec<_> = entrant.against.iter().map(encounter).collect();
            opponents.sort_unstable_by_key(|opponent| opponent.number);
            let ([points, sos, sodos], ahead) =
                (merit, ranked.partition_point(|other| other.0 > merit));
            let row = entrant.row.clone();
            Standing { place: ahead as u64 + 1, row, points, sos, sodos, opponents }
        };
        ranked.iter().map(standing).collect()
    }

    /// Points, SOS and SODOS. They are summed in quarters, which half of a half point needs.
    fn merit(&self, entrant: &Entrant) -> [Points; 3] {
        let (mut sos, mut sodos) = (0, 0);
        for (name, games) in &entrant.against {
            let half_points = self.entrants[name].half_points();
            sos += 2 * half_points * (games.wins + games.losses + games.draws);
            sodos += half_points * (2 * games.wins + games.draws);
        }
        // No table comes near this; it keeps `Points` from overflowing.
        const MOST_QUARTERS: u64 = 1 << 44;
        [2 * entrant.half_points(), sos, sodos]
            .map(|quarters| Points::hundredths(25 * quarters.min(MOST_QUARTERS) as i64))
    }
}
