//! Games that a program played and counted by itself.

use super::{Server, root_values};
use crate::sgf::{Key, Tree};

pub(super) fn that_played(tree: &Tree) -> Option<Server> {
    let begins = |key, start: &str| {
        root_values(tree, key).any(|value| value.trim_ascii_start().starts_with(start.as_bytes()))
    };
    if begins(Key::C, "startTurnIdx=") {
        return Some(Server::KataGo);
    }
    if begins(Key::AP, "Minigo") {
        return Some(Server::Minigo);
    }
    let plays_itself = begins(Key::PB, "Leela Zero") && begins(Key::PW, "Leela Zero");
    (plays_itself || begins(Key::C, "Leela Zero options:")).then_some(Server::LeelaZero)
}
