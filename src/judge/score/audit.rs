//! How a count stands to the recorded result, and why they differ. Nothing here changes the count.

use super::comparison::{Audit, Cause, Contradiction};
use super::groups::describe;
use super::{DeadFrom, Score};
use crate::go::{Color, Compensation, Point, Points, RuleSet, Rules, Scoring};
use crate::judge::{Judgement, Status, terms};
use crate::record::Record;
use crate::record::value::result::{GameResult, Reason};
use crate::score::{Count, Group, Lead, ScoringPosition, Terms};

const USUAL_KOMI_IN_HUNDREDTHS: [i64; 11] = [0, 50, 400, 450, 500, 550, 600, 650, 700, 750, 800];
/// From this komi on, a game that names no rules may have been counted either way.
const LEAST_AREA_KOMI: Points = Points::whole(7);
/// A smaller difference is matched by some group or other by chance.
const LEAST_TELLING_DIFFERENCE: Points = Points::whole(5);
/// An unplayed move or a miscount explains so much, so it is no sign that the winner was swapped.
const LARGEST_SLIP: Points = Points::whole(2);
/// Each costs a count.
const MOST_GROUPS_TRIED: usize = 24;

impl Audit {
    /// `last` is the record's last position, before any assumed move.
    pub fn of(record: &Record, score: &Score, last: &ScoringPosition, groups: &[Group]) -> Audit {
        let (Some(result), Some(lead)) = (&record.info.result, score.lead()) else {
            return Audit::default();
        };
        let is_count = score.result().is_some();
        let nearest = |gap: &dyn Fn(Lead) -> Option<Contradiction>| {
            under_each_komi(record, score, lead).map(gap).min().flatten()
        };
        let mut audit = Audit::default();
        match (result.lead(), result.winner, result.reason) {
            (Some(recorded), ..) => {
                let has_the_winner = score.terms.winner(lead.points) == result.winner;
                audit.agrees = is_count.then_some(recorded == lead.points && has_the_winner);
                audit.disagrees = audit.agrees == Some(false);
                audit.contradiction = nearest(&|lead| margin_outside(lead, recorded));
                let dispute = Dispute { record, score, last, groups, counted: lead, recorded };
                audit.cause =
                    (is_count && recorded != lead.points).then(|| dispute.cause()).flatten();
            }
            (None, Some(winner), Reason::Unknown) if is_count => {
                audit.disagrees = score.terms.winner(lead.points) != Some(winner);
                audit.contradiction = nearest(&|lead| winner_excluded(lead, winner, score.terms));
                let is_far = lead.points.abs() > LARGEST_SLIP;
                audit.cause = (audit.contradiction.is_some() && is_far).then(other_winner);
            }
            (None, Some(_), Reason::Unknown) => {}
            _ => return audit,
        }
        Audit { contradicts: Some(audit.contradiction.is_some()), ..audit }
    }
}

impl Judgement<'_> {
    /// Whether a count could differ from the recorded result, contradict it or take its place. It
    /// cannot if the line has an error, or the game was decided off the board or called off.
    pub(in crate::judge) fn result_is_open_to_a_count(&self) -> bool {
        let is_open = |result: &GameResult| {
            matches!(result.reason, Reason::Points | Reason::Draw | Reason::Unknown)
        };
        self.status() < Status::Error && self.info().result.as_ref().is_none_or(is_open)
    }

    /// The count, if it is sound enough to take the place of the recorded result. Where that has
    /// another outcome, the komi must be known, and the whole range must exclude that outcome.
    pub(crate) fn result_by_count<'s>(&self, score: Option<&'s Score>) -> Option<&'s GameResult> {
        let score = score.filter(|_| self.result_is_open_to_a_count())?;
        let (counted, lead) = (score.result()?, score.lead()?);
        let names_an_outcome =
            |result: &&GameResult| result.winner.is_some() || result.lead().is_some();
        let is_sound = match self.info().result.as_ref().filter(names_an_outcome) {
            Some(recorded) if recorded.winner == counted.winner => true,
            Some(recorded) => {
                !score.komi_is_assumed && !may_end_in(recorded.winner, lead, score.terms)
            }
            None if self.options.default_komi.is_some() => true,
            None => under_each_komi(self.record(), score, lead)
                .all(|lead| score.terms.winner(lead.points) == counted.winner),
        };
        is_sound.then_some(counted)
    }
}

impl Score {
    /// The player who would win instead, if the players' doubtful marks were put right.
    pub fn winner_but_for_the_marks(&self) -> Option<Color> {
        let winner = self.result().filter(|_| self.dead_from == DeadFrom::Marks)?.winner;
        let lead = self.lead()?;
        let mut others = Color::BOTH.into_iter().filter(|&color| Some(color) != winner);
        others.find(|&color| may_end_in(Some(color), lead, self.terms))
    }
}

/// Whether the range holds a win for this player, or with `None` a draw.
fn may_end_in(winner: Option<Color>, lead: Lead, terms: Terms) -> bool {
    match winner {
        Some(winner) => winner_excluded(lead, winner, terms).is_none(),
        None => margin_outside(lead, Points::ZERO).is_none(),
    }
}

fn usual_komi(record: &Record) -> impl Iterator<Item = Points> {
    let usual = USUAL_KOMI_IN_HUNDREDTHS.into_iter().map(Points::hundredths);
    usual.map(|komi| if record.info.is_swapped() { record.komi_when_swapped(komi) } else { komi })
}

/// The lead and, if the komi was assumed, what it would be with each usual one.
fn under_each_komi(record: &Record, score: &Score, lead: Lead) -> impl Iterator<Item = Lead> {
    let others = usual_komi(record).filter(|_| score.komi_is_assumed);
    others.chain([score.komi()]).map(move |komi| {
        let shift = score.komi() - komi;
        Lead { points: lead.points + shift, low: lead.low + shift, high: lead.high + shift }
    })
}

fn margin_outside(lead: Lead, recorded: Points) -> Option<Contradiction> {
    let nearest = recorded.clamp(lead.low, lead.high);
    let changes_winner = nearest.cmp(&Points::ZERO) != recorded.cmp(&Points::ZERO);
    (nearest != recorded)
        .then(|| Contradiction { changes_winner, points: (recorded - nearest).abs() })
}

fn winner_excluded(lead: Lead, winner: Color, terms: Terms) -> Option<Contradiction> {
    let best = if winner == Color::Black { lead.high } else { lead.low };
    let contradiction = Contradiction { changes_winner: true, points: best.abs() };
    (terms.winner(best) != Some(winner)).then_some(contradiction)
}

fn other_winner() -> Cause {
    Cause { kind: "winner", message: "the record names the other winner".to_owned() }
}

struct Dispute<'a> {
    record: &'a Record,
    score: &'a Score,
    last: &'a ScoringPosition,
    groups: &'a [Group],
    counted: Lead,
    recorded: Points,
}

impl Dispute<'_> {
    /// Many changes fit a small difference by chance, so each is offered only with a reason to
    /// believe it.
    fn cause(&self) -> Option<Cause> {
        let may_be_misstated = terms::habits(self.record).misstates_komi;
        // The board gives whole points, so only the komi can be out by a fraction.
        let is_komi_in_doubt = self.score.komi_is_assumed || self.difference().as_whole().is_none();
        None.or_else(|| self.compensation())
            .or_else(|| is_komi_in_doubt.then(|| self.komi())?)
            .or_else(|| self.rules())
            .or_else(|| self.last_moves())
            .or_else(|| self.winner())
            .or_else(|| self.group())
            .or_else(|| may_be_misstated.then(|| self.komi())?)
    }

    /// The count less the record.
    fn difference(&self) -> Points {
        self.counted.points - self.recorded
    }

    fn fits(&self, moves: &[(Color, Point)], dead: &[Point], rules: Rules) -> bool {
        let terms = Terms { rules, ..self.score.terms };
        Count::after(self.last, moves, dead, terms).lead() == self.recorded
    }

    fn fits_with(&self, moves: &[(Color, Point)]) -> bool {
        self.fits(moves, self.score.dead(), self.score.rules())
    }

    /// Servers and clubs differ on this under area scoring, and give nothing under the other.
    fn compensation(&self) -> Option<Cause> {
        let terms = self.score.terms;
        let given = self.difference() + Points::whole(terms.compensation().into());
        let kinds = [Compensation::None, Compensation::PerStone, Compensation::PerStoneAfterFirst];
        let mut each =
            kinds.into_iter().map(|kind| Points::whole(kind.points(terms.handicap).into()));
        let is_open = terms.rules.scoring == Scoring::Area || terms.compensation() > 0;
        (is_open && each.any(|points| points == given)).then(|| Cause {
            kind: "compensation",
            message: format!("White got {given} points for the handicap"),
        })
    }

    fn komi(&self) -> Option<Cause> {
        let komi = self.difference() + self.score.komi();
        let is_usual = usual_komi(self.record).any(|usual| usual == komi);
        is_usual.then(|| Cause { kind: "komi", message: format!("the komi was {komi}") })
    }

    /// The record's own rules, if the user has set others; or either way to count, if it names none.
    fn rules(&self) -> Option<Cause> {
        let own = (self.record.rule_set(), terms::habits(self.record).rules);
        let is_open = self.record.info.rules.is_none() && self.score.komi() >= LEAST_AREA_KOMI;
        let usual = [RuleSet::Chinese, RuleSet::Japanese].into_iter().filter(|_| is_open);
        let mut others = [own]
            .into_iter()
            .chain(usual.map(|rule_set| (rule_set, rule_set.rules())))
            .filter(|other| other.1 != self.score.rules());
        let (rule_set, _) = others
            .find(|&(_, rules)| self.fits(self.score.assumed_moves(), self.score.dead(), rules))?;
        Some(Cause {
            kind: "rules",
            message: format!("the game was counted under {rule_set} rules"),
        })
    }

    /// One assumed move that the players did without, or that the other of them got.
    fn last_moves(&self) -> Option<Cause> {
        let (moves, is_by_area) =
            (self.score.assumed_moves(), self.score.rules().scoring == Scoring::Area);
        // By area a point that changes hands counts twice.
        if self.difference().abs() > Points::whole(1 + i64::from(is_by_area)) {
            return None;
        }
        let size = self.last.board.size();
        let owners = Count::of(self.last, self.score.dead(), None, self.score.terms).owners(size);
        let message = moves.iter().enumerate().rev().find_map(|(index, &(color, point))| {
            let (name, mut swapped, mut without) =
                (size.label(point), moves.to_vec(), moves.to_vec());
            swapped[index].0 = !color;
            without.remove(index);
            let is_ko = self.last.board.get(point).is_none()
                && self.last.after(&[(!color, point)]).captures != self.last.captures;
            let is_contested = is_ko || is_by_area && owners[point].is_none();
            if is_contested && self.fits_with(&swapped) {
                return Some(format!("{} got {name}, which the count gives to {color}", !color));
            }
            (!is_by_area && self.fits_with(&without))
                .then(|| format!("{color} did not play {name}, which the count assumes"))
        })?;
        Some(Cause { kind: "last-moves", message })
    }

    /// A margin that fits the other winner, unless it is so small that it nearly fits this one too.
    fn winner(&self) -> Option<Cause> {
        let is_mirrored =
            self.counted.points == -self.recorded && self.difference().abs() > LARGEST_SLIP;
        (is_mirrored && margin_outside(self.counted, self.recorded).is_some()).then(other_winner)
    }

    fn group(&self) -> Option<Cause> {
        let is_telling = self.difference().abs() >= LEAST_TELLING_DIFFERENCE;
        let mut groups: Vec<_> =
            self.groups.iter().filter(|g| is_telling || g.is_unsettled()).collect();
        groups.sort_by(|a, b| a.confidence.total_cmp(&b.confidence));
        groups.into_iter().take(MOST_GROUPS_TRIED).find_map(|group| {
            let was_dead = self.score.dead().contains(&group.stones[0]);
            let dead = Group::reversed(
                &[&Group { is_dead: was_dead, ..group.clone() }],
                self.score.dead(),
            );
            self.fits(self.score.assumed_moves(), &dead, self.score.rules()).then(|| {
                let stones = describe(&self.last.board, group.color, &group.stones);
                let status = if was_dead { "alive" } else { "dead" };
                Cause { kind: "group", message: format!("the players took {stones} as {status}") }
            })
        })
    }
}
