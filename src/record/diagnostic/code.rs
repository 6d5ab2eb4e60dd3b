//! Every diagnostic code. `kifu explain` and `docs/diagnostics.md` are made from this table.

use super::Severity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Syntax,
    Value,
    Rules,
    Dialect,
}

impl Class {
    pub const ALL: [Class; 4] = [Class::Syntax, Class::Value, Class::Rules, Class::Dialect];

    pub fn name(self) -> &'static str {
        match self {
            Class::Syntax => "syntax",
            Class::Value => "value",
            Class::Rules => "rules",
            Class::Dialect => "dialect",
        }
    }
}

/// A code with the severity that it has in one instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    pub code: Code,
    pub severity: Severity,
}

impl From<Code> for Kind {
    fn from(code: Code) -> Kind {
        Kind { code, severity: code.about().severity }
    }
}

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command explains codes"))]
#[derive(Clone, Copy, Debug)]
pub(crate) enum Example {
    /// A whole file, which the tests check.
    File(&'static str),
    /// A situation that one small file cannot show.
    Case(&'static str),
}

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command explains codes"))]
#[derive(Clone, Copy, Debug)]
pub(crate) struct About {
    pub class: Class,
    /// The usual one; `meaning` names the exceptions.
    pub severity: Severity,
    pub meaning: &'static str,
    pub example: Example,
    pub remedy: &'static str,
}

macro_rules! codes {
    ($($code:ident $name:literal $class:ident $severity:ident $meaning:literal, $example:expr, $remedy:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Code {
            $($code,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$code,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$code => $name,)*
                }
            }

            pub fn about(self) -> &'static About {
                use Example::{Case, File};
                match self {
                    $(Code::$code => &About {
                        class: Class::$class,
                        severity: Severity::$severity,
                        meaning: $meaning,
                        example: $example,
                        remedy: $remedy,
                    },)*
                }
            }
        }
    };
}

impl Code {
    pub fn at(self, severity: Severity) -> Kind {
        Kind { code: self, severity }
    }

    /// A warning if the game itself is in doubt, and otherwise a note.
    pub fn warn_if(self, doubtful: bool) -> Kind {
        self.at(if doubtful { Severity::Warning } else { Severity::Note })
    }

    #[cfg(feature = "cli")]
    pub fn is_illegal_move(self) -> bool {
        matches!(self, Code::Occupied | Code::Suicide | Code::Ko | Code::Superko | Code::OffBoard)
    }

    /// Whether a file that gets it is not valid FF[4]. The others are about what a valid file means.
    pub fn breaks_ff4(self) -> bool {
        let is_about_meaning = matches!(
            self,
            Code::EncodingGuessed
                | Code::Rank
                | Code::UnknownRules
                | Code::Units
                | Code::KomiHidden
                | Code::ServerHabit
        );
        self.about().class != Class::Rules && !is_about_meaning
    }

    /// Whether it names the one cause of a game's illegal moves.
    #[cfg(feature = "cli")]
    pub fn is_cause(self) -> bool {
        matches!(self, Code::MissingHandicap | Code::DroppedMove | Code::WrongSize)
    }
}

const REWRITE: &str = "`kifu convert --format sgf` writes the file as it was understood.";
const CHECK_MOVES: &str = "Compare the moves before it with another copy of the game.";

codes! {
    NoGame "no-game" Syntax Error
        "The input holds no record in SGF, GIB, NGF, UGF or JSON.",
        File("<html>Not found</html>"),
        "Check that the download worked, and that this is the file you meant.";
    ReadFailed "read-failed" Syntax Error
        "A file or folder could not be read.",
        Case("A file that you have no permission to open."),
        "Check the path, and that you may read it.";
    BadArchive "bad-archive" Syntax Error
        "An archive is damaged, encrypted, nested too deeply or packed by an unknown method.",
        Case("A zip file whose download broke off."),
        "Download it again, or unpack it with its password. `zip -FF` repairs a zip that is cut short.";
    TooLarge "too-large" Syntax Error
        "A game is past the size limit, or its setup and variations move more stones than that limit allows.",
        Case("A game of 100 MiB."),
        "Raise the limit with `--max-size`.";
    Truncated "truncated" Syntax Error
        "The record breaks off. What is whole was read. A warning if it ends after a whole value.",
        File("(;SZ[9];B[cc];W[g"),
        "Get the file again; the rest of the game is not in it.";
    MissingParenthesis "missing-parenthesis" Syntax Warning
        "A game or a variation lacks its opening parenthesis. A note at the start of a game.",
        File("(;SZ[9];B[cc](;W[gg]);W[gc])"),
        REWRITE;
    MissingSemicolon "missing-semicolon" Syntax Warning
        "A node lacks its semicolon. A note for the first node, where some portals leave it out.",
        File("(;SZ[9];B[cc](W[gg]))"),
        REWRITE;
    MissingBracket "missing-bracket" Syntax Warning
        "A move lacks its closing bracket, or setup points share one pair of brackets.",
        File("(;SZ[9];B[cc;W[gg])"),
        REWRITE;
    UnescapedBracket "unescaped-bracket" Syntax Note
        "A `]` inside a text has no backslash before it. It was read as part of the text.",
        File("(;SZ[9]C[guest [3k]: hello];B[cc])"),
        REWRITE;
    StrayText "stray-text" Syntax Note
        "Text before, inside or after a game is not SGF, and was skipped. A warning if it may hold moves or setup.",
        File("Subject: round 2\n(;SZ[9];B[cc])"),
        "Delete the text, or move it into a comment. It is not written back.";
    EmptyVariation "empty-variation" Syntax Note
        "A pair of parentheses holds no node.",
        File("(;SZ[9];B[cc]())"),
        REWRITE;
    PropertyName "property-name" Syntax Note
        "A property's name is not all capitals. In a spelled-out name only the capitals count, and `LZ2` becomes `LZTWO`; a name typed in lower case is a warning.",
        File("(;SiZe[9];Black[cc])"),
        REWRITE;
    Encoding "encoding" Syntax Note
        "The character set is not declared, or not the one declared. Latin-1 needs no declaration.",
        File("(;SZ[9]PB[黑方];B[cc])"),
        "`kifu convert --format sgf` writes the file in UTF-8, and declares that.";
    EncodingGuessed "encoding-guessed" Syntax Note
        "The text is not UTF-8 and no `CA` fits it, so its character set is a guess. On one or two names, that is often wrong.",
        Case("Names in GBK, with no `CA`."),
        "If names look wrong, name the character set with `--encoding`.";
    DamagedText "damaged-text" Syntax Note
        "Some bytes are no character. Each is read as U+FFFD.",
        Case("A UTF-8 name in which one byte has become `?`."),
        "Try `--encoding`. If the bytes are lost, type the text again.";
    BadLine "bad-line" Syntax Error
        "A move or the handicap of a game in GIB, NGF, UGF or the JSON of OGS cannot be read, and is lost.",
        File("\\HS\n\\HE\n\\GS\nSTO 0 2 1 x 3\n\\GE"),
        "Mend the line by hand, or get the file again.";
    BadJson "bad-json" Syntax Error
        "JSON input is malformed, or is not a record as `kifu convert` writes it.",
        File("{\"moves\": 3}"),
        "`kifu schema convert` prints the format.";
    JsonConflict "json-conflict" Value Error
        "In JSON input, `info`, `setup`, `moves` or `edits` contradicts `nodes`, which is the record.",
        File("{\"info\": {\"komi\": 7}, \"nodes\": [{\"parent\": null, \"properties\": {\"KM\": [\"6.5\"]}}]}"),
        "Add `\"apply_info\": true` to the object to have `info` count, or make the change in `nodes`.";
    JsonPartial "json-partial" Value Note
        "JSON input has no `nodes`, and the game had comments, variations or other properties that only they hold.",
        File("{\"info\": {\"komi\": 7}, \"only_in_nodes\": [\"C\"]}"),
        "Convert without `--main-line`, and keep `nodes`; `\"apply_info\": true` has an edited `info` count.";
    JsonOutdated "json-outdated" Dialect Note
        "Another release of kifu wrote this JSON, and its `info` or `setup` is not what this one makes of `nodes`, which are the record.",
        File("{\"reading_version\": 2, \"info\": {\"black\": {\"rank\": \"P9\"}}, \"nodes\": [{\"parent\": null, \"properties\": {\"BR\": [\"P9\"]}}]}"),
        "`kifu convert` writes the object anew. If you changed `info` yourself, add `\"apply_info\": true`.";
    NotGo "not-go" Value Error
        "The record is of another game.",
        File("(;GM[2]SZ[8];B[dc])"),
        "If it is Go, write `GM[1]`.";
    BoardSize "board-size" Value Error
        "The board size is not a number, or is outside the limits.",
        File("(;SZ[60];B[cc])"),
        "Correct SZ. SGF has no coordinates past 52x52; `--max-board` sets a lower limit.";
    BadSetup "bad-setup" Value Error
        "A setup stone is not on the board, and is lost.",
        File("(;SZ[9]AB[pd])"),
        "Correct the point, or SZ.";
    BadValue "bad-value" Value Note
        "A value does not have the type that FF[4] gives its property. A warning if it bears on the game, and an error if a move is lost.",
        File("(;SZ[9]TM[one hour];B[cc])"),
        "The message names the type. The value is kept as written.";
    DuplicateProperty "duplicate-property" Value Note
        "A node has a property twice. Lists and comments are merged; otherwise the first counts. A warning if two values that bear on the game differ.",
        File("(;SZ[9]KM[6.5]KM[7.5];B[cc])"),
        REWRITE;
    MisplacedProperty "misplaced-property" Value Note
        "A property of the root stands in a later node, or a fact is given again on the same line. A warning if it bears on the game.",
        File("(;GM[1];SZ[9];B[cc])"),
        REWRITE;
    NotFf4 "not-ff4" Value Note
        "FF[4] forbids something that is read without doubt, such as `TM[3h]`, two shapes on one point, or `TE` beside `BM`. It is looked for only when it is denied.",
        Case("`(;B[cc]BM[1]TE[1])` under `--deny value`."),
        "The message names the rule.";
    MixedNode "mixed-node" Value Warning
        "A node has setup and a move. The setup is applied first.",
        File("(;SZ[9];AB[cc]W[gg])"),
        REWRITE;
    TwoMoves "two-moves" Value Warning
        "A node has a move of each colour. Both are played, in the order written.",
        File("(;SZ[9];B[cc]W[gg])"),
        REWRITE;
    MoveNotation "move-notation" Value Warning
        "A move or a pass is not spelled as SGF asks. A note if it can only mean one thing.",
        File("(;SZ[9];B[C7];W[ ])"),
        REWRITE;
    Komi "komi" Value Note
        "The komi is not a plain number. A warning if it could not be understood, and is taken as unknown.",
        File("(;SZ[9]KM[6,5];B[cc])"),
        "Write points with a decimal point, or pass `--komi`.";
    Result "result" Value Note
        "The result is not spelled as FF[4] asks. If it could not be understood, it stays as text.",
        File("(;SZ[9]RE[White wins by 2.5];B[cc])"),
        "Write it as `W+2.5`, `B+R`, `B+T`, `B+F`, `0`, `Void` or `?`.";
    Date "date" Value Note
        "The date is not spelled as FF[4] asks. If it could not be understood, or could be two dates, it stays as text.",
        File("(;SZ[9]DT[03/04/2021];B[cc])"),
        "Write it as `2021-03-04`.";
    Rank "rank" Dialect Note
        "A rank is in another language or form than `3k`, `2d` or `9p`. If it could not be understood, it stays as text.",
        File("(;CA[UTF-8]SZ[9]BR[2段];B[cc])"),
        REWRITE;
    UnknownRules "unknown-rules" Value Warning
        "RU names no rule set that kifu knows, so the record is read as if it named none.",
        File("(;SZ[9]RU[House rules];B[cc])"),
        "Pass `--rules`.";
    RulesAssumed "rules-assumed" Rules Note
        "The record names no rules, and its komi of 7.5 or 8 is used only where the area is counted. So Chinese rules apply, not Japanese.",
        File("(;SZ[9]KM[7.5];B[cc])"),
        "Pass `--rules` if you know better.";
    Occupied "occupied" Rules Error
        "A move is played on a stone. The new stone replaces it.",
        File("(;SZ[9];B[cc];W[cc])"),
        CHECK_MOVES;
    Suicide "suicide" Rules Error
        "A move leaves its own chain with no liberty. The chain becomes the opponent's prisoners.",
        File("(;SZ[9];B[ba];W[ee];B[ab];W[aa])"),
        "If the game's rules allow suicide, pass `--rules` or `--suicide allow`.";
    Ko "ko" Rules Error
        "A ko is retaken at once.",
        File("(;SZ[9]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[bb])"),
        "A ko threat and its answer may be missing from the record.";
    Superko "superko" Rules Error
        "A move repeats an earlier position, which the rule set forbids.",
        File("(;SZ[9]RU[AGA]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[];B[];W[bb])"),
        "If the game's rules allow it, pass `--rules` or `--ko simple`.";
    OffBoard "off-board" Rules Error
        "A move is outside the board, or is no point at all. It changes nothing.",
        File("(;SZ[9];B[cm])"),
        "Correct the move, or SZ.";
    Repetition "repetition" Rules Warning
        "A move repeats an earlier position, which the rule set tolerates. A run of such moves is reported once.",
        File("(;SZ[9]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[];B[];W[bb])"),
        "Nothing, if the game was void or drawn. `--ko positional` makes it an error.";
    OutOfTurn "out-of-turn" Rules Warning
        "A player moves when it is the other's turn. A note in Fox records, which leave passes out.",
        File("(;SZ[9];B[cc];B[gg])"),
        "Add the missing move or pass.";
    Handicap "handicap" Rules Warning
        "HA does not match the stones. If there are none and White begins, they are put on the star points; that is a note in Fox records. Also a note where handicap stones come with no HA.",
        File("(;SZ[19]HA[2];W[dd])"),
        "Give the stones with AB, or correct HA.";
    ImpossibleMargin "impossible-margin" Rules Note
        "No count gives the recorded margin with the recorded komi, so one of the two is wrong.",
        File("(;SZ[9]KM[6.5]RE[B+3];B[cc])"),
        "`kifu score` counts the game, and may tell which.";
    MissingHandicap "missing-handicap" Rules Warning
        "The illegal moves have one likely cause: with handicap stones that the record does not mention, none is left.",
        File("(;SZ[19];W[qd];B[qc];W[cc];B[rd];W[cd];B[qe];W[ce];B[qd])"),
        "Add the HA and AB that the message gives.";
    DroppedMove "dropped-move" Rules Warning
        "The illegal moves have one likely cause: with one more move where a player moves twice, none is left.",
        File("(;SZ[9];B[ba];W[aa];W[ee];B[aa])"),
        "Insert the move.";
    WrongSize "wrong-size" Rules Warning
        "The illegal moves have one likely cause: on a board of another size, none is left.",
        File("(;SZ[9];B[pd];W[dp])"),
        "Correct SZ.";
    NoSuchLine "no-such-line" Rules Error
        "The record has no variation such as `--variation` asks for. The first branch is followed from there.",
        Case("`--variation 3` on a game whose first fork has two branches."),
        "The message says how many branches there are.";
    NoSuchStone "no-such-stone" Rules Error
        "`--dead`, `--alive` or `--also-dead` names a point that holds no stone, or one group is given as both alive and dead. The game is not counted.",
        Case("`--dead T19` on a 9x9 board."),
        "`kifu show` draws the final position with its coordinates.";
    KomiAssumed "komi-assumed" Rules Warning
        "The record gives no komi, so the count assumes one. A note if it is the server's usual one or `--default-komi`.",
        Case("`kifu score` on a record without KM."),
        "Pass `--default-komi` or `--komi`.";
    DoubtfulMarks "doubtful-marks" Rules Warning
        "The players' territory marks contradict a confident estimate of the dead stones. The marks were counted.",
        Case("A dead stone that the players left unmarked."),
        "`--dead estimate` counts without the marks.";
    OpenBorder "open-border" Rules Warning
        "Both players passed with a gap in a border, so a territory counts for nobody. The count stands.",
        Case("A wall that stops one point short of the edge."),
        "If the players meant the territory to count, add the missing move before the passes.";
    EngineFailed "engine-failed" Rules Error
        "The engine of `--engine` or `--katago` is missing, died, did not answer in time or refused a question. The game is not counted or reviewed.",
        Case("A 25x25 game given to an engine that stops at 19x19."),
        "Try the command by hand, or raise `--engine-timeout`.";
    UnexpectedRules "unexpected-rules" Rules Error
        "The record states other rules than `--expect-rules` asks for. A note if it states none.",
        Case("`--expect-rules japanese` on a game with `RU[Chinese]`."),
        "Find out which rules the game was played under, and correct RU if it is wrong.";
    UnexpectedKomi "unexpected-komi" Rules Error
        "The record states another komi than `--expect-komi` asks for. A note if it states none.",
        Case("`--expect-komi 6.5` on a game with `KM[0.5]`."),
        "Find out which komi the game was played with, and correct KM if it is wrong.";
    EngineWarning "engine-warning" Rules Warning
        "KataGo warned about a game, and answered all the same. A note if it broke down among other games, and answered when asked again.",
        Case("Rules with a button, given to a network that is older than the button."),
        "Use a newer network, or pass `--rules`.";
    PartialReview "partial-review" Rules Warning
        "The engine's review in the record does not cover the whole line. The other positions have no lead.",
        Case("A move that was added or changed after the review, or a variation that was not reviewed."),
        "Review the game anew with `--katago`.";
    MoreDiagnostics "more-diagnostics" Rules Note
        "A game has too many diagnostics of one kind to list. The rest were counted, and left out.",
        Case("A game with a hundred illegal moves."),
        "Mend the first ones; the rest often follow from them.";
    Units "units" Dialect Note
        "Komi or a margin is in hundredths or in Chinese stones, or is a server's code, and was converted. A warning if the file does not show that it must be.",
        File("(;SZ[19]RU[Chinese]KM[3.75];B[pd])"),
        REWRITE;
    KomiHidden "komi-hidden" Dialect Note
        "Fox writes `KM[0]` for even games that had a komi, so the komi is unknown.",
        File("(;SZ[19]AP[foxwq]KM[0]HA[0];B[pd])"),
        "Pass `--default-komi` if you know it.";
    LiteralLineEnd "literal-line-end" Dialect Note
        "Line ends between properties were saved as the characters `\\r\\n`, and were skipped.",
        File("(;SZ[9]\\r\\n;B[cc])"),
        REWRITE;
    ServerHabit "server-habit" Dialect Note
        "A property is used in a server's own sense, such as Tygem's KO for komi.",
        File("(;TE[Club match]KO[6.5];B[pd])"),
        REWRITE;
}

#[cfg(test)]
mod tests {
    use super::{Code, Example};

    #[test]
    fn every_example_in_the_table_of_codes_gives_its_code() {
        for code in Code::ALL {
            let Example::File(text) = code.about().example else { continue };
            let diagnostics = crate::read(text)
                .map_or_else(|error| vec![error.diagnostic().clone()], |record| record.check());
            assert!(
                diagnostics.iter().any(|diagnostic| diagnostic.code() == code.name()),
                "{}: {diagnostics:?}",
                code.name()
            );
        }
    }
}
