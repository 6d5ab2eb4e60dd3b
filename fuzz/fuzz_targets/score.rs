//! Fuzzes scoring, on small boards that the input fills and then plays on.
#![no_main]

use kifu::Record;

const RULES: [&str; 6] = ["Japanese", "Chinese", "AGA", "NZ", "Tromp-Taylor", "stone-scoring"];

fn record(bytes: &[u8]) -> Option<Record> {
    let (&[width, height, rules], rest) = bytes.split_first_chunk()?;
    let (width, height) = (1 + usize::from(width % 9), 1 + usize::from(height % 9));
    let name = |index: usize| {
        let letter = |place: usize| char::from(b'a' + place as u8);
        format!("{}{}", letter(index % width), letter(index / width))
    };
    let (stones, moves) = rest.split_at((width * height).min(rest.len()));
    let rules = RULES[usize::from(rules) % RULES.len()];
    let mut text = format!("(;SZ[{width}:{height}]RU[{rules}]KM[0.5]RE[B+2.5]");
    for (index, byte) in stones.iter().enumerate().filter(|(_, byte)| *byte % 3 != 0) {
        text += &format!("{}[{}]", if byte % 3 == 1 { "AB" } else { "AW" }, name(index));
    }
    for (color, &byte) in ["B", "W"].iter().cycle().zip(moves) {
        let index = Some(usize::from(byte)).filter(|&index| index < width * height);
        text += &format!(";{color}[{}]", index.map(name).unwrap_or_default());
    }
    kifu::read(text + ")").ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(record) = record(bytes) else { return };
    let (score, replay) = (record.score(), record.replay());
    assert!(score.dead().iter().all(|&stone| replay.board().get(stone).is_some()));
    assert!(score.confidence().is_some_and(|chance| (0.0..=1.0).contains(&chance)));
    assert!(score.lead().is_none_or(|lead| lead.low <= lead.points && lead.points <= lead.high));
    assert!(score.result().is_none() || score.estimate().is_none());
    let size = record.info().size;
    assert!(score.tallies().is_none_or(|tallies| {
        let points = [tallies.black, tallies.white].map(|tally| tally.territory + tally.stones);
        (points[0] + points[1]) as usize <= size.points().count()
    }));
});
