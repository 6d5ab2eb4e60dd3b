//! Grouping the records of one game, through the public API.

use kifu::{
    Color, DuplicateGroup, GameKey, Judge, Likeness, Point, Position, RuleSet, SeenGames, Size,
    Symmetry, Transcript,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
struct Game {
    size: Size,
    facts: &'static str,
    /// `None` is a pass.
    moves: Vec<(Color, Option<Point>)>,
}

impl Game {
    fn random(size: Size, seed: u64, moves: usize) -> Game {
        Game { size, facts: "", moves: Vec::new() }.played_on(seed, moves)
    }

    /// With random legal moves up to this length. The moves so far must be legal.
    fn played_on(mut self, mut seed: u64, length: usize) -> Game {
        let mut position = Position::new(self.size, RuleSet::Japanese.rules());
        self.moves.iter().for_each(|(_, point)| _ = position.play(point.unwrap()).unwrap());
        while self.moves.len() < length {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let (width, height) = (self.size.width(), self.size.height());
            let (color, point) = (
                position.to_play(),
                Point::new((seed >> 56) as u8 % width, (seed >> 48) as u8 % height),
            );
            self.moves.extend(position.play(point).ok().map(|_| (color, Some(point))));
        }
        self
    }

    fn changed(&self, change: impl FnOnce(&mut Vec<(Color, Option<Point>)>)) -> Game {
        let mut game = self.clone();
        change(&mut game.moves);
        game
    }

    fn cut(&self, moves: usize) -> Game {
        self.changed(|all| all.truncate(moves))
    }

    fn with(&self, facts: &'static str) -> Game {
        Game { facts, ..self.clone() }
    }

    fn turned(&self, symmetry: Symmetry) -> Game {
        let turn =
            |point: &mut Option<Point>| *point = point.map(|at| symmetry.apply(self.size, at));
        let turned = self.changed(|moves| moves.iter_mut().for_each(|(_, point)| turn(point)));
        Game { size: symmetry.size(self.size), ..turned }
    }

    fn sgf(&self) -> String {
        let node = |&(color, point): &(Color, Option<Point>)| {
            let letters = point.iter().flat_map(|at| [at.x, at.y]).map(|at| char::from(b'a' + at));
            format!(";{color:.1}[{}]", String::from_iter(letters))
        };
        let (size, moves) = (self.size, self.moves.iter().map(node).collect::<String>());
        format!("(;SZ[{}:{}]{}{moves})", size.width(), size.height(), self.facts)
    }
}

fn transcript(sgf: &str) -> Transcript {
    Transcript::of(&Judge::default().replay(&kifu::read(sgf).unwrap()))
}

fn groups(games: &[Game]) -> Vec<DuplicateGroup> {
    kifu::duplicates(&games.iter().map(|game| transcript(&game.sgf())).collect::<Vec<_>>())
}

fn members(games: &[Game]) -> Vec<Vec<usize>> {
    let indices = |group: &DuplicateGroup| group.records.iter().map(|one| one.index).collect();
    groups(games).iter().map(indices).collect()
}

fn long_game(seed: u64) -> Game {
    Game::random(Size::STANDARD, seed, 200)
}

#[test]
fn each_record_is_compared_with_the_fullest_and_passes_count_in_move_numbers() {
    let game = long_game(1);
    let passes = [(Color::Black, None), (Color::White, None)];
    let games = [
        game.cut(120),
        long_game(2),
        game.turned(Symmetry::Clockwise),
        game.changed(|moves| drop(moves.splice(50..50, passes))).with("PB[Ada]"),
        game.changed(|moves| moves.swap(100, 102)).turned(Symmetry::Transpose),
        game.changed(|moves| moves.swap(0, 2)),
    ];
    let [group] = &groups(&games)[..] else { panic!("{:?}", groups(&games)) };
    let records: Vec<_> =
        group.records.iter().map(|one| (one.index, one.likeness, one.parts_at)).collect();
    assert_eq!((group.kind, group.fullest), (Likeness::Near, 3));
    assert_eq!(
        records,
        [
            (0, Likeness::Shorter, Some(123)),
            (2, Likeness::Same, None),
            (3, Likeness::Same, None),
            (4, Likeness::Near, Some(103)),
            (5, Likeness::Near, Some(1)),
        ]
    );
    let fullest = transcript(&games[3].sgf());
    assert_eq!((fullest.moves(), fullest.info().players.black.name.as_deref()), (202, Some("Ada")));
}

#[test]
fn of_equally_long_records_the_fullest_is_legal_and_then_says_most() {
    let game = long_game(3);
    let illegal = game.changed(|moves| moves[151].1 = moves[150].1).with("PB[Ada]PW[Ben]");
    assert_eq!(groups(&[illegal, game.clone()])[0].fullest, 1);
    assert_eq!(groups(&[game.with("C[a]N[b]"), game.with("KM[7]")])[0].fullest, 1);
    assert_eq!(groups(&[game.clone(), game.with("C[a]"), game.with("C[b]")])[0].fullest, 1);
}

#[test]
fn the_fullest_is_not_one_with_damaged_names_and_no_komi() {
    let game = long_game(3);
    let sound = game.with("PB[李]PW[José]KM[6.5]");
    for names in ["PB[\u{fffd}]PW[b]", "PB[??]PW[b]", "PB[a]PW[JosÃ©]"] {
        let damaged = game.with(format!("{names}BR[9p]WR[9p]EV[Cup]RU[Japanese]").leak());
        let fullest = |other: Game| groups(&[damaged.clone(), other])[0].fullest;
        assert_eq!([200, 190, 150].map(|moves| fullest(sound.cut(moves))), [1, 1, 0], "{names}");
    }
}

#[test]
fn a_fact_that_only_says_less_is_no_conflict() {
    let game = long_game(4);
    let records = [
        game.with("PB[Ada]DT[2021]RE[B+]HA[0]KM[6.5]EV[Cup]"),
        game.with("PB[ADA]DT[2021-03-04]RE[B+3.5]HA[1]KM[7.5]"),
        game.with("RE[?]KM[6.5]EV[Cup final]"),
    ];
    let conflicts = &groups(&records)[0].conflicts;
    let listed: Vec<_> = conflicts.iter().map(|one| (one.fact, one.values.join("/"))).collect();
    assert_eq!(listed, [("event", "Cup/Cup final".into()), ("komi", "6.5/7.5".into())]);
    assert_eq!(
        groups(&[game.with("RE[B+3]"), game.with("RE[B+3.5]")])[0].conflicts[0].fact,
        "result"
    );
}

#[test]
fn games_that_share_only_an_opening_or_have_no_moves_are_no_duplicates() {
    let game = long_game(5);
    let passed = game.changed(|moves| *moves = vec![(Color::Black, None)]);
    let other = |shared, length| game.cut(shared).played_on(6, length);
    for games in [
        vec![game.cut(0), game.cut(0), game.clone()],
        vec![passed.clone(), passed],
        vec![game.cut(30), game.clone()],
        vec![other(70, 200), game.clone()],
        vec![other(60, 68), game.clone()],
        vec![game.cut(45), game.clone(), other(50, 200)],
        vec![game.cut(45).with("PB[Ada]"), game.with("PB[Ben]")],
        vec![game.cut(4).with("DT[2020]"), game.cut(4).with("DT[2021]")],
    ] {
        assert_eq!(groups(&games), [], "{}", games[0].sgf());
    }
}

#[test]
fn a_short_record_is_a_duplicate_where_nothing_speaks_against_it() {
    let game = long_game(7);
    let fork = game.cut(100).played_on(8, 200);
    assert_eq!(members(&[game.cut(31), game.clone()]), [[0, 1]]);
    assert_eq!(
        members(&[fork.with("PB[Ben]"), game.cut(45).with("PB[Ada]"), game.with("PB[Ada]")]),
        [[1, 2]]
    );
    assert_eq!(
        members(&["PB[Ada]", "PB[Ben]", "PB[Ada]"].map(|facts| game.cut(3).with(facts))),
        [[0, 2]]
    );
    assert_eq!(members(&[game.cut(90), game, fork]).concat().len(), 2);
}

#[test]
fn handicap_stones_are_the_same_whether_set_up_or_played_and_other_stones_are_not() {
    let records = ["HA[2]AB[cg][gc]", "HA[2];B[gc];B[cg]", "HA[2]AB[cg][gg]"];
    let groups =
        kifu::duplicates(&records.map(|start| transcript(&format!("(;SZ[9]{start};W[ee];B[ec])"))));
    assert_eq!((groups.len(), groups[0].kind, groups[0].records.len()), (1, Likeness::Same, 2));
}

#[test]
fn a_record_may_have_many_more_moves_reordered_than_changed() {
    let game = long_game(10);
    let reordered =
        game.changed(|moves| moves[100..].chunks_mut(10).for_each(|run| run.rotate_left(4)));
    let changed =
        game.changed(|moves| moves[100..].iter_mut().step_by(3).for_each(|one| one.0 = !one.0));
    let shuffled = game.changed(|moves| moves[40..].reverse());
    assert_eq!(members(&[game, reordered, changed, shuffled]), [[0, 1]]);
}

#[test]
fn many_transcriptions_of_one_game_make_one_group() {
    let game = long_game(9);
    let games: Vec<_> = (0..190).map(|at| game.changed(|moves| moves.swap(at, at + 2))).collect();
    assert_eq!(members(&games), [Vec::from_iter(0..190)]);
}

/// How many of the records `--unique` keeps.
fn unique(games: &[Game]) -> usize {
    let key = |game: &Game| GameKey::of(&Judge::default().replay(&kifu::read(game.sgf()).unwrap()));
    let mut seen = SeenGames::new();
    games.iter().filter(|game| seen.insert(key(game))).count()
}

#[test]
fn the_moves_weigh_more_the_longer_they_are_and_the_larger_the_board() {
    const ADA: &str = "PB[Ada]PW[Ben]DT[2020-03-01]RE[B+R]";
    for (side, stones, other, is_one_game) in [
        (9, 60, ADA, true),
        (9, 60, "", true),
        (9, 60, "PB[ada 3d]PW[Ben (2k)]DT[2020-03]RE[B+]", true),
        (9, 60, "PB[Ada, 3 dan]PW[Ben [2k\\]]", true),
        (9, 60, "PB[Black]PW[??]", true),
        (9, 60, "PB[Ada]PW[B\u{fffd}n]DT[2020-03-01]", true),
        (9, 60, "PB[Ada]PW[Ben]DT[2020-03-01]RE[B+2]", true),
        (9, 60, "PB[에이다]PW[벤]DT[2020-03-01]RE[B+R]", true),
        (9, 60, "PB[Ada]PW[Cy]DT[2020-03-01]RE[B+R]", false),
        (9, 60, "PB[Ada 2]PW[Ben]", false),
        (9, 60, "PB[Ada]PW[Ben]DT[2020-03-02]RE[B+R]", false),
        (9, 60, "RE[W+R]", false),
        (13, 45, "PB[Cy]", false),
        (13, 50, "PB[Cy]", true),
        (19, 1, "PB[Ada]PW[Ben]DT[2020-03-01]RE[B+T]", false),
        (19, 59, "PB[Cy]PW[Dee]", false),
        (19, 60, "PB[Cy]PW[Dee]", true),
        (19, 89, "PB[Cy]PW[Dee]DT[2021]", false),
        (19, 90, "PB[李]PW[小林]DT[2021]RE[W+R]", true),
    ] {
        let game = Game::random(Size::new(side, side).unwrap(), 11, stones);
        let games = [game.with(ADA), game.with(other).turned(Symmetry::Clockwise)];
        let found = (groups(&games).len() == 1, unique(&games) == 1);
        assert_eq!(found, (is_one_game, is_one_game), "{side}, {stones}, {other}");
    }
}

#[test]
fn a_rematch_is_told_from_a_copy_by_its_round_its_ratings_or_its_result() {
    let game = Game::random(Size::new(9, 9).unwrap(), 12, 50);
    let deviating = game.cut(48).played_on(13, 50);
    for (games, is_one_game) in [
        ([game.with("PB[a]PW[b]RO[1]"), game.with("PB[a]PW[b]RO[Round 01]")], true),
        ([game.with("PB[a]PW[b]RO[1]"), game.with("PB[a]PW[b]RO[2]")], false),
        ([game.with("PB[a (2100)]PW[b (2050)]"), game.with("PB[a]PW[b]")], true),
        ([game.with("PB[a]BR[2100]WR[2050]"), game.with("PB[a]BR[2109]WR[2041]")], false),
        ([game.with("PB[a]PW[b]RE[B+R]"), deviating.with("PB[a]PW[b]RE[B+R]")], true),
        ([game.with("PB[a]PW[b]RE[B+R]"), deviating.with("PB[a]PW[b]RE[W+R]")], false),
        ([game.with("RE[B+R]"), deviating.with("RE[B+R]")], false),
    ] {
        assert_eq!(groups(&games).len() == 1, is_one_game, "{}", games[1].sgf());
    }
}

#[test]
fn a_record_with_no_names_does_not_tie_two_games_together() {
    let games = ["", "PB[Ada]", "PB[Ben]"].map(|facts| long_game(14).cut(5).with(facts));
    assert_eq!((members(&games), unique(&games)), (vec![vec![0, 1]], 2));
}

#[test]
fn records_with_no_stone_played_are_one_game_only_if_they_name_one_pairing() {
    for (facts, games) in [
        ("PB[Ada]PW[Ben]RO[1]RE[B+F]", 1),
        ("PB[Ada]PW[Ben]DT[2020-03-01]RE[B+F]", 1),
        ("PB[Ada]PW[Ben]DT[2020]RE[B+F]", 2),
        ("PB[Ada]PW[Ben]RO[1]", 2),
        ("RO[1]DT[2020-03-01]RE[B+F]", 2),
    ] {
        let twice = [facts; 2].map(|facts| long_game(15).cut(0).with(facts));
        assert_eq!((unique(&twice), 2 - groups(&twice).len()), (games, games), "{facts}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_turned_cut_and_miscopied_record_joins_its_game_and_no_other(seed: u64, width in 9..20u8, height in 9..20u8, turn in 0..8usize, cut in 0..10usize, slips in prop::collection::vec((0..3u8, 0..1000usize), 0..3)) {
        let size = Size::new(width, height).unwrap();
        let length = usize::from(width) * usize::from(height) * 3 / 4;
        let game = Game::random(size, seed, length).with("PB[Ada]PW[Ben]");
        let copy = game.cut(length - cut).turned(Symmetry::all()[turn]).changed(|moves| {
            for &(slip, at) in &slips {
                let at = 2 + at % (moves.len() - 4);
                match slip {
                    0 => moves.swap(at, at + 2),
                    1 => _ = moves.remove(at),
                    _ => moves[at].1 = Some(Point::new(0, 0)),
                }
            }
        });
        let sibling = game.cut(length / 3).played_on(!seed, length);
        prop_assert_eq!(members(&[sibling, copy, Game::random(size, seed ^ 1 << 40, length), game]), [[1, 3]]);
    }

    #[test]
    fn unique_drops_just_the_equal_records_that_duplicates_groups(picks in prop::collection::vec((0..4usize, 0..7usize), 1..30)) {
        let facts = ["", "PB[Ada]", "PB[ada]PW[Ben]RO[1]RE[B+R]", "PB[Cy]", "DT[2020]", "DT[2021]RE[W+R]", "PW[Ben]RO[2]"];
        let game = |&(line, header): &(usize, usize)| long_game(line as u64).cut([0, 3, 70, 100][line]).with(facts[header]);
        let games: Vec<_> = picks.iter().map(game).collect();
        let copies: usize = members(&games).iter().map(|group| group.len() - 1).sum();
        prop_assert_eq!(unique(&games), games.len() - copies);
    }
}
