//! Damage is always reported, and no game that it may have touched is `ok`.

use std::io::Write;

use serde_json::Value;

use super::packers::*;
use super::players_in;
use crate::common::{codes, folder_of, numbered_game, run, run_in};

fn statuses(arguments: &str, packed: &[u8]) -> Vec<Value> {
    run(&format!("check - {arguments} --format jsonl"), packed).column("/status")
}

fn last_message(packed: &[u8]) -> String {
    let mut messages = run("check - --format jsonl", packed).column("/diagnostics/0/message");
    messages.pop().unwrap().as_str().unwrap_or_default().to_owned()
}

/// Renames a player, which leaves the game itself sound.
fn altered(mut packed: Vec<u8>, player: &str) -> Vec<u8> {
    let at = position_of(player, &packed);
    packed[at] = b'q';
    packed
}

#[test]
fn a_member_that_fails_its_checksum_is_reported_and_costs_at_most_its_block() {
    let streamed = Sizes::After { is_signed: true, is_64_bit: false };
    for (packed, last) in [
        (stored_zip(&members(3)), "ok"),
        (zip_by(&members(3), 0, <[u8]>::to_vec, streamed), "ok"),
        (solid_stored_seven_zip(&members(3)), "unreadable"),
    ] {
        let packed = altered(packed, "p1]");
        assert_eq!(statuses("", &packed), ["ok", "unreadable", last]);
        assert_eq!(statuses("--game 1", &packed), ["ok", "unreadable", last]);
        assert_eq!(
            codes(&run("check - --format jsonl", &packed).objects()[1]),
            ["error[bad-archive]"]
        );
    }
}

#[test]
fn no_game_of_a_long_member_is_ok_if_its_end_is_damaged() {
    let long_game = format!("(;C[{}])", "x".repeat(1 << 20));
    let content = [numbered_game(0), long_game.repeat(5), numbered_game(1)].concat();
    let members = vec![("all.sgf".to_owned(), content.into_bytes())];
    for packed in [stored_zip(&members), solid_stored_seven_zip(&members)] {
        assert_eq!(statuses("--game 1", &packed), ["ok"]);
        assert_eq!(statuses("--game 1", &altered(packed, "p1]")), ["error"]);
    }
}

#[test]
fn a_stream_that_fails_its_checksum_leaves_no_game_ok() {
    for content in [numbered_game(0).into_bytes(), tar(&members(2)), stored_zip(&members(2))] {
        let [gzip, bzip2, xz, zstd] = compressed(&content);
        // After xz's checksum come an index of 8 or 12 bytes, and a footer of 12.
        for (mut packed, from_the_end) in [(gzip, 6), (bzip2, 2), (xz, 26), (zstd, 1)] {
            let at = packed.len() - from_the_end;
            packed[at] ^= 1;
            let found = statuses("", &packed);
            assert!(!found.is_empty() && !found.contains(&"ok".into()), "{found:?}");
        }
    }
}

#[test]
fn a_stream_of_any_length_that_fails_its_checksum_leaves_no_game_ok() {
    // Past what is held back for the checksum, and past what a copy keeps in memory.
    let games =
        (numbered_game(0) + &format!("(;C[{}])", "x".repeat(1 << 20)).repeat(17)).into_bytes();
    let stored_gzip = |bytes: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let (alone, in_tar) = (stored_gzip(&games), stored_gzip(&tar(&[("all.sgf", games.clone())])));
    assert_eq!(statuses("", &alone), ["ok"; 18]);
    let as_member = tar(&[("all.sgf.gz", altered(alone.clone(), "p0]"))]);
    for packed in [altered(alone, "p0]"), altered(in_tar, "p0]"), as_member] {
        let from_file = run_in(folder_of(&[("a", &packed)]).path(), "check a --format jsonl", "");
        for found in [from_file.column("/status"), statuses("", &packed)] {
            assert_eq!(found, [vec!["error"; 18], vec!["unreadable"]].concat());
        }
    }
}

#[test]
fn a_damaged_member_of_a_tar_costs_only_itself() {
    let mut members = members(3);
    members[1] = ("b.sgf.gz".to_owned(), gzip(b"(;B[aa])")[..12].to_vec());
    let found = statuses("", &tar(&members));
    assert_eq!([&found[0], &found[1], found.last().unwrap()], ["ok", "unreadable", "ok"]);
}

#[test]
fn a_streamed_zip_is_read_whole_or_refused() {
    let mut members = members(15);
    // A stored member may itself hold every signature.
    let signed = Sizes::After { is_signed: true, is_64_bit: false };
    members[1] = ("in.zip".to_owned(), zip_by(&members[1..2].to_vec(), 8, deflate, signed));
    for (is_signed, is_64_bit) in [(true, true), (true, false), (false, true), (false, false)] {
        let sizes = Sizes::After { is_signed, is_64_bit };
        for packed in
            [zip_by(&members, 8, deflate, sizes), zip_by(&members, 0, <[u8]>::to_vec, sizes)]
        {
            assert!(statuses("--max-size 1K", &packed) == vec!["ok"; 15], "{sizes:?}");
            let cut = &packed[..position_of("2019/0014.sgf", &packed) + 20];
            assert_eq!(players_in(cut), (1, vec![Value::Null]), "{sizes:?}");
            assert!(last_message(cut).contains("lacks the index"), "{}", last_message(cut));
            let after_a_whole_one = [&packed, &packed[..20]].concat();
            assert_eq!(players_in(&after_a_whole_one).0, 1);
        }
    }
}

#[test]
fn a_tar_without_its_end_mark_is_reported() {
    let packed = tar(&members(2));
    for cut in [&packed[..2048], &gzip(&packed[..2048])] {
        assert_eq!(statuses("", cut), ["ok", "ok", "unreadable"]);
        assert!(last_message(cut).contains("cut short"), "{}", last_message(cut));
    }
    let mut blanked = packed;
    blanked[1024..1536].fill(0);
    assert!(last_message(&blanked).contains("a header is blank"));
}

#[test]
fn a_stream_that_is_cut_short_says_so() {
    for packed in compressed(&tar(&members(50))).into_iter().chain([seven_zip(&members(5), None)]) {
        let message = last_message(&packed[..packed.len() - 30]);
        assert!(message.contains("cut short"), "{message}");
    }
}

#[test]
fn members_that_share_their_bytes_are_read_once() {
    let packed = stored_zip(&members(1)[..1].to_vec());
    let (index, end) = (position_of("PK\x01\x02", &packed), position_of("PK\x05\x06", &packed));
    let mut bomb = [&packed[..index], &packed[index..end].repeat(100), &packed[end..]].concat();
    let length_field = bomb.len() - 10;
    bomb[length_field..][..4].copy_from_slice(&(100 * (end - index) as u32).to_le_bytes());
    assert_eq!(statuses("", &bomb), ["ok", "unreadable"]);
}
