//! How a record gives its handicap: as setup stones, as Black's first moves, or not at all.

use super::diagnostic::{Code, Diagnostics, Place};
use super::dialect::Server;
use super::earlier::Earlier;
use super::info::{Info, Sources};
use super::kept::Kept;
use super::line::{Line, entries_along};
use super::move_list::MoveList;
use super::value::point;
use crate::go::{Color, Game, HandicapLayout, Point, Points, Vertex, handicap_points};
use crate::sgf::{Key, NodeId, PropertyValue, Tree};

pub(super) const LAYOUTS: [HandicapLayout; 3] =
    [HandicapLayout::Traditional, HandicapLayout::UpperLeft, HandicapLayout::Upright];

const MOST_FIXED_STONES: u32 = 9;

/// The smallest komi that even games are usually played with.
const LEAST_FULL_KOMI: Points = Points::hundredths(450);

#[derive(Clone, Debug, Default)]
pub(crate) struct Handicap {
    /// The stones that Black really got, or White if the colours were swapped; 0 or at least 2.
    pub stones: u32,
    /// Stones that HA implies and the record leaves out.
    pub implied: Vec<Point>,
    /// How many of the first moves place handicap stones, or pass between them.
    pub moves: u32,
    /// Whether HA tells of those moves, so that Black may play them in a row.
    pub is_announced: bool,
    /// Whether the stones stand before the first move, which is then White's.
    pub white_begins: bool,
}

impl Handicap {
    pub fn read(
        tree: &Tree,
        line: Line<'_>,
        info: &Info,
        sources: &Sources,
        server: Option<Server>,
        diagnostics: &mut Diagnostics,
    ) -> Handicap {
        if let Some(Earlier { handicap: (stones, moves), .. }) = info.kept.earlier {
            return Handicap { stones, moves, is_announced: true, ..Handicap::default() };
        } else if info.is_swapped() {
            return Handicap::of_white(tree, line, info, server);
        }
        let Some(stones @ 2..) = info.handicap else {
            return Handicap::unannounced(tree, line, info, server, diagnostics);
        };
        let opening = Opening::of(tree, line, info, stones);
        let mut report = |doubtful, message: String| {
            diagnostics.report(
                Code::Handicap.warn_if(doubtful),
                sources.place(tree, Key::HA),
                || message,
            );
        };
        let played = |stones| Handicap {
            stones,
            moves: opening.moves,
            is_announced: true,
            ..Handicap::default()
        };
        let placed = opening.set_up.saturating_add(opening.played);
        if opening.is_position {
            let stones = if stones <= opening.set_up { stones } else { 0 };
            return Handicap { stones, ..Handicap::default() };
        } else if opening.set_up >= stones {
            if opening.set_up > stones {
                report(
                    true,
                    format!("HA[{stones}] does not match the {} stones placed", opening.set_up),
                );
            }
            return Handicap { stones, white_begins: true, ..Handicap::default() };
        } else if placed == stones {
            return played(stones);
        } else if placed > 0 {
            report(
                true,
                format!(
                    "HA[{stones}] does not match the {placed} placed before White's first move"
                ),
            );
            let stones = if placed >= 2 { placed } else { 0 };
            return played(stones);
        }
        let layout = server.and_then(Server::handicap_layout);
        let Some(implied) = likeliest_stones(tree, line, info, stones, layout) else {
            report(
                true,
                format!(
                    "HA[{stones}] comes with no stones, and a {} board has no fixed points for them",
                    info.size
                ),
            );
            return Handicap::default();
        };
        let points = info.size.labels(&implied).join(" ");
        report(
            !server.is_some_and(Server::omits_handicap_stones),
            format!("HA[{stones}] comes with no stones; they were put on {points}"),
        );
        Handicap { stones, implied, white_begins: true, ..Handicap::default() }
    }

    /// In a record whose colours were swapped, the opening is read as it was before.
    fn of_white(tree: &Tree, line: Line<'_>, info: &Info, server: Option<Server>) -> Handicap {
        let (mut opening, mut newest) = (Tree::default(), None);
        let keys = [Key::B, Key::W, Key::AB, Key::AW];
        // No handicap has more moves, with their passes, than this.
        for node in line.iter().cloned().flatten().take(info.size.area()) {
            newest = Some(opening.push_node(newest));
            for entry in tree.entries(node) {
                if let Some(index) = keys.iter().position(|&key| key == entry.key) {
                    opening.push_written(keys[index ^ 1], 0, |out| out.extend(tree.raw(entry)));
                }
            }
        }
        let before = Info {
            handicap: info.kept.white_handicap,
            komi: info.komi.map(|komi| -komi),
            kept: Kept { is_swapped: false, ..info.kept },
            ..info.clone()
        };
        let (nodes, unheard) = (0..opening.len(), &mut Diagnostics::default());
        let line = std::slice::from_ref(&nodes);
        let handicap =
            Handicap::read(&opening, line, &before, &Sources::default(), server, unheard);
        Handicap { implied: Vec::new(), white_begins: false, ..handicap }
    }

    /// Black stones alone, set up or played before White begins, are a handicap even without HA.
    fn unannounced(
        tree: &Tree,
        line: Line<'_>,
        info: &Info,
        server: Option<Server>,
        diagnostics: &mut Diagnostics,
    ) -> Handicap {
        // Nearly every game is settled here, by a look at its first two moves.
        let entries = line.iter().flat_map(|run| tree.entries_of(run.clone()));
        let mut first = entries.filter(|entry| entry.key == Key::AB || entry.key.is_move());
        if first.next().is_some_and(|entry| entry.key == Key::B)
            && first.next().is_none_or(|entry| entry.key == Key::W && !is_pass(tree, entry, info))
        {
            return Handicap::default();
        }
        let opening = Opening::of(tree, line, info, u32::MAX);
        // With a full komi, one pass or one lost move of White's explains two stones better.
        let komi = info.komi.or_else(|| server?.usual_komi(info.rule_set(), info.handicap));
        let is_even = opening.played == 2 && komi >= Some(LEAST_FULL_KOMI);
        let is_even = info.kept.has_handicap.map_or(is_even, |has_handicap| !has_handicap);
        let may_be_played = opening.set_up == 0
            && opening.is_answered
            && !is_even
            && !server.is_some_and(Server::states_handicap);
        let handicap = match opening.first_mover {
            Some(Color::White) => {
                Handicap { stones: opening.set_up, white_begins: true, ..Handicap::default() }
            }
            Some(Color::Black) if may_be_played => {
                Handicap { stones: opening.played, moves: opening.moves, ..Handicap::default() }
            }
            _ => return Handicap::default(),
        };
        // More stones than this are a wall in an exercise.
        let (stones, most) =
            (handicap.stones, (info.size.area() as u32 / 8).max(MOST_FIXED_STONES));
        if opening.is_position || !(2..=most).contains(&stones) {
            return Handicap::default();
        }
        let place = opening.first_stone.and_then(|(node, entry)| Place::of(tree, node, &entry));
        diagnostics.report(Code::Handicap.warn_if(false), place, || {
            format!("White begins after {stones} black stones, which were taken as a handicap")
        });
        handicap
    }
}

fn is_pass(tree: &Tree, entry: &PropertyValue, info: &Info) -> bool {
    point::vertex(tree.raw(entry), info.size).0 == Vertex::Pass
}

/// What happens before White's first stone.
#[derive(Default)]
struct Opening {
    set_up: u32,
    played: u32,
    moves: u32,
    /// White stones are set up too, so this is a position from the middle of a game.
    is_position: bool,
    /// Whether White goes on to play a stone.
    is_answered: bool,
    first_stone: Option<(NodeId, PropertyValue)>,
    first_mover: Option<Color>,
}

impl Opening {
    fn of(tree: &Tree, line: Line<'_>, info: &Info, stones: u32) -> Opening {
        let mut opening = Opening::default();
        for (node, entry) in entries_along(tree, line) {
            opening.first_mover = opening.first_mover.or(point::mover(entry.key));
            match (entry.key, point::mover(entry.key)) {
                (Key::AB, _) => {
                    opening.first_stone.get_or_insert((node, *entry));
                    let area = point::rectangle(tree.raw(entry), info.size);
                    // A stone that cannot be read was still given, so none is implied for it.
                    let given = u32::from(!tree.is_blank(entry));
                    opening.set_up =
                        opening.set_up.saturating_add(area.map_or(given, |area| area.area()));
                }
                (Key::AW, _) => opening.is_position |= !tree.is_blank(entry),
                (_, Some(_)) if opening.set_up.saturating_add(opening.played) >= stones => break,
                (_, Some(_)) if is_pass(tree, entry, info) => opening.moves += 1,
                (_, Some(Color::White)) => return Opening { is_answered: true, ..opening },
                (_, Some(Color::Black)) => {
                    opening.first_stone.get_or_insert((node, *entry));
                    opening.played += 1;
                    opening.moves += 1;
                }
                _ => {}
            }
        }
        opening
    }
}

/// Without a known server, the layout under which the game stays legal for longest.
fn likeliest_stones(
    tree: &Tree,
    line: Line<'_>,
    info: &Info,
    stones: u32,
    layout: Option<HandicapLayout>,
) -> Option<Vec<Point>> {
    let points = |layout| handicap_points(info.size, stones, layout);
    let Some(list) = layout.is_none().then(|| MoveList::of(tree, line, info.size)).flatten() else {
        return points(layout.unwrap_or(LAYOUTS[0]));
    };
    let rules = info.rules_in_force();
    let mut game = Game::new(info.size, rules);
    let candidates = LAYOUTS.into_iter().rev().filter_map(points);
    candidates
        .max_by_key(|stones| list.first_illegal(&mut game, rules, stones).unwrap_or(usize::MAX))
}
