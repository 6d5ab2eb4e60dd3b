//! The end of a game between programs that agree on nothing: only what is proved dead is removed.

use super::benson::{enclosures, unconditional_life};
use crate::go::{Board, Color, Grid, Point};
use crate::score::partition::border;

/// What stays a player's even if that player passes for ever.
pub(crate) struct PassAlive {
    /// The stones inside the opponent's pass-alive territory, in reading order.
    pub dead: Vec<Point>,
    /// Whether every point is someone's, so that no move could change the count.
    pub covers_the_board: bool,
}

impl PassAlive {
    pub fn of(board: &Board, suicide_is_legal: bool) -> PassAlive {
        let (size, stones) = (board.size(), board.stones());
        let mut owners = Grid::filled(size, None);
        for color in Color::BOTH {
            let own = |point| stones[point] == Some(color);
            // Stones that can take themselves off the board are as good as empty points.
            let lasting = |point| stones[point].filter(|_| own(point) || !suicide_is_legal);
            let lasting = Grid::from_fn(size, lasting);
            let enclosures = enclosures(&lasting);
            let alive = unconditional_life(&lasting, &enclosures);
            let is_alive = |point| own(point) && alive[point] == Some(color);
            for part in enclosures[color].parts() {
                let mut walls = border(size, part).filter(|&near| own(near)).peekable();
                let is_walled_in = walls.peek().is_some() && walls.all(is_alive);
                // An invader needs two points away from the walls to make two eyes.
                let inner = part.iter().filter(|&&point| !size.neighbors(point).any(own));
                if is_alive(part[0]) || !own(part[0]) && is_walled_in && inner.count() < 2 {
                    part.iter().for_each(|&point| owners[point] = Some(color));
                }
            }
        }
        let is_dead = |&point: &Point| stones[point].is_some_and(|s| owners[point] == Some(!s));
        PassAlive {
            dead: size.points().filter(is_dead).collect(),
            covers_the_board: owners.values().iter().all(Option::is_some),
        }
    }
}
