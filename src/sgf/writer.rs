use super::text;

/// Moves a line; more would be hard to read, and fewer would waste space.
const NODES_A_LINE: usize = 12;

/// Writes well-formed SGF. The caller opens and closes the variations.
pub(crate) struct Writer<'a> {
    out: &'a mut Vec<u8>,
    nodes_on_line: usize,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Writer<'a> {
        Writer { out, nodes_on_line: 0 }
    }

    pub fn open(&mut self) {
        if self.nodes_on_line > 0 {
            self.new_line();
        }
        self.out.push(b'(');
    }

    pub fn close(&mut self) {
        self.out.push(b')');
    }

    pub fn new_line(&mut self) {
        self.out.push(b'\n');
        self.nodes_on_line = 0;
    }

    pub fn node(&mut self) {
        if self.nodes_on_line == NODES_A_LINE {
            self.new_line();
        }
        self.nodes_on_line += 1;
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
