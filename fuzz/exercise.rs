//! What the fuzz targets and the property tests ask of any input.

use kifu::{Reader, Record};

/// What must survive being written and read back.
fn essence(record: &Record) -> impl PartialEq + std::fmt::Debug + use<> {
    let replay = record.replay();
    let moves: Vec<_> =
        replay.moves().iter().map(|played| (played.color, played.vertex, played.legal)).collect();
    (record.info().clone(), moves, replay.board().to_string(), replay.captures())
}

/// Reads, checks and replays every game, then sends it through SGF and through JSON.
pub fn read_and_replay(bytes: &[u8]) {
    for record in Reader::new(bytes).flatten() {
        record.check();
        let sgf = record.to_sgf();
        let games: Vec<_> = Reader::new(sgf.as_bytes()).collect();
        let [Ok(written)] = &games[..] else { panic!("not one game: {sgf}") };
        assert_eq!(essence(written), essence(&record), "{sgf}");
        assert_eq!(written.to_sgf(), sgf);
        let from_json = kifu::read(record.to_json()).unwrap();
        assert!(
            from_json.check().iter().all(|found| found.code() != "json-conflict"),
            "{}",
            record.to_json()
        );
        assert_eq!(essence(&from_json), essence(&record), "{}", record.to_json());
    }
}
