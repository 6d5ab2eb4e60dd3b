//! How one player fares over many reviewed games.

use std::collections::{BTreeMap, BTreeSet};

use super::Selection;
use crate::go::{ByColor, Color};
use crate::judge::ask::Question;
use crate::judge::{Answer, Judgement, Losses, Mistake, Problem, Review};
use crate::record::Info;

/// The last moves of the opening and of the middle game on 19x19. Other boards go by their area.
const LAST_MOVES: [u32; 2] = [50, 150];
/// A smaller lead is within an engine's own error.
const LEAST_LEAD: f64 = 5.0;
const WORST_MOVES: usize = 10;
/// Games that span more months than this are grouped by year.
const MOST_MONTHS: i32 = 24;

/// A third of a game, by the number of the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Moves 1 to 50 on 19x19, and as much of another board.
    Opening,
    /// Moves 51 to 150.
    Middle,
    /// The rest.
    End,
}

impl Phase {
    /// In the order of play.
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::Middle, Phase::End];

    fn of(number: u32, info: &Info) -> Phase {
        let is_past = |last: &&u32| number as usize * 361 > **last as usize * info.size.area();
        Phase::ALL[LAST_MOVES.iter().filter(is_past).count()]
    }
}

/// What a player and their opponents lost in some games, or in a part of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The games that have such a move.
    pub games: u64,
    /// By the player.
    pub player: Losses,
    /// By the opponents.
    pub opponents: Losses,
}

impl Comparison {
    fn add(&mut self, more: Comparison) {
        self.games += more.games;
        self.player += more.player;
        self.opponents += more.opponents;
    }
}

/// A game that the player lost after leading by 5 points or more, later than the opening.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LostLead {
    /// As it was given to [`PlayerReport::add`].
    pub source: String,
    /// The game's facts.
    pub info: Info,
    /// The player's colour.
    pub color: Color,
    /// The player's largest lead that lasted through a move.
    pub lead: f64,
    /// The move after which it began.
    pub number: u32,
    /// The player's worst mistake from then on, of those made while ahead.
    pub mistake: Option<Mistake>,
}

/// The report of `kifu review --player`: what a player loses a move, and where.
///
/// ```
/// let saved = "(;SZ[9]KM[7]PB[Ada]C[kifu review: by KataGo. Black leads by 1.0.]
///     ;B[ba]C[kifu review: White leads by 1.5.])";
/// let record = kifu::read(saved)?;
/// let mut report = kifu::PlayerReport::new(kifu::Selection::new().player("ada"));
/// report.add("game.sgf", &kifu::Judge::default().review(&record));
/// assert_eq!(report.total().player.mean(), Some(2.5));
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PlayerReport {
    selection: Selection,
    names: BTreeSet<String>,
    unreviewed: u64,
    phases: [Comparison; 3],
    colors: ByColor<Comparison>,
    /// By the year and the month, as far as the record gives them.
    months: BTreeMap<Option<(i16, Option<i8>)>, Comparison>,
    lost_leads: Vec<LostLead>,
    worst_moves: Vec<(String, Problem)>,
}

impl PlayerReport {
    /// A report on the player whom this selection names. Its other filters are not applied. A game
    /// in which both sides have that name counts once for each.
    pub fn new(selection: Selection) -> PlayerReport {
        PlayerReport { selection, ..PlayerReport::default() }
    }

    /// Adds a reviewed game. `source` is what the report calls it, such as its file's name.
    pub fn add<Q: Question>(&mut self, source: &str, game: &Answer<'_, Q>) {
        let sides = self.selection.sides(game.info());
        for color in Color::BOTH.into_iter().filter(|&color| sides[color]) {
            self.names.extend(game.info().players[color].name.clone());
            match game.review().filter(|review| review.has_losses()) {
                Some(review) => self.add_side(source, game, review, color),
                None => self.unreviewed += 1,
            }
        }
    }

    fn add_side(&mut self, source: &str, game: &Judgement<'_>, review: &Review, color: Color) {
        let (info, mut whole) = (game.info(), Comparison::default());
        for phase in Phase::ALL {
            let losses = |side: Color| {
                let moves = game.replay().moves().iter().filter(|played| played.color == side);
                review.losses_of(moves.filter(|played| Phase::of(played.number, info) == phase))
            };
            let (player, opponents) = (losses(color), losses(!color));
            let part =
                Comparison { games: (player.moves + opponents.moves).min(1), player, opponents };
            self.phases[phase as usize].add(part);
            whole.add(part);
        }
        whole.games = 1;
        self.colors[color].add(whole);
        self.months.entry(month(info)).or_default().add(whole);
        self.lost_leads.extend(lost_lead(source, info, review, color));
        let own = review.problems(game).into_iter().filter(|it| it.mistake.color == color);
        self.add_worst_moves(own.map(|problem| (source.to_owned(), problem)));
    }

    fn add_worst_moves(&mut self, more: impl IntoIterator<Item = (String, Problem)>) {
        self.worst_moves.extend(more);
        self.worst_moves.sort_by(|one, other| other.1.mistake.loss.total_cmp(&one.1.mistake.loss));
        self.worst_moves.truncate(WORST_MOVES);
    }

    /// Adds a report on other games of the same player, such as one from another thread.
    pub fn merge(&mut self, other: PlayerReport) {
        self.names.extend(other.names);
        self.unreviewed += other.unreviewed;
        self.phases.iter_mut().zip(other.phases).for_each(|(sum, more)| sum.add(more));
        Color::BOTH.into_iter().for_each(|color| self.colors[color].add(other.colors[color]));
        other
            .months
            .into_iter()
            .for_each(|(at, more)| self.months.entry(at).or_default().add(more));
        self.lost_leads.extend(other.lost_leads);
        self.add_worst_moves(other.worst_moves);
    }

    /// Each spelling of the player's name in these games, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// How many of the player's games are left out, since they have no engine's review.
    pub fn unreviewed(&self) -> u64 {
        self.unreviewed
    }

    /// Over all the moves.
    pub fn total(&self) -> Comparison {
        let mut total = self.colors.black;
        total.add(self.colors.white);
        total
    }

    /// Over the moves of one phase.
    pub fn in_phase(&self, phase: Phase) -> Comparison {
        self.phases[phase as usize]
    }

    /// Over the games in which the player had this colour.
    pub fn with_color(&self, color: Color) -> Comparison {
        self.colors[color]
    }

    /// For each month, such as `2021-03`, or for each year if the games span more than two years.
    /// The games that have no date come first, under `None`.
    pub fn over_time(&self) -> Vec<(Option<String>, Comparison)> {
        let count = |&(year, month): &(i16, Option<i8>)| {
            i32::from(year) * 12 + i32::from(month.unwrap_or(1))
        };
        let dated = || self.months.keys().flatten().map(count);
        let is_by_month =
            dated().max().zip(dated().min()).is_none_or(|(to, from)| to - from < MOST_MONTHS);
        let mut periods = BTreeMap::<_, Comparison>::new();
        for (date, &more) in &self.months {
            let period = date.map(|(year, month)| match month.filter(|_| is_by_month) {
                Some(month) => format!("{year:04}-{month:02}"),
                None => format!("{year:04}"),
            });
            periods.entry(period).or_default().add(more);
        }
        periods.into_iter().collect()
    }

    /// The games that were lost from ahead, the largest lead first.
    pub fn lost_leads(&self) -> Vec<&LostLead> {
        let mut games: Vec<_> = self.lost_leads.iter().collect();
        games.sort_by(|one, other| other.lead.total_cmp(&one.lead));
        games
    }

    /// The player's ten worst mistakes, the worst first, each with its game's source.
    pub fn worst_moves(&self) -> &[(String, Problem)] {
        &self.worst_moves
    }
}

fn month(info: &Info) -> Option<(i16, Option<i8>)> {
    let days = info.days()?;
    Some((info.year()?, Some(days.start().month()).filter(|&month| month == days.end().month())))
}

/// A lead counts only if it lasts through a move, since one that hangs on an open point swings
/// with every turn. Nor does the opening count, in which a handicap is all of the lead.
fn lost_lead(source: &str, info: &Info, review: &Review, color: Color) -> Option<LostLead> {
    info.result.as_ref().filter(|result| result.winner == Some(!color))?;
    let sign = f64::from(color.sign());
    let lasting = (0..).zip(review.positions().windows(2)).filter_map(|(number, pair)| {
        let lead = (sign * pair[0].lead?).min(sign * pair[1].lead?);
        (lead >= LEAST_LEAD && Phase::of(number, info) != Phase::Opening).then_some((number, lead))
    });
    let (number, lead) = lasting.max_by(|one, other| one.1.total_cmp(&other.1))?;
    let is_ahead = |it: &&Mistake| {
        review.positions()[it.number as usize - 1].lead.is_some_and(|lead| sign * lead > 0.0)
    };
    let own = review.mistakes().iter().filter(|it| it.color == color);
    let later = own.filter(|it| it.number > number).filter(is_ahead);
    let mistake = later.max_by(|one, other| one.loss.total_cmp(&other.loss)).cloned();
    Some(LostLead { source: source.to_owned(), info: info.clone(), color, lead, number, mistake })
}
