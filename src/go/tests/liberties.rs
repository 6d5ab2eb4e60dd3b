//! The quick answers about liberties, against counting them all.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::go::*;

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn few_liberties_and_a_prospect_agree_with_a_full_count(moves in prop::collection::vec((0..6u8, 0..5u8, any::<bool>()), 0..80)) {
        let mut board = Board::new(Size::new(6, 5).unwrap());
        for (x, y, is_black) in moves {
            if board.get(Point::new(x, y)).is_none() {
                board.play(Point::new(x, y), if is_black { Color::Black } else { Color::White }, &mut Vec::new());
            }
        }
        for (stone, _) in board.iter() {
            let all = board.liberties(stone, usize::MAX);
            for most in 1..=4 {
                let few = board.few_liberties(stone, most).map(|few| few.to_vec());
                prop_assert_eq!(few, (all.len() <= most).then(|| all.clone()));
            }
        }
        for point in board.size().points().filter(|&point| board.get(point).is_none()) {
            for color in Color::BOTH {
                let count = |next: Board| match next.iter().count() <= board.iter().count() {
                    true => 2,
                    false => next.liberties(point, 2).len(),
                };
                prop_assert_eq!(board.prospect(point, color).0, board.after(point, color).map_or(0, count));
            }
        }
    }
}
