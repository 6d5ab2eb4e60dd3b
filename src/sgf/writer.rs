use super::text;

/// Moves a line; more would be hard to read, and fewer would waste space.
const NODES_A_LINE: usize = 12;

/// Writes well-formed SGF. The caller opens and closes the variations.
pub(crate) struct Writer<'a> {
    out: &'a mut Vec<u8>,
    /// How many more nodes fit on this line. The root has the first line to itself.
    room: usize,
    has_nodes: bool,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Writer<'a> {
        Writer { out, room: 1, has_nodes: false }
    }

    pub fn open(&mut self) {
        if self.has_nodes {
            self.new_line();
        }
        self.out.push(b'(');
    }

    pub fn close(&mut self) {
        self.out.push(b')');
    }

    pub fn new_line(&mut self) {
        self.out.push(b'\n');
        (self.room, self.has_nodes) = (NODES_A_LINE, false);
    }

    pub fn node(&mut self) {
        if self.room == 0 {
            self.new_line();
        }
        (self.room, self.has_nodes) = (self.room - 1, true);
        self.out.push(b';');
    }

    /// Writes nothing if there are no values.
    pub fn property<T: AsRef<str>>(&mut self, name: &str, values: impl IntoIterator<Item = T>) {
        for (index, value) in values.into_iter().enumerate() {
            if index == 0 {
                self.name(name);
            }
            self.out.push(b'[');
            text::escape(value.as_ref(), self.out);
            self.out.push(b']');
        }
    }

    pub fn name(&mut self, name: &str) {
        self.out.extend_from_slice(name.as_bytes());
    }

    /// Writes a value that may be composed, so that an escaped colon stays escaped.
    pub fn raw_value(&mut self, raw: &[u8]) {
        for (index, part) in text::parts(raw).enumerate() {
            self.out.push(if index == 0 { b'[' } else { b':' });
            for (index, piece) in text::unescape(part).split(':').enumerate() {
                if index > 0 {
                    self.out.extend_from_slice(b"\\:");
                }
                text::escape(piece, self.out);
            }
        }
        self.out.push(b']');
    }
}
