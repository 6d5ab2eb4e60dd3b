//! Archives that come in several files.

use tempfile::TempDir;

use super::packers::*;
use super::{all_of, players, players_in};
use crate::common::{files_under, folder_of, run_in};

/// Four volumes, of which the last is shorter.
fn split(packed: &[u8], name: impl Fn(usize) -> String) -> Members {
    let volumes = packed.chunks(packed.len() / 4 + 2).zip(1..);
    volumes.map(|(bytes, number)| (name(number), bytes.to_vec())).collect()
}

fn folder_with(files: &[(String, Vec<u8>)]) -> TempDir {
    folder_of(&files.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect::<Vec<_>>())
}

fn kinds() -> [(&'static str, Members); 3] {
    let members = members(40);
    [("7z", seven_zip(&members, None)), ("ZIP", zip(&members)), ("tar.gz", gzip(&tar(&members)))]
        .map(|(kind, packed)| (kind, split(&packed, |number| format!("d/g.{kind}.{number:03}"))))
}

#[test]
fn a_set_is_read_once_however_it_is_named() {
    for (kind, volumes) in kinds() {
        let folder = folder_with(&volumes);
        for paths in ["d/g.*.001", "d/g.*.003", "d/g.*", "d"] {
            assert_eq!(players(folder.path(), paths), all_of(40), "{kind} {paths}");
        }
        let member = format!("d/g.{kind}.001/2019/0039.sgf");
        let one = run_in(folder.path(), &format!("check {member} --format jsonl"), "");
        assert_eq!((one.code, one.column("/source")), (0, vec![member.into()]));
        assert!(run_in(folder.path(), "check d", "").err.contains("left out: 2 other files"));
        run_in(folder.path(), "convert d --format sgf --out-dir out", "");
        assert_eq!(files_under(&folder.path().join("out"))[0], "g/2019/0000.sgf");
        let onto_a_volume = format!("convert d/g.{kind}.001 --format sgf -o d/g.{kind}.003");
        assert_eq!(run_in(folder.path(), &onto_a_volume, "").code, 2);
    }
}

#[test]
fn volumes_may_count_from_zero_stand_alone_or_end_in_a_zip() {
    let packed = zip(&members(9));
    let from_zero = split(&packed, |number| format!("g.zip.{:03}", number - 1));
    let before_zip = split(&[b"PK\x07\x08", &packed[..]].concat(), |number| match number {
        4 => "g.zip".to_owned(),
        _ => format!("g.z{number:02}"),
    });
    for volumes in [from_zero, before_zip, vec![("g.zip.001".to_owned(), packed)]] {
        for paths in [".", &volumes[0].0, &volumes.last().unwrap().0] {
            assert_eq!(players(folder_with(&volumes).path(), paths), all_of(9), "{paths}");
        }
        assert_eq!(players_in(&tar(&volumes)), all_of(9));
    }
}

#[test]
fn the_volumes_of_a_split_zip_each_count_from_their_own_start() {
    for is_zip64 in [false, true] {
        // The index begins in one volume and ends in another.
        let volumes = split_zip(&members(40), 1000, is_zip64);
        assert_eq!(players(folder_with(&volumes).path(), "."), all_of(40), "{is_zip64}");
        assert_eq!(players_in(&tar(&volumes)), all_of(40));
    }
}

#[test]
fn a_missing_volume_is_named() {
    for (kind, volumes) in kinds() {
        for missing in 0..4 {
            let mut rest = volumes.clone();
            let (name, _) = rest.remove(missing);
            for folder in [folder_with(&rest), folder_of(&[("d/all.tar", &tar(&rest))])] {
                let run = run_in(folder.path(), "check d", "");
                let is_named = run.out.matches(&format!(" {}", &name[2..])).count() == 1;
                assert!(run.code == 1 && is_named, "{kind} {missing}: {}", run.out);
            }
        }
    }
    let [.., (_, tars)] = kinds();
    assert_eq!(players(folder_with(&tars[..3]).path(), "d").1[..5], all_of(5).1);
}

#[test]
fn volumes_inside_an_archive_are_joined_in_any_order() {
    for (_, mut volumes) in kinds() {
        volumes.swap(0, 2);
        let folder = folder_of(&[("all.zip", &zip(&volumes))]);
        assert_eq!(players(folder.path(), "all.zip"), all_of(40));
        let one = players(folder.path(), &format!("all.zip/{}/2019/0000.sgf", volumes[2].0));
        assert_eq!(one, all_of(1));
        let limited = run_in(folder.path(), "check all.zip --max-size 300", "");
        assert!(
            limited.code == 1 && limited.out.contains("past the size limit"),
            "{}",
            limited.out
        );
    }
}
