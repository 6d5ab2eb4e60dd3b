//! A review written into the record's own tree: a line in each comment, and the better moves as
//! variations. Every such line begins alike, which is how the next review finds it.

use std::collections::HashSet;

use crate::go::Vertex;
use crate::judge::remark::{ADVICE, KOMI_ASSUMED, MARK, Remark, SUGGESTED};
use crate::judge::saved::{BEST, BestLine, KOMI};
use crate::judge::{Mistake, Review, Reviewer};
use crate::record::Record;
use crate::record::replay::Replay;
use crate::record::value::point;
use crate::sgf::{GameTree, Node};

pub(super) fn tree(record: &Record, replay: &Replay, review: &Review) -> GameTree {
    let mut tree = record.tree();
    // A review that failed is no reason to drop the one before it.
    let Some(start) = review.positions().first().filter(|_| !review.stays_as_saved) else {
        return tree;
    };
    remove(&mut tree, replay.last_node);
    let by = review.reviewer();
    add_line(
        &mut tree,
        0,
        &format!("by {by}. {}", start.in_words().map(|lead| lead + ".").unwrap_or_default()),
    );
    if review.assumed_komi().is_some() {
        add_line(&mut tree, 0, KOMI_ASSUMED);
    }
    for (played, position) in replay.moves().iter().zip(&review.positions()[1..]) {
        if let Some(lead) = position.in_words() {
            add_line(&mut tree, played.node, &format!("{lead}."));
        }
    }
    for mistake in review.mistakes() {
        let node = replay.moves()[mistake.number as usize - 1].node;
        let better = mistake.best.and_then(|best| record.info.size.vertex_label(best));
        let advice = better.map(|better| format!("{ADVICE}{better}.")).unwrap_or_default();
        add_line(&mut tree, node, &format!("a mistake that loses {:.1}.{advice}", mistake.loss));
        suggest(
            &mut tree,
            node,
            mistake,
            &review.positions()[mistake.number as usize - 1].best_line,
        );
    }
    if by == Reviewer::KataGo {
        add_properties(&mut tree, replay, review);
    }
    tree
}

/// What it takes, beside the comments, to give the same review again.
fn add_properties(tree: &mut GameTree, replay: &Replay, review: &Review) {
    tree.root_mut().put(KOMI, [review.full_komi.to_string()]);
    let moves = replay.moves().iter().map(|played| (played.node, played.number, played.vertex));
    let steps = [(0, 0, Vertex::Pass)].into_iter().chain(moves);
    for ((id, number, after), position) in steps.zip(review.positions()) {
        let Some(mut node) = tree.node_mut(id) else { continue };
        let mut values: Vec<_> = node.as_node().values(BEST).map(String::from).collect();
        values.push(BestLine { number, after, line: position.best_line.clone() }.spell());
        node.put(BEST, values);
    }
}

/// Adds a variation beside the mistake's node, unless the record has that move there already.
fn suggest(tree: &mut GameTree, node: usize, mistake: &Mistake, line: &[Vertex]) {
    let spell = |vertex: &Vertex| point::spell_vertex(*vertex);
    let Some((played, better)) = tree.node(node).zip(line.first().map(spell)) else { return };
    let is_known =
        |sibling: Node<'_>| sibling.get(mistake.color.letter()).is_some_and(|at| at == better);
    // Beside a node that also has setup or another move, the position would be a different one.
    let changes =
        ["B", "W", "AB", "AW", "AE"].into_iter().filter(|name| played.get(name).is_some());
    let Some(parent) = played.parent().filter(|_| changes.count() == 1) else { return };
    if parent.children().any(is_known) {
        return;
    }
    let parent = parent.id();
    let Some(mut last) = tree.node_mut(parent) else { return };
    let colors = [mistake.color, !mistake.color].into_iter().cycle();
    for (color, vertex) in colors.zip(line) {
        last = last.new_child();
        last.put(color.letter(), [spell(vertex)]);
        last.put("C", [format!("{MARK}{SUGGESTED}")]);
    }
}

fn comments(tree: &GameTree, id: usize) -> Vec<String> {
    tree.node(id).into_iter().flat_map(|node| node.values("C")).map(String::from).collect()
}

fn add_line(tree: &mut GameTree, id: usize, text: &str) {
    let (mut comments, line) = (comments(tree, id), format!("{MARK}{}", text.trim_end()));
    match comments.last_mut() {
        Some(comment) => *comment += &format!("\n{line}"),
        None => comments.push(line),
    }
    tree.node_mut(id).into_iter().for_each(|mut node| node.put("C", &comments));
}

/// Takes a review out. A suggested move stays if someone has added to it, or it is now part of the
/// main line or of the line that ends at `last_node`. Returns how many nodes had a part of it.
pub(crate) fn remove(tree: &mut GameTree, last_node: usize) -> usize {
    tree.for_each_node(|mut node| {
        node.remove(BEST);
        node.remove(KOMI);
    });
    let reviewed_line = tree.node(last_node).map(Node::path).unwrap_or_default();
    let in_use: HashSet<_> = tree.main_line().chain(reviewed_line).map(Node::id).collect();
    let is_marked = |node: &Node<'_>| node.values("C").any(|comment| comment.contains(MARK));
    let marked: Vec<_> = tree.nodes().filter(is_marked).map(Node::id).collect();
    // From the end, so that a variation's last move goes first.
    for &id in marked.iter().rev() {
        let comments = comments(tree, id);
        let Some(mut node) = tree.node_mut(id) else { continue };
        let is_bare = node.as_node().names().count() == 2 && node.as_node().children().len() == 0;
        if is_bare && comments == [format!("{MARK}{SUGGESTED}")] && !in_use.contains(&id) {
            let _ = node.delete();
            continue;
        }
        let own: Vec<_> = comments.iter().filter_map(|comment| without_review(comment)).collect();
        if own.is_empty() {
            node.remove("C");
        } else {
            node.put("C", own);
        }
    }
    marked.len()
}

/// Whether a review's words in this comment name a point.
pub(crate) fn suggests_a_point(comment: &str) -> bool {
    comment.split('\n').any(|line| line.starts_with(MARK) && line.contains(ADVICE))
}

/// The comment with each lead of a review given to the other side; `None` if it has no review.
pub(crate) fn with_colors_swapped(comment: &str) -> Option<String> {
    let swapped = |line: &str| {
        let Some(typed) = after_review_words(line) else { return line.to_owned() };
        let mut words: Vec<_> =
            line[..line.len() - typed.len()].split(' ').map(String::from).collect();
        if let [.., low, to, high] = &mut words[..]
            && to == "to"
        {
            let other = |end: &str| {
                let (side, points) = end.trim_matches(['(', ')', '.']).split_at(1);
                [if side == "B" { "W" } else { "B" }, points].concat()
            };
            (*low, *high) = (format!("({}", other(high)), format!("{}).", other(low)));
        }
        let other_side = |word| match word {
            "Black" => "White",
            "White" => "Black",
            _ => word,
        };
        words.iter().map(|word| other_side(word)).collect::<Vec<_>>().join(" ") + typed
    };
    comment.contains(MARK).then(|| comment.split('\n').map(swapped).collect::<Vec<_>>().join("\n"))
}

/// `None` if the review was all of it. What someone typed after a review's words stays, and so does
/// the whole of a line in which they changed those words.
fn without_review(comment: &str) -> Option<String> {
    let own_part = |line| match after_review_words(line).map(str::trim_start) {
        Some("") => None,
        typed => typed.or(Some(line)),
    };
    let own: Vec<_> = comment.split('\n').filter_map(own_part).collect();
    (!own.is_empty()).then(|| own.join("\n"))
}

/// The rest of a line that begins with exactly what a review writes.
fn after_review_words(line: &str) -> Option<&str> {
    Remark::parse(line).map(|(_, rest)| rest)
}
