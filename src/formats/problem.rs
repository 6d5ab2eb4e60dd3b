//! A problem as an SGF record.

use crate::go::{Color, Vertex};
use crate::judge::Problem;
use crate::record::value::point;
use crate::sgf::GameTree;

impl Problem {
    /// The position as setup, with the answer as the main line and the game's move as a variation.
    /// `source` names the game, as a file's name does. `None` if the answer is no stone.
    pub fn to_sgf(&self, source: &str) -> Option<String> {
        self.answer.first()?.point()?;
        let (info, mistake) = (&self.info, &self.mistake);
        let name = |color: Color| info.players[color].name.clone().unwrap_or(color.to_string());
        let date = info.date.as_ref().map(|date| format!(", {date}")).unwrap_or_default();
        let (black, white) = (name(Color::Black), name(Color::White));
        let origin = format!("{black} vs {white}{date}, move {}", mistake.number);

        let mut tree = GameTree::for_board(info.size);
        let (mut root, stones) = (tree.root_mut(), self.board.stones_by_color());
        // Other rules would forbid a suicide in one of the lines.
        root.put("RU", info.rules_in_force().suicide.then_some("NZ"));
        root.put("GN", [origin]);
        root.put("SO", [format!("{source}, move {}", mistake.number)]);
        root.put("AB", stones.black.into_iter().map(point::spell));
        root.put("AW", stones.white.into_iter().map(point::spell));
        root.put("PL", [mistake.color.letter()]);
        root.put("CR", self.last_move.map(point::spell));
        root.put("C", [format!("{} to play.", mistake.color)]);
        self.add_line(&mut tree, &self.answer, "TE", "Correct.");
        let wrong =
            format!("Wrong. This was played in the game, and loses {:.1} points.", mistake.loss);
        self.add_line(&mut tree, &self.wrong_line, "BM", &wrong);
        Some(tree.to_sgf().trim_end().to_owned() + "\n")
    }

    /// `verdict` is the property that calls the first move good or bad.
    fn add_line(&self, tree: &mut GameTree, line: &[Vertex], verdict: &str, comment: &str) {
        let (mut node, mut color) = (tree.root_mut(), self.mistake.color);
        for (index, &vertex) in line.iter().enumerate() {
            node = node.new_child();
            node.put(color.letter(), [point::spell_vertex(vertex)]);
            if index == 0 {
                node.put(verdict, ["1"]);
                node.put("C", [comment]);
            }
            color = !color;
        }
    }
}
