//! Reads that never leave the project or open a device, and writes that are all or nothing.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bstr::{BString, ByteSlice};

use crate::error::{AtPath, Error, Result};

/// How far a file's time may lag the clock, where it is in whole seconds and where it has fractions.
const COARSE_TICK: Duration = Duration::from_secs(2);
const FINE_TICK: Duration = Duration::from_millis(50);

/// Turns "no such file" into `None`.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        other => other.map(Some),
    }
}

/// The real location of `path`, or `None` if it is absent. Fails if a symlink leads out of `root`.
pub fn within(root: &Path, path: &Path) -> Result<Option<PathBuf>> {
    match if_present(dunce::canonicalize(root.join(path))).reading(path)? {
        Some(real) if !real.starts_with(root) => Err(Error::OutsideProject(path.to_owned())),
        real => Ok(real),
    }
}

/// Opens a regular file. A FIFO or a device is refused unopened, since opening one can block.
pub fn open(path: &Path) -> Result<(File, Metadata)> {
    let metadata = fs::metadata(path).reading(path)?;
    if !metadata.is_file() {
        return Err(Error::NotAFile(path.to_owned()));
    }
    Ok((File::open(path).reading(path)?, metadata))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, u64::MAX)
}

pub fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let (file, metadata) = open(path)?;
    read_opened(file, &metadata, limit).reading(path)
}

pub fn read_opened(file: File, metadata: &Metadata, limit: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (file.take(limit), vec![0; metadata.len().min(limit).min(1 << 24) as usize + 1]);
    let length = file
        .read(&mut bytes)
        .or_else(|error| if error.kind() == io::ErrorKind::Interrupted { Ok(0) } else { Err(error) })?;
    // A read that had room to spare and gave just the file's size has met its end, which saves a second one.
    let is_whole = length > 0 && length < bytes.len() && length as u64 == metadata.len();
    bytes.truncate(length);
    if !is_whole {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    if_present(fs::metadata(path)).reading(path)?.map(|_| read(path)).transpose()
}

/// The entries of a folder, sorted; none if it is absent.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let Some(entries) = if_present(fs::read_dir(folder)).reading(folder)? else { return Ok(Vec::new()) };
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>().reading(folder)?;
    sort(&mut paths);
    Ok(paths)
}

/// By their bytes, each once. Comparing paths part by part is many times slower.
pub fn sort(paths: &mut Vec<PathBuf>) {
    paths.sort_unstable_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    paths.dedup_by(|one, other| one.as_os_str() == other.as_os_str());
}

#[cfg(unix)]
pub fn is_executable(metadata: &Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o100 != 0
}

#[cfg(not(unix))]
pub fn is_executable(_: &Metadata) -> bool {
    false
}

/// Whether `path` is a file that can be run. Windows has no bit for that.
pub fn can_run(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && (cfg!(not(unix)) || is_executable(&metadata)))
}

pub fn modified(path: &Path) -> SystemTime {
    fs::metadata(path).and_then(|metadata| metadata.modified()).unwrap_or(UNIX_EPOCH)
}

/// The entries of a folder that have this extension, sorted.
pub fn list_of_kind(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let ending = format!(".{extension}");
    Ok(list(folder)?
        .into_iter()
        .filter(|path| path.as_os_str().as_encoded_bytes().ends_with(ending.as_bytes()))
        .collect())
}

/// The latest moment at which a file may have changed in any way. Unlike its modification time, this is not carried along
/// by a copy or a move.
pub fn changed(path: &Path) -> SystemTime {
    let times = |metadata: Metadata| {
        #[cfg(unix)]
        let touched = {
            use std::os::unix::fs::MetadataExt;
            time(metadata.ctime()) + Duration::from_nanos(metadata.ctime_nsec().unsigned_abs())
        };
        #[cfg(not(unix))]
        let touched = metadata.created().unwrap_or(UNIX_EPOCH);
        let stamp = touched.max(metadata.modified().unwrap_or(UNIX_EPOCH));
        let is_coarse = stamp.duration_since(UNIX_EPOCH).is_ok_and(|it| it.subsec_nanos() == 0);
        stamp.checked_add(if is_coarse { COARSE_TICK } else { FINE_TICK }).unwrap_or(stamp)
    };
    fs::metadata(path).map_or(UNIX_EPOCH, times)
}

/// Replaces a file in one step, keeping its owner and permissions. Missing folders are created.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_copy(path, bytes, Readers::ANYONE, None)
}

/// As [`write`], with a given modification time: that is what anchors a note that states no head.
pub fn write_dated(path: &Path, bytes: &[u8], time: SystemTime) -> Result<()> {
    write_copy(path, bytes, Readers::ANYONE, Some(time))
}

/// As [`write`], for text from another file: nobody may read it here who could not read it there.
pub fn write_copy(path: &Path, bytes: &[u8], readers: Readers, time: Option<SystemTime>) -> Result<()> {
    let old = fs::metadata(path).ok();
    // Nobody else may open the draft before it has the permissions of the file that it replaces.
    let mode = if old.is_some() { 0o600 } else { 0o666 & readers.0 };
    replace(path, bytes, mode, |file| {
        time.map(|time| file.set_modified(time)).transpose()?;
        let Some(old) = old else { return Ok(()) };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, while a member may give it to a group.
            let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
        }
        file.set_permissions(readers.limit(old.permissions()))
    })
}

/// Who besides its owner may read a file, as a mask for a Unix mode. On Windows a file has its folder's rights.
#[derive(Clone, Copy)]
pub struct Readers(u32);

impl Readers {
    pub const ANYONE: Readers = Readers(!0);
    pub const OWNER: Readers = Readers(!0o077);

    /// Those who may both enter the file's folder and read the file. What is absent keeps nobody out.
    pub fn of(path: &Path) -> Readers {
        let mode = |path: Option<&Path>| match path.map(fs::metadata) {
            #[cfg(unix)]
            Some(Ok(metadata)) => std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()),
            _ => !0_u32,
        };
        let may_read = (mode(Some(path)) >> 2) & mode(path.parent()) & 0o011;
        Readers(Readers::OWNER.0 | (may_read * 0o7))
    }

    /// Shuts everyone else out of a file that exists.
    pub fn impose_on(self, path: &Path) -> io::Result<()> {
        let old = fs::metadata(path)?.permissions();
        let new = self.limit(old.clone());
        if new == old { Ok(()) } else { fs::set_permissions(path, new) }
    }

    fn limit(self, permissions: fs::Permissions) -> fs::Permissions {
        #[cfg(unix)]
        let permissions = {
            use std::os::unix::fs::PermissionsExt;
            fs::Permissions::from_mode(permissions.mode() & self.0)
        };
        permissions
    }
}

/// As [`write`], for a script that must be executable from the moment it appears.
pub fn write_executable(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, 0o777, |_| Ok(()))
}

fn replace(path: &Path, bytes: &[u8], mode: u32, prepare: impl FnOnce(&File) -> io::Result<()>) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let attempt = || {
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        #[cfg(not(unix))]
        let _ = mode;
        let mut draft = builder.prefix(".takeover-").suffix(".tmp").tempfile_in(folder)?;
        draft.as_file_mut().write_all(bytes)?;
        prepare(draft.as_file())?;
        draft.as_file().sync_all()?;
        // Windows does not replace a file while a reader, such as a virus scanner, has it open.
        for pause in [10, 50, 250].into_iter().filter(|_| cfg!(windows)) {
            let Err(failure) = draft.persist(path) else { return Ok(()) };
            draft = failure.file;
            std::thread::sleep(Duration::from_millis(pause));
        }
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().writing(path)
}

/// A path as git spells it, with `/` between the parts.
pub fn git_path(path: &Path) -> BString {
    let bytes = path.as_os_str().as_encoded_bytes();
    if cfg!(windows) { bytes.replace("\\", "/").into() } else { bytes.into() }
}

/// `path` relative to `root`, by its spelling alone; `None` if that leads outside.
pub fn relative(root: &Path, path: &Path) -> Option<PathBuf> {
    let mut relative = PathBuf::new();
    for part in path.strip_prefix(root).unwrap_or(path).components() {
        match part {
            Component::Normal(name) => relative.push(name),
            Component::CurDir => {}
            Component::ParentDir if relative.pop() => {}
            _ => return None,
        }
    }
    Some(relative)
}

/// `path` relative to `root` if it lies there, for messages.
pub fn display(root: &Path, path: &Path) -> String {
    git_path(path.strip_prefix(root).unwrap_or(path)).to_string()
}

/// The full path and metadata of an entry that lies in `root`. A link is an entry like any other: it is not followed.
pub fn entry_within(root: &Path, path: &Path) -> Option<(PathBuf, Metadata)> {
    let mut full = root.to_owned();
    let mut metadata = None;
    for part in path.components() {
        let Component::Normal(name) = part else { return None };
        if metadata.as_ref().is_some_and(Metadata::is_symlink) {
            full = within(root, &full).ok()??;
        }
        full.push(name);
        metadata = Some(fs::symlink_metadata(&full).ok()?);
    }
    Some((full, metadata?))
}

/// Whole seconds since 1970.
pub fn seconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| i64::try_from(since.as_secs()).unwrap_or(i64::MAX))
}

/// The inverse of [`seconds`].
pub fn time(seconds: i64) -> SystemTime {
    UNIX_EPOCH.checked_add(Duration::from_secs(u64::try_from(seconds).unwrap_or(0))).unwrap_or(UNIX_EPOCH)
}
