//! Which encoding a text is in. A record often has only two names to go by, too little for a
//! general detector, so each candidate is scored by how likely its characters are in a Go record.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252,
};

const SAMPLE_BYTES: usize = 2048;

/// Scores are logarithms of likelihoods, in tenths. These are for one character.
const KANA: i32 = -55;
const HANGUL: i32 = -80;
const COMMON: i32 = -85;
const UNCOMMON: i32 = -120;
const RARE: i32 = -145;
const INVALID: i32 = -250;
const GO_WORD_BONUS: i32 = 35;

/// Frequent in ranks, results, events and players' names.
const GO_CHARACTERS: &str = "段级級黑黒白胜勝负負中盘盤目半子棋围圍囲碁赛賽戦戰届屆第轮輪局年月日手方先贴杯名人本因坊\
    王李张張刘劉陈陳杨楊黄黃周吴吳林金朴崔赵趙山田井藤川村木小大一二三四五六七八九初\
    단급흑백승집반불계수국대기전바둑배회시간이김박최정조강신한민현진영호준석세돌선";

pub(super) fn encoding(
    bytes: &[u8],
    is_utf8: bool,
    declared: Option<&'static Encoding>,
) -> &'static Encoding {
    let declared = declared.filter(|&e| e != UTF_8 && e.is_ascii_compatible());
    // A few Chinese or Korean characters can pass for two-byte UTF-8, but not for three-byte.
    let may_mislead =
        || declared.is_some_and(|e| !e.is_single_byte()) && bytes.iter().all(|&b| b < 0xE0);
    if if is_utf8 { !may_mislead() } else { is_mostly_utf8(bytes) } {
        return UTF_8;
    }
    let sample = sample(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, true);
    let vote = detector.guess(None, Utf8Detection::Deny);
    let is_cyrillic = vote == WINDOWS_1251;
    let named = declared.filter(|&named| named != WINDOWS_1252 || !is_cyrillic);
    let single_byte = named.into_iter().chain([vote]).find(|e| e.is_single_byte());
    let candidates = [single_byte.unwrap_or(WINDOWS_1252), EUC_JP, BIG5, SHIFT_JIS, EUC_KR, GBK];
    let score = |&candidate: &&'static Encoding| {
        let trust = match declared {
            Some(declared) if declared != candidate => 0,
            // Editors write the standard's default over any text.
            Some(declared) if declared == WINDOWS_1252 => 30,
            Some(_) => 150 + 5 * sample.len() as i32,
            None => 0,
        };
        let rarity = if candidate == EUC_JP { 40 } else { 0 };
        likelihood(&sample, candidate) + trust + 30 * i32::from(candidate == vote) - rarity
    };
    candidates.into_iter().chain(named).max_by_key(score).unwrap_or(GBK)
}

/// Some tools put `?` in place of bytes that they take for unprintable; those count as sound.
fn is_mostly_utf8(mut bytes: &[u8]) -> bool {
    let follows = |byte: u8| byte & 0xC0 == 0x80;
    let mended = |byte: u8| follows(byte) || byte == b'?';
    let (mut sound, mut unsound) = (0usize, 0usize);
    while sound + unsound < SAMPLE_BYTES / 16 {
        if bytes.first().is_some_and(u8::is_ascii) {
            bytes = &bytes[Encoding::ascii_valid_up_to(bytes)..];
        }
        let (length, weight) = match *bytes {
            [0xF0..=0xF4, b, c, d, ..] if follows(b) && mended(c) && mended(d) => (4, 3),
            [0xE0..=0xEF, b, c, ..] if mended(b) && mended(c) => (3, 3),
            [0xC2..=0xDF, b, ..] if mended(b) => (2, 1),
            [_, ..] => (1, 0),
            [] => break,
        };
        sound += weight;
        unsound += usize::from(weight == 0);
        bytes = &bytes[length..];
    }
    sound > 2 * unsound
}

/// The words that hold a byte outside ASCII, each with the byte that ends it.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    let words = bytes.split_inclusive(|&byte| matches!(byte, b'[' | b']' | b' ' | b'\n'));
    for word in words.filter(|word| !word.is_ascii()) {
        sample.extend(word.iter().take(SAMPLE_BYTES));
        if sample.len() >= SAMPLE_BYTES {
            break;
        }
    }
    sample
}

fn likelihood(sample: &[u8], encoding: &'static Encoding) -> i32 {
    if encoding.is_single_byte() {
        let is_letter = |at: usize| sample.get(at).is_some_and(u8::is_ascii_alphabetic);
        let high = (0..sample.len()).filter(|&at| !sample[at].is_ascii());
        let is_symbol = |at: usize| encoding == WINDOWS_1252 && sample[at] < 0xC0;
        let is_in_word = |at: usize| is_letter(at + 1) || is_letter(at.wrapping_sub(1));
        return high
            .map(|at| {
                if is_symbol(at) {
                    -75
                } else if is_in_word(at) {
                    -35
                } else {
                    -52
                }
            })
            .sum();
    }
    let (mut total, mut rest) = (0, sample);
    while let [lead, after @ ..] = rest {
        rest = after;
        if lead.is_ascii() {
            continue;
        }
        if encoding == SHIFT_JIS && (0xA1..=0xDF).contains(lead) {
            // Half-width katakana.
            total -= 75;
            continue;
        }
        let trail = rest.split_off_first().map_or(0, |&byte| byte);
        // A single-byte reading would have to account for this byte too.
        total += frequency(encoding, *lead, trail) + if trail.is_ascii() { 30 } else { 0 };
    }
    let text = encoding.decode_without_bom_handling(sample).0;
    let bonus = |c| match c {
        char::REPLACEMENT_CHARACTER => INVALID,
        _ if GO_CHARACTERS.contains(c) => GO_WORD_BONUS,
        _ => 0,
    };
    total + text.chars().filter(|c| !c.is_ascii()).map(bonus).sum::<i32>()
}

/// Each national standard keeps its everyday characters in a block of their own.
fn frequency(encoding: &'static Encoding, lead: u8, trail: u8) -> i32 {
    match (lead, trail) {
        (0x82 | 0x83, _) if encoding == SHIFT_JIS => KANA,
        (0x81 | 0x88..=0x98, _) if encoding == SHIFT_JIS => COMMON,
        (0x99..=0x9F | 0xE0..=0xEA, _) if encoding == SHIFT_JIS => UNCOMMON,
        (0xA1..=0xC6, _) if encoding == BIG5 => COMMON - 3,
        (0xC9..=0xF9, _) if encoding == BIG5 => UNCOMMON - 10,
        _ if encoding == SHIFT_JIS || encoding == BIG5 => RARE,
        (..0xA1, _) | (_, ..0xA1) => RARE,
        (0xA1 | 0xA3, _) => COMMON,
        (0xB0..=0xC8, _) if encoding == EUC_KR => HANGUL,
        (0xA4 | 0xA5, _) if encoding == EUC_JP => KANA,
        (0xB0..=0xCF, _) if encoding == EUC_JP => COMMON,
        (0xB0..=0xD7, _) if encoding == GBK || encoding == GB18030 => COMMON + 2,
        _ => UNCOMMON,
    }
}
