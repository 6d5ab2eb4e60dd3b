//! The members of a 7z archive. They are packed together in blocks, and damage costs at most the
//! rest of one block.

use std::io::{self, BufReader, Read, Seek};

use sevenz_rust2::{Archive, ArchiveEntry, BlockDecoder, Error, Password};

use super::failure::{self, MemberContent};
use super::{
    BUFFER_BYTES, HELD_BYTES, Halt, LARGEST_WINDOW_BYTES, ReadSeek, Stream, Visitor, is_link,
};

const MEMORY_LIMIT_KIB: usize = LARGEST_WINDOW_BYTES as usize >> 10;

pub(super) fn read(input: &mut dyn ReadSeek, visitor: &mut dyn Visitor) -> Result<(), Halt> {
    if is_cut_short(input)? {
        return Err(failure::index_lost().into());
    }
    let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
    let archive = Archive::read_with_memory_limit(&mut input, &Password::empty(), MEMORY_LIMIT_KIB);
    let archive = archive.map_err(translated)?;
    let mut blocks = Blocks { archive: &archive, input };
    for block in 0..archive.blocks.len() {
        blocks.visit(block, visitor)?;
    }
    let in_blocks = &archive.stream_map.file_block_index;
    for (file, _) in archive.files.iter().zip(in_blocks).filter(|(_, block)| block.is_none()) {
        visit(file, Ok(Stream::Pipe(&mut io::empty())), None, visitor)?;
    }
    Ok(())
}

/// The first 32 bytes say where the index lies, as an offset from their end and a length.
fn is_cut_short(input: &mut dyn ReadSeek) -> io::Result<bool> {
    let (length, mut start) = (input.seek(io::SeekFrom::End(0))?, [0; 32]);
    input.rewind()?;
    input.read_exact(&mut start).map_err(failure::classified)?;
    input.rewind()?;
    let number = |at: usize| start[at..].first_chunk().copied().map_or(0, u64::from_le_bytes);
    Ok(number(12).saturating_add(number(20)) > length.saturating_sub(32))
}

struct Blocks<'a, R> {
    archive: &'a Archive,
    input: R,
}

impl<R: Read + Seek> Blocks<'_, R> {
    fn visit(&mut self, block: usize, visitor: &mut dyn Visitor) -> Result<(), Halt> {
        let (archive, password) = (self.archive, Password::empty());
        let count = BlockDecoder::new(1, block, archive, &password, &mut self.input).entry_count();
        let first = archive.stream_map.block_first_file_index[block];
        let is_long = |file: &ArchiveEntry| {
            file.size >= HELD_BYTES as u64 && visitor.may_want(file.name().as_bytes())
        };
        let mut damaged = None;
        if archive.files[first..first + count].iter().any(is_long) {
            // Whatever ends this pass will end the next as well, and is reported then.
            let _ = self.decode(block, &mut |index, content| {
                damaged = failure::damage_in(content).map(|why| (index, why));
                Ok(())
            });
        }
        let mut next = first;
        let outcome = self.decode(block, &mut |index, content| {
            next = index + 1;
            let content = Ok(Stream::Checked(content));
            let damage = damaged.take_if(|(at, _)| *at == index).map(|(_, why)| why);
            visit(&archive.files[index], content, damage, visitor)
        });
        match outcome {
            Err(Halt::Failed(error)) if next < first + count => archive.files[next..first + count]
                .iter()
                .try_for_each(|file| visit(file, Err(failure::copy_of(&error)), None, visitor)),
            // The member that failed has said so, unless it was of no interest.
            Err(Halt::Failed(_)) => Ok(()),
            outcome => outcome,
        }
    }

    /// Gives `each` the index and the content of every member of a block.
    fn decode(&mut self, block: usize, each: &mut Each<'_>) -> Result<(), Halt> {
        let (archive, password) = (self.archive, Password::empty());
        let mut index = archive.stream_map.block_first_file_index[block];
        let mut outcome = Ok(());
        // More threads add no speed here, and much memory.
        let decoder = BlockDecoder::new_with_memory_limit(
            1,
            MEMORY_LIMIT_KIB,
            block,
            archive,
            &password,
            &mut self.input,
        );
        let decoded = decoder.for_each_entries(&mut |_, input| {
            let mut content = MemberContent::new(input);
            outcome = each(index, &mut content);
            index += 1;
            // A decoder that has failed must not be asked for the next member.
            if let (Ok(()), Some(error)) = (&outcome, content.failure) {
                outcome = Err(error.into());
            }
            Ok(outcome.is_ok())
        });
        outcome.and(decoded.map(drop).map_err(|error| translated(error).into()))
    }
}

type Each<'a> = dyn FnMut(usize, &mut dyn Read) -> Result<(), Halt> + 'a;

fn visit(
    file: &ArchiveEntry,
    content: io::Result<Stream<'_>>,
    damage: Option<String>,
    visitor: &mut dyn Visitor,
) -> Result<(), Halt> {
    let name = file.name().as_bytes();
    if file.is_directory() {
        return Ok(());
    } else if is_link(file.windows_attributes()) {
        visitor.pass_over(name);
    } else if let Some(mut member) = visitor.admit(name) {
        member.damage = member.damage.or(damage);
        visitor.read(member, content)?;
    }
    Ok(())
}

fn translated(error: Error) -> io::Error {
    match error {
        Error::PasswordRequired | Error::MaybeBadPassword(_) => failure::encrypted(),
        Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
            failure::encrypted()
        }
        Error::UnsupportedCompressionMethod(method) => failure::unknown_method(method),
        Error::MaxMemLimited { .. } => failure::window_too_large(),
        Error::Io(error, _) => failure::damaged(error),
        Error::Other(why) => failure::damaged(why),
        error => failure::damaged(error),
    }
}
