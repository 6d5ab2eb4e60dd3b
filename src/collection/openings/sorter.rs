//! More byte strings than should be held in memory, in a temporary file where there are files.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;

/// So much is sorted in memory at a time, and so much is held before a file is made.
const RUN_BYTES: usize = if cfg!(test) { 1 << 10 } else { 2 << 20 };
/// What is read of a run at a time.
const READ_BYTES: u64 = 8 << 10;

#[cfg(all(feature = "archives", not(target_family = "wasm")))]
type Storage = tempfile::SpooledTempFile;
#[cfg(not(all(feature = "archives", not(target_family = "wasm"))))]
type Storage = io::Cursor<Vec<u8>>;

/// Strings in the order in which they came, each after its length.
#[derive(Debug)]
pub(super) struct Spool {
    storage: io::BufWriter<Storage>,
    length: u64,
}

impl Spool {
    pub fn new() -> Spool {
        #[cfg(all(feature = "archives", not(target_family = "wasm")))]
        let storage = Storage::new(RUN_BYTES);
        #[cfg(not(all(feature = "archives", not(target_family = "wasm"))))]
        let storage = Storage::default();
        Spool { storage: io::BufWriter::with_capacity(64 << 10, storage), length: 0 }
    }

    pub fn push(&mut self, string: &[u8]) -> io::Result<()> {
        self.length += 4 + string.len() as u64;
        self.storage.write_all(&(string.len() as u32).to_le_bytes())?;
        self.storage.write_all(string)
    }

    pub fn for_each(mut self, mut visit: impl FnMut(&[u8])) -> io::Result<()> {
        self.storage.flush()?;
        let (mut all, mut string) = (Run::of(0..self.length), Vec::new());
        while all.next(self.storage.get_mut(), &mut string)? {
            visit(&string);
        }
        Ok(())
    }
}

/// A stretch of a spool that is being read.
struct Run {
    unread: Range<u64>,
    buffer: Vec<u8>,
    /// How much of the buffer has been given out.
    used: usize,
}

impl Run {
    fn of(unread: Range<u64>) -> Run {
        Run { unread, buffer: Vec::new(), used: 0 }
    }

    /// Puts the next string in `string`, and returns whether there was one.
    fn next(&mut self, storage: &mut Storage, string: &mut Vec<u8>) -> io::Result<bool> {
        loop {
            if let Some((length, rest)) = self.buffer[self.used..].split_first_chunk()
                && let Some(bytes) = rest.get(..u32::from_le_bytes(*length) as usize)
            {
                bytes.clone_into(string);
                self.used += 4 + bytes.len();
                return Ok(true);
            } else if self.unread.is_empty() {
                return Ok(false);
            }
            self.buffer.drain(..std::mem::take(&mut self.used));
            let (held, more) =
                (self.buffer.len(), READ_BYTES.min(self.unread.end - self.unread.start));
            self.buffer.resize(held + more as usize, 0);
            storage.seek(SeekFrom::Start(self.unread.start))?;
            storage.read_exact(&mut self.buffer[held..])?;
            self.unread.start += more;
        }
    }
}

/// Gives strings back in sorted order.
#[derive(Debug)]
pub(super) struct Sorter {
    spool: Spool,
    /// The stretches of the spool, each of them sorted.
    runs: Vec<Range<u64>>,
    /// The next run, and the place of each string in it.
    bytes: Vec<u8>,
    places: Vec<Range<usize>>,
}

impl Sorter {
    pub fn new() -> Sorter {
        Sorter { spool: Spool::new(), runs: Vec::new(), bytes: Vec::new(), places: Vec::new() }
    }

    /// Adds one string, which is these parts one after another.
    pub fn push(&mut self, parts: [&[u8]; 2]) -> io::Result<()> {
        let start = self.bytes.len();
        parts.into_iter().for_each(|part| self.bytes.extend_from_slice(part));
        self.places.push(start..self.bytes.len());
        if self.bytes.len() >= RUN_BYTES { self.end_run() } else { Ok(()) }
    }

    fn end_run(&mut self) -> io::Result<()> {
        let Sorter { spool, runs, bytes, places } = self;
        places.sort_unstable_by_key(|place| &bytes[place.clone()]);
        let start = spool.length;
        places.drain(..).try_for_each(|place| spool.push(&bytes[place]))?;
        runs.push(start..spool.length);
        bytes.clear();
        Ok(())
    }

    pub fn for_each(mut self, mut visit: impl FnMut(&[u8])) -> io::Result<()> {
        self.end_run()?;
        self.spool.storage.flush()?;
        let storage = self.spool.storage.get_mut();
        let mut runs: Vec<_> = self.runs.into_iter().map(Run::of).collect();
        let mut firsts = BinaryHeap::new();
        for (index, run) in runs.iter_mut().enumerate() {
            let mut string = Vec::new();
            if run.next(storage, &mut string)? {
                firsts.push(Reverse((string, index)));
            }
        }
        while let Some(mut least) = firsts.peek_mut() {
            let Reverse((string, index)) = &mut *least;
            visit(string);
            if !runs[*index].next(storage, string)? {
                PeekMut::pop(least);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_of_many_runs_come_back_sorted() {
        let string = |n: usize| (n * 7919 % 1009).to_string().repeat(n * n % 3001).into_bytes();
        let (mut strings, mut sorter) = ((0..300).map(string).collect::<Vec<_>>(), Sorter::new());
        strings.iter().for_each(|string| sorter.push([string, b""]).unwrap());
        assert!(sorter.runs.len() > 10);
        let mut sorted = Vec::new();
        sorter.for_each(|string| sorted.push(string.to_vec())).unwrap();
        strings.sort();
        assert_eq!(sorted, strings);
    }
}
