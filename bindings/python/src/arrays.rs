//! A game as numpy arrays. Black is 1 and White -1.

use kifu::{Answer, Color, Replay, Symmetry, Vertex, ask};
use numpy::ndarray::{Array, Array2, Array3, Dimension};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::calls::value_error;

/// A few megabytes of moves would otherwise ask for all the memory there is.
const LARGEST_ARRAY: usize = 1 << 30;
const PASS: [i8; 2] = [-1, -1];
const OFF_BOARD: [i8; 2] = [-2, -2];

/// Numbered as numpy would do it: `rot90(board, number)`, from 4 on after `fliplr`.
pub fn symmetry(number: i64) -> PyResult<Symmetry> {
    let start = match number {
        0..4 => Symmetry::Identity,
        4..8 => Symmetry::MirrorLeftRight,
        _ => return Err(value_error(format_args!("symmetry={number}: give a number from 0 to 7"))),
    };
    Ok((0..number % 4).fold(start, |turned, _| turned.then(Symmetry::Counterclockwise)))
}

fn sign(color: Color) -> i8 {
    if color == Color::Black { 1 } else { -1 }
}

fn shaped<D: Dimension>(shape: D, cells: Vec<i8>) -> PyResult<Array<i8, D>> {
    Array::from_shape_vec(shape, cells).map_err(value_error)
}

pub fn positions(replay: &Replay, symmetry: Symmetry) -> PyResult<Array3<i8>> {
    let size = symmetry.size(replay.board().size());
    let shape = numpy::Ix3(replay.moves().len() + 1, size.height().into(), size.width().into());
    if shape.size_checked().is_none_or(|bytes| bytes > LARGEST_ARRAY) {
        let message = format!("{} positions of {size} are past the limit of 1 GiB", shape[0]);
        return Err(PyMemoryError::new_err(message));
    }
    shaped(shape, replay.position_array(symmetry))
}

pub fn moves(replay: &Replay, symmetry: Symmetry) -> PyResult<Array2<i8>> {
    let size = replay.board().size();
    let rows = replay.moves().iter().flat_map(|played| {
        let [row, column] = match played.vertex.point() {
            Some(point) => {
                let point = symmetry.apply(size, point);
                [point.y, point.x].map(u8::cast_signed)
            }
            None if played.vertex == Vertex::Pass => PASS,
            None => OFF_BOARD,
        };
        [sign(played.color), row, column]
    });
    shaped(numpy::Ix2(replay.moves().len(), 3), rows.collect())
}

pub fn ownership(counted: &Answer<'_, ask::Score>, symmetry: Symmetry) -> Option<Array2<i8>> {
    let owners = counted.ownership()?.turned(symmetry);
    let mut array = Array2::zeros([owners.size().height(), owners.size().width()].map(usize::from));
    for (point, owner) in owners.iter() {
        array[[point.y, point.x].map(usize::from)] = sign(owner);
    }
    Some(array)
}

/// Without numpy, or on Ctrl-C while it loads, making an array would panic.
pub fn ready(py: Python<'_>) -> PyResult<Python<'_>> {
    static LOADED: PyOnceLock<()> = PyOnceLock::new();
    LOADED.get_or_try_init(py, || py.import("numpy").map(drop)).map(|()| py)
}
