use std::borrow::Cow;

use super::{Code, Diagnostic, Kind, Location, Place, Policy, Severity};
use crate::sgf::NodeId;

/// The cap is for each kind, so that a flood of one cannot hide another.
const MOST_OF_A_KIND: u64 = 25;

/// The diagnostics of one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnostics {
    kept: Vec<Diagnostic>,
    /// How many there are of each kind, kept or not.
    counts: Vec<(Kind, u64)>,
    /// Notes that will only be summed up need not be worded or placed.
    only_counts_notes: bool,
    /// Where the game's text goes on at a later place of its file: the offset, and that place.
    pub resumes: Option<(usize, Location)>,
}

impl Diagnostics {
    pub fn new(only_counts_notes: bool) -> Diagnostics {
        Diagnostics { only_counts_notes, ..Diagnostics::default() }
    }

    /// Counts a diagnostic and, under the cap, words and returns it.
    pub fn report<M: Into<Cow<'static, str>>>(
        &mut self,
        kind: impl Into<Kind>,
        place: Option<Place>,
        message: impl FnOnce() -> M,
    ) -> Option<&mut Diagnostic> {
        let kind = kind.into();
        let is_wanted = kind.severity > Severity::Note || !self.only_counts_notes;
        (self.count(kind) <= MOST_OF_A_KIND && is_wanted)
            .then(|| self.keep(kind, place, message().into()))?
    }

    /// Reports a note that the user may have to act on. It is worded even where others are not.
    pub fn insist(&mut self, code: Code, place: Option<Place>, message: String) {
        if self.count(code.into()) <= MOST_OF_A_KIND
            && let Some(note) = self.keep(code.into(), place, message.into())
        {
            note.is_pressing = true;
        }
    }

    fn count(&mut self, kind: Kind) -> u64 {
        if let Some((_, count)) = self.counts.iter_mut().find(|(known, _)| *known == kind) {
            *count += 1;
            return *count;
        }
        if self.counts.is_empty() {
            // Enough for the usual notes on a server's file.
            self.counts.reserve(8);
        }
        self.counts.push((kind, 1));
        1
    }

    fn keep(
        &mut self,
        kind: Kind,
        place: Option<Place>,
        message: Cow<'static, str>,
    ) -> Option<&mut Diagnostic> {
        self.kept.push(Diagnostic::new(kind, place, message));
        self.kept.last_mut()
    }

    /// Takes over the kinds of diagnostic that this list does not have yet.
    pub fn add_other_kinds(&mut self, mut other: Diagnostics) {
        self.counts.iter().for_each(|(kind, _)| other.remove(kind.code));
        self.kept.append(&mut other.kept);
        self.counts.append(&mut other.counts);
    }

    /// Takes back each of these diagnostics.
    pub fn withdraw(&mut self, said: &Diagnostics) {
        for Diagnostic { kind, place, .. } in &said.kept {
            let is_same = |kept: &Diagnostic| kept.kind == *kind && kept.place.span == place.span;
            if let Some(index) = self.kept.iter().position(is_same) {
                self.kept.remove(index);
            }
            if let Some((_, count)) = self.counts.iter_mut().find(|(known, _)| known == kind) {
                *count = count.saturating_sub(1);
            }
        }
        self.counts.retain(|&(_, count)| count > 0);
    }

    /// Takes over what another list says about the nodes from `first` on.
    pub fn adopt_from(&mut self, first: NodeId, other: Diagnostics) {
        for Diagnostic { kind, place, message, .. } in other.kept {
            if place.node >= Some(first) {
                self.report(kind, Some(place), || message);
            }
        }
    }

    /// Withdraws what has been said under a code.
    pub fn remove(&mut self, code: Code) {
        self.kept.retain(|diagnostic| diagnostic.kind.code != code);
        self.counts.retain(|(kind, _)| kind.code != code);
    }

    pub fn list(&self) -> &[Diagnostic] {
        &self.kept
    }

    pub fn list_mut(&mut self) -> &mut [Diagnostic] {
        &mut self.kept
    }

    #[cfg(feature = "archives")]
    pub fn counts(&self) -> &[(Kind, u64)] {
        &self.counts
    }

    pub fn has(&self, code: Code) -> bool {
        self.counts.iter().any(|(kind, _)| kind.code == code)
    }

    pub fn worst(&self) -> Option<Severity> {
        self.counts.iter().map(|(kind, _)| kind.severity).max()
    }

    /// How many the cap left out.
    pub fn omitted(&self) -> u64 {
        self.counts.iter().map(|(_, count)| count.saturating_sub(MOST_OF_A_KIND)).sum()
    }

    pub fn apply(&mut self, policy: Policy<'_>) {
        let kept = self.kept.iter_mut().map(|diagnostic| &mut diagnostic.kind);
        kept.chain(self.counts.iter_mut().map(|(kind, _)| kind))
            .for_each(|kind| policy.apply(kind));
    }

    /// Puts the diagnostics in file order, gives them lines and columns, and says how many
    /// were left out. Call it once, when all are in.
    pub fn locate(&mut self, source: &[u8], origin: Location) {
        self.kept.sort_by_key(|d| d.place.span.map_or(u32::MAX, |span| span.start));
        let (mut location, mut done) = (origin, 0);
        for diagnostic in &mut self.kept {
            let Some(span) = diagnostic.place.span else { break };
            let start = span.range().start.min(source.len());
            if let Some((at, place)) = self.resumes.filter(|&(at, _)| done < at && at <= start) {
                (location, done) = (place, at);
            }
            (location, done) = (location.after(&source[done..start]), start);
            diagnostic.location = Some(location);
        }
        if let omitted @ 1.. = self.omitted() {
            self.only_counts_notes = false;
            self.report(Code::MoreDiagnostics, None, || {
                format!("{omitted} more diagnostics were left out; the first {MOST_OF_A_KIND} of each kind are kept")
            });
        }
    }
}
