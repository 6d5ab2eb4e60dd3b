use super::Color;

/// Enough that an ordinary game seldom finds a bucket taken.
const FIRST_BUCKET_BITS: u32 = 12;

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u64,
    /// How many entries there were once the previous one in this bucket had been added.
    previous: u32,
    move_number: u32,
    to_play: Color,
}

/// The first move after which a position stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Seen {
    pub move_number: u32,
    pub same_player: bool,
}

/// The positions along a line of play: a hash table that can be cut back like a stack.
#[derive(Debug, Default)]
pub(super) struct History {
    entries: Vec<Entry>,
    /// For each bucket, how many entries there were once its newest had been added.
    buckets: Vec<u32>,
    bits: u32,
}

impl History {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.resize(FIRST_BUCKET_BITS);
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Adds a position, and tells when it stood before: with the same player to move if it did.
    #[inline(always)]
    pub fn visit(&mut self, hash: u64, to_play: Color, move_number: u32) -> Option<Seen> {
        let bucket = self.bucket(hash);
        let previous = self.buckets[bucket];
        let (mut seen, mut link) = (None, previous);
        while let Some(entry) = link.checked_sub(1).map(|index| self.entries[index as usize]) {
            if entry.hash == hash {
                let same_player = entry.to_play == to_play;
                seen = Some(Seen { move_number: entry.move_number, same_player });
                // Not adding it again keeps buckets short in a game that cycles for ever.
                if same_player {
                    return seen;
                }
            }
            link = entry.previous;
        }
        self.entries.push(Entry { hash, previous, move_number, to_play });
        self.buckets[bucket] = self.entries.len() as u32;
        if self.entries.len() > self.buckets.len() {
            self.resize(self.bits + 2);
        }
        seen
    }

    pub fn truncate(&mut self, len: usize) {
        for index in (len..self.entries.len()).rev() {
            let entry = self.entries[index];
            let bucket = self.bucket(entry.hash);
            self.buckets[bucket] = entry.previous;
        }
        self.entries.truncate(len);
    }

    /// Zobrist hashes are linear in the stones, so a product picks the bucket.
    fn bucket(&self, hash: u64) -> usize {
        (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - self.bits)) as usize
    }

    #[cold]
    fn resize(&mut self, bits: u32) {
        self.bits = bits;
        self.buckets.clear();
        self.buckets.resize(1 << bits, 0);
        for index in 0..self.entries.len() {
            let bucket = self.bucket(self.entries[index].hash);
            self.entries[index].previous = self.buckets[bucket];
            self.buckets[bucket] = index as u32 + 1;
        }
    }
}
