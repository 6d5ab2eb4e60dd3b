//! Follows one stream down through its compression and archives, to the games in it.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Source;
use super::archive::{self, Compression, Halt, Packing, ReadSeek, Stream, Visitor};
use super::chunk::{Chunker, Item};
use super::head::Head;
use super::inputs::Inputs;
use super::members::{MemberNames, NamedMember};
use super::names::{self, FileKind};
use super::volumes::{HeldVolumes, MissingVolume};
use crate::formats::stream::{Cut, Settings, Splitter};
use crate::record::diagnostic::Code;
use crate::sgf;

/// A compressed tar counts as one level.
const DEEPEST_NESTING: u32 = 4;

/// How deep in archives a stream lies.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nesting {
    depth: u32,
    just_decompressed: bool,
}

pub(super) struct Unpacker<'a> {
    inputs: &'a Inputs,
    settings: Settings,
    /// Only this game of each file.
    game: Option<u64>,
    pub chunker: Chunker<'a>,
    named: Option<NamedMember>,
    /// What the volumes in hand lack, until a refusal has said so.
    missing: Option<MissingVolume>,
    spare: Vec<u8>,
}

impl<'a> Unpacker<'a> {
    pub fn new(
        inputs: &'a Inputs,
        settings: Settings,
        game: Option<u64>,
        chunker: Chunker<'a>,
    ) -> Unpacker<'a> {
        Unpacker { inputs, settings, game, chunker, named: None, missing: None, spare: Vec::new() }
    }

    /// Has `read` give only what lies at this path inside an archive.
    pub fn only_member(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let name = path.to_string_lossy().into_owned();
        self.named = Some(NamedMember { path: PathBuf::from(&name), is_found: false });
        read(self)?;
        if self.named.take().is_some_and(|named| named.is_found) {
            return Continue(());
        }
        let source = Source::new(name, PathBuf::new(), true);
        self.refuse(source, Code::ReadFailed, "the archive holds no such file".to_owned())
    }

    pub fn volumes(
        &mut self,
        source: Source,
        joined: &mut dyn ReadSeek,
        mut missing: Option<MissingVolume>,
        depth: u32,
    ) -> ControlFlow<()> {
        if !matches!(missing, Some(MissingVolume::First(_))) {
            let outer = std::mem::replace(&mut self.missing, missing);
            let nesting = Nesting { depth, just_decompressed: false };
            self.stream(source.clone(), Stream::Seekable(joined), nesting)?;
            missing = std::mem::replace(&mut self.missing, outer);
        }
        match missing {
            None | Some(MissingVolume::PerhapsLast(_)) => Continue(()),
            Some(missing) => self.refuse_archive(source, missing),
        }
    }

    pub fn held_volumes(&mut self, held: HeldVolumes, depth: u32) -> ControlFlow<()> {
        held.into_archives().try_for_each(|(source, joined, missing)| {
            self.volumes(source, &mut Cursor::new(joined), missing, depth)
        })
    }

    pub fn stream(
        &mut self,
        source: Source,
        mut stream: Stream<'_>,
        nesting: Nesting,
    ) -> ControlFlow<()> {
        let head = self.head(&mut stream);
        self.unpack(source, head, stream, nesting)
    }

    fn head(&mut self, stream: &mut Stream<'_>) -> Head {
        Head::read(stream, std::mem::take(&mut self.spare))
    }

    fn unpack(
        &mut self,
        mut source: Source,
        head: Head,
        mut rest: Stream<'_>,
        nesting: Nesting,
    ) -> ControlFlow<()> {
        source.damage = source.damage.or(head.damage());
        let Some(packing) = Packing::of(&head.bytes) else {
            let splitter = Splitter::new(rest.reader(), head.bytes, self.settings);
            let splitter =
                if head.has_ended { splitter.already_read(head.failure) } else { splitter };
            return self.games(source, splitter, nesting);
        };
        let depth =
            nesting.depth + u32::from(packing != Packing::Tar || !nesting.just_decompressed);
        source.file = None;
        let outcome = match packing {
            _ if depth > DEEPEST_NESTING => {
                let message = format!("archives are nested more than {DEEPEST_NESTING} deep");
                return self.refuse(source, Code::BadArchive, message);
            }
            Packing::Rar => {
                return self.refuse_archive(source, "kifu does not read RAR; unpack it first");
            }
            Packing::Tar => self.members(&source, depth, |members| {
                archive::read_tar(&mut head.before(rest.reader()), members)
            }),
            Packing::Indexed(format) => from_start(head, rest, nesting, |file| {
                self.members(&source, depth, |members| format.read(file, members))
            }),
            Packing::Compressed(compression) => from_start(head, rest, nesting, |file| {
                self.decompress(&source, compression, file, depth)
            }),
        };
        match outcome {
            Ok(()) => Continue(()),
            Err(Halt::Stopped) => Break(()),
            Err(Halt::Failed(error)) => self.refuse_archive(source, error),
        }
    }

    /// Gives no game before the stream's checksum is known, which stands at its end.
    fn decompress(
        &mut self,
        packed: &Source,
        compression: Compression,
        file: &mut dyn ReadSeek,
        depth: u32,
    ) -> Result<(), Halt> {
        let mut source = Source { relative: names::unpacked(&packed.relative), ..packed.clone() };
        let nesting = Nesting { depth, just_decompressed: true };
        let mut decoder = compression.decoder(&mut *file);
        let head = self.head(&mut Stream::Checked(&mut decoder));
        if head.has_ended {
            return Halt::of(self.unpack(source, head, Stream::Pipe(&mut decoder), nesting));
        }
        drop(head);
        source.damage = source.damage.or(archive::damage_in(decoder));
        file.rewind()?;
        Halt::of(self.stream(source, Stream::Pipe(&mut compression.decoder(file)), nesting))
    }

    /// Takes the members that `read` gives, and then the archives whose volumes were among them.
    fn members(
        &mut self,
        archive: &Source,
        depth: u32,
        read: impl FnOnce(&mut dyn Visitor) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let names = MemberNames::new(archive, self.settings.encoding);
        let mut members = Members { unpacker: self, names, depth, volumes: HeldVolumes::new() };
        let (outcome, volumes) = (read(&mut members), members.volumes);
        if !matches!(outcome, Err(Halt::Stopped)) {
            Halt::of(self.held_volumes(volumes, depth))?;
        }
        outcome
    }

    fn games(
        &mut self,
        source: Source,
        mut splitter: Splitter<&mut dyn Read>,
        nesting: Nesting,
    ) -> ControlFlow<()> {
        // What was taken for an archive on the way to a member is none.
        if self.named.as_ref().is_some_and(|named| !named.is_found) {
            return Continue(());
        }
        let source = Arc::new(source);
        while let Some(cut) = splitter.next() {
            let number = match cut {
                Cut::Piece(piece, _) => Some(piece.number),
                Cut::Refused { number, .. } => number,
            };
            if number.zip(self.game).is_some_and(|(number, wanted)| number != wanted) {
                continue;
            }
            match cut {
                Cut::Piece(piece, bytes) => {
                    self.chunker.offer(&source, bytes, |range| Item::Piece(piece, range))?
                }
                Cut::Refused { code, message, number } => {
                    let is_packed = code == Code::ReadFailed && nesting.depth > 0;
                    let code = if is_packed { Code::BadArchive } else { code };
                    self.offer_refusal(&source, code, message, number)?;
                }
            }
            if self.game.is_some() {
                break;
            }
        }
        self.spare = splitter.into_buffer();
        Continue(())
    }

    fn refuse_archive(&mut self, source: Source, why: impl Display) -> ControlFlow<()> {
        self.refuse(source, Code::BadArchive, format!("the archive cannot be read: {why}"))
    }

    pub fn refuse(&mut self, source: Source, code: Code, message: String) -> ControlFlow<()> {
        self.offer_refusal(&Arc::new(source), code, message, None)
    }

    fn offer_refusal(
        &mut self,
        source: &Arc<Source>,
        code: Code,
        mut message: String,
        number: Option<u64>,
    ) -> ControlFlow<()> {
        if let Some(missing) = self.missing.take_if(|_| code == Code::BadArchive) {
            message = format!("{message}; {missing}");
        }
        self.chunker.offer(source, &[], |_| Item::Refused { code, message, number })
    }
}

/// Has `read` take a stream as a file, which is a copy unless the stream is one.
fn from_start(
    head: Head,
    mut rest: Stream<'_>,
    nesting: Nesting,
    read: impl FnOnce(&mut dyn ReadSeek) -> Result<(), Halt>,
) -> Result<(), Halt> {
    if let Stream::Seekable(file) = &mut rest
        && file.rewind().is_ok()
    {
        return read(*file);
    }
    let (mut copy, failure) = archive::spool(head.before(rest.reader()), nesting.depth > 0)?;
    read(&mut copy).and(failure.map_or(Ok(()), |error| Err(error.into())))
}

/// Takes the members of one archive.
struct Members<'a, 'run> {
    unpacker: &'a mut Unpacker<'run>,
    names: MemberNames<'a>,
    depth: u32,
    volumes: HeldVolumes,
}

impl Members<'_, '_> {
    /// `None` if the user has named another part of the archive.
    fn source(&self, raw_name: &[u8]) -> Option<Source> {
        let named = self.unpacker.named.as_ref();
        Some(self.names.source(raw_name)).filter(|member| named.is_none_or(|it| it.is_near(member)))
    }

    fn take(&mut self, member: Source, mut content: Stream<'_>) -> ControlFlow<()> {
        if let Some(volume) = self.volumes.takes(&member.name) {
            let (input, max_bytes) = (content.reader(), self.unpacker.settings.max_bytes);
            let held = self.volumes.read(volume, member.clone(), input, max_bytes);
            return held.map_or_else(|why| self.refuse(member, why), Continue);
        }
        let head = self.unpacker.head(&mut content);
        let is_unknown = !member.is_named && names::kind(&member.name) == FileKind::NoExtension;
        if is_unknown && head.failure.is_none() && !sgf::begins(&head.bytes) {
            self.unpacker.chunker.count_skipped(FileKind::Other);
            return Continue(());
        }
        let nesting = Nesting { depth: self.depth, just_decompressed: false };
        self.unpacker.unpack(member, head, content, nesting)
    }

    fn refuse(&mut self, member: Source, why: impl Display) -> ControlFlow<()> {
        self.unpacker.refuse(member, Code::BadArchive, format!("the member cannot be read: {why}"))
    }
}

impl Visitor for Members<'_, '_> {
    fn may_want(&self, raw_name: &[u8]) -> bool {
        let named = self.unpacker.named.as_ref();
        self.source(raw_name).is_some_and(|member| {
            named.is_some() || self.unpacker.inputs.may_want(names::kind(&member.name))
        })
    }

    fn admit(&mut self, raw_name: &[u8]) -> Option<Source> {
        let mut member = self.source(raw_name)?;
        if let Some(named) = &mut self.unpacker.named {
            named.compare(&mut member);
        }
        let kind = names::kind(&member.name);
        if !member.is_named && !self.unpacker.inputs.may_want(kind) {
            self.unpacker.chunker.count_skipped(kind);
            return None;
        }
        Some(member)
    }

    fn pass_over(&mut self, raw_name: &[u8]) {
        if self.source(raw_name).is_some() {
            self.unpacker.chunker.count_skipped(FileKind::Other);
        }
    }

    fn read(&mut self, member: Source, content: io::Result<Stream<'_>>) -> Result<(), Halt> {
        Halt::of(match content {
            Ok(content) => self.take(member, content),
            Err(error) => self.refuse(member, error),
        })
    }
}
