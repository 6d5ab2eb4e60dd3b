//! Decides which members of an archive are read, and under what name.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::volumes::Volume;
use super::{Source, names};

/// The one file or folder of an archive that the user has named.
pub(super) struct NamedMember {
    pub path: PathBuf,
    pub is_found: bool,
}

impl NamedMember {
    /// Whether a member is this one, lies in it, or may hold it.
    pub fn is_near(&self, member: &Source) -> bool {
        let path = Path::new(&member.name);
        let set = Volume::of(path).map(|volume| volume.key());
        let is_of_the_set = |outer| Volume::of(outer).map(|volume| volume.key()) == set;
        path.starts_with(&self.path)
            || self.path.starts_with(path)
            || set.is_some() && self.path.ancestors().any(is_of_the_set)
    }

    /// Notes that the archive holds this member.
    pub fn compare(&mut self, member: &mut Source) {
        self.is_found |= Path::new(&member.name).starts_with(&self.path);
        member.is_named = Path::new(&member.name) == self.path;
    }
}

/// Names the members of one archive.
pub(super) struct MemberNames<'a> {
    archive: &'a Source,
    /// An archive that was named stands for a folder, and any other becomes one.
    folder: PathBuf,
    encoding: Option<&'static Encoding>,
}

impl<'a> MemberNames<'a> {
    pub fn new(archive: &'a Source, encoding: Option<&'static Encoding>) -> MemberNames<'a> {
        let folder =
            if archive.is_named { PathBuf::new() } else { names::unpacked(&archive.relative) };
        MemberNames { archive, folder, encoding }
    }

    pub fn source(&self, raw_name: &[u8]) -> Source {
        let name = names::decode(raw_name, self.encoding);
        let relative = self.folder.join(names::contained(&name));
        let source = Source::new(format!("{}/{name}", self.archive.name), relative, false);
        Source { damage: self.archive.damage.clone(), ..source }
    }
}
