//! Seeded property tests through the public API, and the inputs that fuzzing has turned up.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[path = "../fuzz/composed.rs"]
mod composed;
#[path = "../fuzz/exercise.rs"]
mod exercise;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(361),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn samples() -> Vec<Vec<u8>> {
    let names = [
        "handicap.gib",
        "handicap.ngf",
        "faults/older.ngf",
        "faults/pandanet.ugf",
        "faults/ogs-game.json",
        "faults/tygem-userinfo.gib",
        "stored/original.sgf",
        "stored/version-1.json",
        "cases/portal-cyberoro.sgf",
        "cases/encoding-utf16.sgf",
    ];
    names
        .map(|name| {
            std::fs::read(format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        })
        .to_vec()
}

/// Pieces of SGF in any order reach far more of the parser than random bytes do.
fn soup() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "(",
        ")",
        ";",
        "[",
        "]",
        "\\",
        "\n",
        ";B[aa]",
        ";W[ab]",
        ";B[ba]",
        ";W[]",
        "W[bb]",
        "AB[aa:cc]",
        "AE[bb]",
        "AW[ca]",
        "SZ[3]",
        "SZ[2:5]",
        "HA[2]",
        "KM[375]",
        "RE[黑胜1子]",
        "AP[foxwq]",
        "RU[NZ]",
        "C[",
        "TB[aa]",
        "PL[W]",
        "GM[1]FF[4]",
        "é",
        "b",
        "TE[x]",
        "DT[1.2.2003]",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..40)
        .prop_map(|pieces| format!("(;{}", pieces.concat()).into_bytes())
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn any_bytes_are_read_without_a_panic(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        exercise::read_and_replay(&[b"(;", &bytes[..]].concat());
    }

    #[test]
    fn any_pieces_of_sgf_are_written_clean_and_read_back_the_same(text in soup()) {
        exercise::read_and_replay(&text);
        if let Ok(records) = kifu::Reader::new(&text[..]).collect::<Result<Vec<_>, _>>() {
            let kept: Vec<_> = records.iter().flat_map(|record| record.tree().to_bytes()).collect();
            prop_assert_eq!(kept.escape_ascii().to_string(), text.escape_ascii().to_string());
        }
    }

    #[test]
    fn a_damaged_file_of_any_format_is_read_without_a_panic(mut file in prop::sample::select(samples()), damage: [(prop::sample::Index, u8); 3], end: prop::sample::Index) {
        for (place, byte) in damage {
            *place.get_mut(&mut file) = byte;
        }
        exercise::read_and_replay(&file);
        exercise::read_and_replay(&file[..end.index(file.len())]);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_sound_game_is_read_the_same_from_every_format(bytes in prop::collection::vec(any::<u8>(), 0..100)) {
        let game = composed::Game::of(&bytes);
        for text in [game.sgf(), game.gib(), game.ugf(), game.ogs()].iter().chain(&game.ngf()) {
            game.must_be_read_from(text);
        }
    }

    #[test]
    fn any_position_is_scored_with_legal_assumed_moves(width in 1..12u8, height in 1..12u8, stones in prop::collection::vec((0..12u8, 0..12u8), 0..150)) {
        let spell = |(number, (x, y)): (usize, (u8, u8))| format!(";{}[{}{}]", ['B', 'W'][number % 2], char::from(b'a' + x % width), char::from(b'a' + y % height));
        let moves: String = stones.into_iter().enumerate().map(spell).collect();
        let record = kifu::read(format!("(;SZ[{width}:{height}]{moves})")).unwrap();
        let (score, played) = (record.score(), record.replay().moves().len());
        prop_assert!(score.confidence().is_some_and(|chance| (0.0..=1.0).contains(&chance)));
        prop_assert_eq!(score.result().is_some(), score.tallies().is_some());
        let assumed = score.assumed_moves().iter().map(|&(color, point)| spell((usize::from(color == kifu::Color::White), (point.x, point.y))));
        let finished = kifu::read(format!("(;SZ[{width}:{height}]{moves};B[];W[]{})", assumed.collect::<String>())).unwrap().replay();
        prop_assert!(finished.moves()[played..].iter().all(|played| played.legal));
        prop_assert_eq!(finished.board().to_string(), score.board().to_string());
    }
}

#[test]
fn what_fuzzing_found_stays_fixed() {
    let findings =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/fuzz")).unwrap();
    let count = findings
        .map(|file| exercise::read_and_replay(&std::fs::read(file.unwrap().path()).unwrap()))
        .count();
    assert!(count > 0);
}
