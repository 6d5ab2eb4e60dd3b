use memchr::{memchr_iter, memrchr2};

/// A place in a file. Both count from 1, the column in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub line: u64,
    pub column: u64,
}

impl Location {
    pub const START: Location = Location { line: 1, column: 1 };

    /// The place after `text`, in which a line may end in LF, CR LF or CR.
    pub fn after(self, text: &[u8]) -> Location {
        let characters = |text: &[u8]| {
            // Counted in bytes, a chunk at a time, this compiles to vector code.
            let starts =
                |chunk: &[u8]| chunk.iter().map(|&b| u8::from(b & 0xC0 != 0x80)).sum::<u8>();
            text.chunks(192).map(|chunk| u64::from(starts(chunk))).sum::<u64>()
        };
        let Some(last_end) = memrchr2(b'\n', b'\r', text) else {
            return Location { column: self.column + characters(text), ..self };
        };
        let lone_returns = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
        let ends = memchr_iter(b'\n', text).count() + lone_returns.count();
        Location { line: self.line + ends as u64, column: 1 + characters(&text[last_end + 1..]) }
    }
}
