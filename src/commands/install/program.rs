//! Finds the takeover program as a hook would, and tries whether it runs.

use std::env;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::error::{AtPath, Result};
use crate::git::Git;
use crate::workspace::files;

/// Where hooks that hold no path find takeover when it is not on `PATH`.
pub const SETTING: &str = "takeover.program";
const PAUSE: Duration = Duration::from_millis(2);
const MOST_PAUSES: u32 = 5000;

/// Prefers our name on `PATH`: package managers keep that link, and move its target with each version.
pub fn to_record() -> Result<PathBuf> {
    let running = env::current_exe().and_then(dunce::canonicalize).reading(Path::new("takeover"))?;
    Ok(which::which("takeover").ok().filter(|path| path.is_absolute() && is_this_one(path)).unwrap_or(running))
}

/// What our script would start, looking in the same order as it does.
pub fn chosen_by_script(recorded: Option<PathBuf>, git: &Git) -> Result<Option<PathBuf>> {
    match recorded.filter(|path| files::can_run(path)).or_else(|| which::which("takeover").ok()) {
        None => git.setting(SETTING),
        found => Ok(found),
    }
}

/// What a shell in `root` would start for this word.
pub fn named(word: &str, root: &Path) -> Option<PathBuf> {
    let at_home = ["~/", "$HOME/"].iter().find_map(|start| Some(env::home_dir()?.join(word.strip_prefix(start)?)));
    which::which_in(at_home.unwrap_or_else(|| word.into()), env::var_os("PATH"), root).ok()
}

/// An executable bit is not enough: the file may be built for another system, or be a launcher that leads nowhere.
/// An empty one even succeeds, and would let every push through.
pub fn runs(program: &Path) -> bool {
    is_this_one(program) || version(program).is_some_and(|text| text.starts_with("takeover "))
}

fn is_this_one(program: &Path) -> bool {
    let running = env::current_exe().and_then(dunce::canonicalize);
    running.is_ok_and(|running| dunce::canonicalize(program).is_ok_and(|real| real == running))
}

fn version(program: &Path) -> Option<String> {
    // Not a pipe, which a launcher's child could hold open for ever.
    let mut output = tempfile::tempfile().ok()?;
    let mut command = Command::new(program);
    command.arg("--version").stdin(Stdio::null()).stdout(output.try_clone().ok()?).stderr(Stdio::null());
    let mut child = command.spawn().ok()?;
    for _ in 0..MOST_PAUSES {
        if let Some(status) = child.try_wait().ok()? {
            let mut text = String::new();
            output.rewind().and_then(|()| output.take(100).read_to_string(&mut text)).ok()?;
            return status.success().then_some(text);
        }
        sleep(PAUSE);
    }
    let _ = child.kill().and_then(|()| child.wait());
    None
}
