//! Words for commands that the user will paste.

use std::env;
use std::path::Path;

/// How the user can start this program: by name if that finds it, else by its path.
pub fn program() -> String {
    // A hook manager puts the copy that it built on PATH for its hooks only.
    let is_managers = |path: &Path| {
        let is_cache = |part: &str| part.starts_with("rustenv-") || ["prek", "pre-commit"].contains(&part);
        env::var_os("PRE_COMMIT").is_some() && path.iter().filter_map(|part| part.to_str()).any(is_cache)
    };
    let is_on_path = which::which_all("takeover").is_ok_and(|mut found| found.any(|path| !is_managers(&path)));
    env::current_exe().ok().filter(|_| !is_on_path).map_or_else(|| "takeover".to_owned(), |own| path(&own))
}

pub fn word(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

/// With `~` for the home folder, whose name is nobody else's business when the output is shared.
pub fn path(path: &Path) -> String {
    let quoted = |path: &Path| word(&super::voice::printable(&crate::workspace::files::git_path(path).to_string()));
    match env::home_dir().filter(|home| home.parent().is_some()).and_then(|home| path.strip_prefix(home).ok()) {
        Some(inside) if !inside.as_os_str().is_empty() => format!("~/{}", quoted(inside)),
        _ => quoted(path),
    }
}

/// A note in another worktree or under the git folder has an absolute path.
pub fn without_home(spelled: &[u8]) -> String {
    let spelled = String::from_utf8_lossy(spelled);
    if Path::new(&*spelled).is_absolute() { path(Path::new(&*spelled)) } else { spelled.into_owned() }
}

/// A path of the project, from the folder in which the user typed the git command that runs this hook.
pub fn from_callers_folder(path: &str) -> String {
    let prefix = env::var("GIT_PREFIX").unwrap_or_default();
    let relative = match path.strip_prefix(&prefix) {
        Some(inside) => inside.to_owned(),
        None => "../".repeat(prefix.matches('/').count()) + path,
    };
    word(&if relative.starts_with(['-', ':']) { format!("./{relative}") } else { relative })
}
