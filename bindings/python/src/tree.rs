//! A game tree. Python knows a node by its id.

use kifu::{Color, GameTree, Node, NodeMut, Size, Vertex};
use pyo3::prelude::*;

use crate::calls::{guarded, value_error};

#[pyclass(module = "kifu._native")]
pub struct Tree(pub GameTree);

pub fn letter(color: Color) -> &'static str {
    if color == Color::Black { "B" } else { "W" }
}

fn deleted() -> PyErr {
    value_error("the node has been deleted")
}

impl Tree {
    fn node(&self, id: usize) -> PyResult<Node<'_>> {
        self.0.node(id).ok_or_else(deleted)
    }

    fn change<T>(&mut self, id: usize, change: impl FnOnce(NodeMut<'_>) -> T) -> PyResult<T> {
        let node = self.0.node_mut(id).ok_or_else(deleted)?;
        guarded(|| change(node))
    }

    fn size(&self) -> PyResult<Size> {
        let stated = self.0.root().get("SZ");
        let parse = |text: &str| text.trim().parse().map_err(bad_argument("SZ", text));
        stated.map_or(Ok(Size::STANDARD), |text| parse(&text))
    }
}

#[pymethods]
impl Tree {
    #[new]
    fn new(size: &str) -> PyResult<Tree> {
        Ok(Tree(GameTree::for_board(size.parse().map_err(bad_argument("size", size))?)))
    }

    #[staticmethod]
    fn parse(sgf: &[u8]) -> PyResult<Tree> {
        guarded(|| kifu::read(sgf).map(|record| Tree(record.tree())))?.map_err(value_error)
    }

    fn root(&self) -> usize {
        self.0.root().id()
    }

    fn main_line(&self) -> Vec<usize> {
        self.0.main_line().map(Node::id).collect()
    }

    fn parent(&self, id: usize) -> PyResult<Option<usize>> {
        Ok(self.node(id)?.parent().map(Node::id))
    }

    fn children(&self, id: usize) -> PyResult<Vec<usize>> {
        Ok(self.node(id)?.children().map(Node::id).collect())
    }

    fn descendants(&self, id: usize) -> PyResult<Vec<usize>> {
        Ok(self.node(id)?.descendants().map(Node::id).collect())
    }

    fn path(&self, id: usize) -> PyResult<Vec<usize>> {
        Ok(self.node(id)?.path().into_iter().map(Node::id).collect())
    }

    fn names(&self, id: usize) -> PyResult<Vec<&str>> {
        Ok(self.node(id)?.names().collect())
    }

    fn values(&self, id: usize, name: &str) -> PyResult<Vec<String>> {
        Ok(self.node(id)?.values(name).map(Into::into).collect())
    }

    fn played(&self, id: usize) -> PyResult<Option<(&'static str, Option<&'static str>)>> {
        let size = self.size()?;
        Ok(self.node(id)?.played(size).map(|(color, vertex)| {
            let point = vertex.point().and_then(|point| size.name(point));
            (letter(color), point.or((vertex == Vertex::Pass).then_some("pass")))
        }))
    }

    fn set(&mut self, id: usize, name: &str, values: Vec<String>) -> PyResult<()> {
        self.change(id, |mut node| node.set_all(name, values))?.map_err(value_error)
    }

    fn remove(&mut self, id: usize, name: &str) -> PyResult<bool> {
        self.change(id, |mut node| node.remove(name))
    }

    fn new_child(&mut self, id: usize) -> PyResult<usize> {
        self.change(id, |node| node.new_child().id())
    }

    fn new_move(&mut self, id: usize, color: &str, point: &str) -> PyResult<usize> {
        let (size, color) = (self.size()?, color.parse().map_err(bad_argument("color", color))?);
        let vertex = match size.point(point) {
            Some(point) => point.into(),
            None if point.eq_ignore_ascii_case("pass") => Vertex::Pass,
            None => {
                let advice = format!("give a point of the {size} board, such as A1, or pass");
                return Err(bad_argument("point", point)(advice));
            }
        };
        self.change(id, |node| node.new_move(color, vertex).id())
    }

    fn delete(&mut self, id: usize) -> PyResult<()> {
        self.change(id, |node| node.delete())?.map_err(value_error)
    }

    fn move_to(&mut self, id: usize, parent: usize, index: usize) -> PyResult<()> {
        self.change(id, |mut node| node.move_to(parent, index))?.map_err(value_error)
    }

    fn make_main_line(&mut self, id: usize) -> PyResult<()> {
        self.change(id, |mut node| node.make_main_line())
    }

    fn to_sgf(&self) -> PyResult<String> {
        guarded(|| self.0.to_sgf())
    }

    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        guarded(|| self.0.to_bytes())
    }
}

/// Says which argument a value was wrong for.
fn bad_argument<E: std::fmt::Display>(name: &str, value: &str) -> impl FnOnce(E) -> PyErr {
    move |error| value_error(format_args!("{name}={value:?}: {error}"))
}
