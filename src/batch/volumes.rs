//! An archive that comes in several files: `games.7z.001` and on, or `games.z01` up to `games.zip`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::names::{self, Numbering};
use super::{Source, archive};

/// The volume that a set is without, or may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum MissingVolume {
    /// Nothing can be read.
    First(String),
    /// The volumes before it can be joined.
    Later(String),
    /// The last volume is as long as the first, so if the archive fails, this is a likely cause.
    PerhapsLast(String),
}

impl std::fmt::Display for MissingVolume {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            MissingVolume::First(name) => write!(f, "its first volume, {name}, is missing"),
            MissingVolume::Later(name) => write!(f, "the volume {name} is missing"),
            MissingVolume::PerhapsLast(name) => write!(f, "the volume {name} seems to be missing"),
        }
    }
}

/// One volume, as its name tells.
#[derive(Clone, Debug)]
pub(super) struct Volume {
    /// The name that all the volumes of the archive have in common: `games.7z`, `games.zip`.
    pub archive: PathBuf,
    numbering: Numbering,
    number: u32,
}

impl Volume {
    pub fn of(path: &Path) -> Option<Volume> {
        let (numbering, number) = names::volume(&path.file_name()?.to_string_lossy())?;
        let archive = path.with_extension(match numbering {
            Numbering::Appended => "",
            Numbering::BeforeZip if path.extension()?.as_encoded_bytes()[0] == b'Z' => "ZIP",
            Numbering::BeforeZip => "zip",
        });
        Some(Volume { archive, numbering, number })
    }

    /// Also knows the `.zip` that ends a set, which only its neighbours give away.
    pub fn on_disk(path: &Path) -> Option<Volume> {
        match path.extension()?.as_encoded_bytes() {
            b"zip" => Some(path.with_extension("z01")).filter(|first| first.is_file()),
            b"ZIP" => Some(path.with_extension("Z01")).filter(|first| first.is_file()),
            _ => return Volume::of(path),
        }
        .and_then(|first| Volume::of(&first))
    }

    pub fn sibling(&self, number: u32) -> PathBuf {
        let is_upper = self.archive.extension().is_some_and(|extension| extension == "ZIP");
        match self.numbering {
            Numbering::Appended => self.archive.with_added_extension(format!("{number:03}")),
            Numbering::BeforeZip if is_upper => {
                self.archive.with_extension(format!("Z{number:02}"))
            }
            Numbering::BeforeZip => self.archive.with_extension(format!("z{number:02}")),
        }
    }

    pub fn key(&self) -> (PathBuf, Numbering) {
        (self.archive.clone(), self.numbering)
    }

    /// How many of the volumes with these numbers and lengths can be joined, and which is missing.
    /// `split` counts from 0, other programs from 1.
    fn survey(&self, lengths: &[(u32, u64)]) -> (usize, Option<MissingVolume>) {
        let name = |number| file_name(&self.sibling(number)).to_string_lossy().into_owned();
        let Some(&(first @ (0 | 1), first_length)) = lengths.first() else {
            return (0, Some(MissingVolume::First(name(1))));
        };
        let count = lengths.iter().zip(first..).take_while(|(part, at)| part.0 == *at).count();
        let (last, last_length) = lengths[count - 1];
        let missing = match count < lengths.len() {
            true => Some(MissingVolume::Later(name(last + 1))),
            false => {
                (last_length == first_length).then(|| MissingVolume::PerhapsLast(name(last + 1)))
            }
        };
        (count, missing)
    }
}

fn file_name(path: &Path) -> OsString {
    path.file_name().unwrap_or_default().to_owned()
}

/// The volumes of one archive that lie in a folder.
#[derive(Clone, Debug)]
pub(super) struct VolumeSet {
    /// The file that stands for the set in output.
    pub name: PathBuf,
    /// The volumes to be joined, with their lengths.
    pub parts: Vec<(PathBuf, u64)>,
    /// Those past a gap.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the command keeps its output off them")
    )]
    pub strays: Vec<PathBuf>,
    pub missing: Option<MissingVolume>,
}

impl VolumeSet {
    pub fn around(volume: &Volume) -> VolumeSet {
        let folder = volume.archive.parent().filter(|folder| !folder.as_os_str().is_empty());
        let neighbours =
            folder.unwrap_or(Path::new(".")).read_dir().into_iter().flatten().flatten();
        let mut numbers: Vec<u32> = neighbours
            .filter_map(|entry| Volume::of(&volume.archive.with_file_name(entry.file_name())))
            .filter(|other| other.key() == volume.key())
            .map(|other| other.number)
            .chain([volume.number])
            .collect();
        numbers.sort_unstable();
        numbers.dedup();
        let length = |path: &Path| path.metadata().ok().map(|file| file.len());
        let lengths: Vec<_> = numbers
            .iter()
            .map(|&number| (number, length(&volume.sibling(number)).unwrap_or(0)))
            .collect();
        let (count, mut missing) = volume.survey(&lengths);
        let mut parts: Vec<_> =
            lengths.iter().map(|&(number, length)| (volume.sibling(number), length)).collect();
        let mut name = parts[0].0.clone();
        let mut strays: Vec<_> = parts.drain(count..).map(|(path, _)| path).collect();
        if volume.numbering == Numbering::BeforeZip {
            let last = volume.archive.clone();
            match (length(&last), strays.is_empty()) {
                (Some(length), true) => parts.push((last.clone(), length)),
                (Some(_), false) => strays.push(last.clone()),
                (None, true) => {
                    missing = Some(MissingVolume::Later(file_name(&last).to_string_lossy().into()))
                }
                (None, false) => {}
            }
            name = if last.is_file() { last } else { name };
        }
        VolumeSet { name, parts, strays, missing }
    }

    pub fn open(&self) -> Joined<'_> {
        Joined { parts: &self.parts, position: 0, current: None }
    }
}

/// The volumes as one file. Only one is open at a time.
pub(super) struct Joined<'a> {
    parts: &'a [(PathBuf, u64)],
    position: u64,
    /// The rest of the volume that holds `position`.
    current: Option<io::Take<File>>,
}

impl Joined<'_> {
    fn open_at_position(&self) -> io::Result<Option<io::Take<File>>> {
        let mut offset = self.position;
        for (path, length) in self.parts {
            if offset < *length {
                let mut file = File::open(path).map_err(|error| {
                    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
                })?;
                file.seek(SeekFrom::Start(offset))?;
                return Ok(Some(file.take(length - offset)));
            }
            offset -= length;
        }
        Ok(None)
    }
}

impl Read for Joined<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.as_ref().is_none_or(|rest| rest.limit() == 0) {
            self.current = self.open_at_position()?;
        }
        let read = self.current.as_mut().map_or(Ok(0), |rest| rest.read(buffer))?;
        self.position += read as u64;
        Ok(read)
    }
}

impl Seek for Joined<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => {
                self.parts.iter().map(|(_, length)| length).sum::<u64>().checked_add_signed(step)
            }
        };
        (self.position, self.current) = (position.ok_or(io::ErrorKind::InvalidInput)?, None);
        Ok(self.position)
    }
}

/// By number.
type HeldSet = BTreeMap<u32, (Volume, Source, Vec<u8>)>;

/// Volumes that are no files, such as the members of another archive. They wait in memory until
/// all have been seen.
#[derive(Debug)]
pub(super) struct HeldVolumes {
    sets: BTreeMap<PathBuf, HeldSet>,
    bytes: usize,
}

impl HeldVolumes {
    pub fn new() -> HeldVolumes {
        HeldVolumes { sets: BTreeMap::new(), bytes: 0 }
    }

    /// The volume, if this name is one of a kind that can be held.
    pub fn takes(&self, name: &str) -> Option<Volume> {
        let volume = Volume::of(Path::new(name)).or_else(|| {
            // The `.zip` that ends a set has no number of its own.
            let (&last, (volume, ..)) = self.sets.get(Path::new(name))?.last_key_value()?;
            let volume = Volume { number: last + 1, ..volume.clone() };
            (volume.numbering == Numbering::BeforeZip).then_some(volume)
        })?;
        let is_new =
            self.sets.get(&volume.archive).is_none_or(|set| !set.contains_key(&volume.number));
        is_new.then_some(volume)
    }

    pub fn add(&mut self, volume: Volume, source: Source, bytes: Vec<u8>) {
        self.bytes += bytes.len();
        let set = self.sets.entry(volume.archive.clone()).or_default();
        set.insert(volume.number, (volume, source, bytes));
    }

    /// Adds as much of a member as can be read, unless that makes more than `max_bytes` in all.
    pub fn read(
        &mut self,
        volume: Volume,
        mut member: Source,
        input: &mut dyn Read,
        max_bytes: usize,
    ) -> io::Result<()> {
        let (room, mut bytes) = (max_bytes.saturating_sub(self.bytes), Vec::new());
        let read = input.take(room as u64 + 1).read_to_end(&mut bytes);
        if bytes.len() > room {
            return Err(io::Error::other(format!(
                "volumes past the size limit of {max_bytes} bytes must be files of their own"
            )));
        }
        member.damage = member.damage.or(read.as_ref().err().and_then(archive::damage_of));
        self.add(volume, member, bytes);
        read.map(drop)
    }

    /// Each archive, under the name of its first volume.
    pub fn into_archives(self) -> impl Iterator<Item = (Source, Vec<u8>, Option<MissingVolume>)> {
        self.sets.into_values().filter_map(|set| {
            let lengths: Vec<_> =
                set.iter().map(|(&number, (.., bytes))| (number, bytes.len() as u64)).collect();
            let mut volumes = set.into_values();
            let (first, mut source, mut joined) = volumes.next()?;
            let (count, missing) = first.survey(&lengths);
            for (_, later, bytes) in volumes.take(count.saturating_sub(1)) {
                source.damage = source.damage.or(later.damage);
                joined.extend(bytes);
            }
            Some((source, joined, missing))
        })
    }
}
