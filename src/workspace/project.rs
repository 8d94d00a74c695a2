//! The project that a command runs in: its root, repository, config and scanner.

use std::env;
use std::path::{Path, PathBuf};

use bstr::BString;
use once_cell::unsync::OnceCell;

use super::config::{self, Config, ConfigProblem};
use super::files;
use super::places::{self, Finder};
use crate::error::{AtPath, Error, Result};
use crate::git::{Repo, Status, StatusQuery};
use crate::secrets::{Options, Redaction, Scanner};

const LARGEST_CONFIG: u64 = 256 << 10;

pub struct Project {
    /// The top of the work tree; in a bare repository, the git folder.
    pub root: PathBuf,
    pub cwd: PathBuf,
    pub repo: Option<Repo>,
    pub config: Config,
    pub config_problems: Vec<ConfigProblem>,
    pub finder: Finder,
    scanner: OnceCell<Scanner>,
    tracked: OnceCell<Vec<BString>>,
}

impl Project {
    /// Goes on with what can be read of the config, as hooks do.
    pub fn open_leniently(folder: &Path) -> Result<Project> {
        let cwd = dunce::canonicalize(folder).reading(folder)?;
        let repo = Repo::open(&cwd)?;
        let root = match &repo {
            Some(repo) => repo.root().unwrap_or(repo.git_dir()).to_owned(),
            None => root_outside_git(&cwd),
        };
        let (mut config, mut config_problems) = match read_config(&root, repo.as_ref()) {
            Ok(Some(bytes)) => Config::parse(&bytes),
            Ok(None) => Default::default(),
            Err(problem) => (Config::default(), vec![problem]),
        };
        config.scanner.home = env::home_dir().and_then(|home| home.into_os_string().into_string().ok());
        let scanner = OnceCell::new();
        if !config.scanner.rules.is_empty() || !config.scanner.disable.is_empty() {
            let (built, problems) = Scanner::new(config.scanner.clone());
            config_problems.extend(problems.into_iter().map(ConfigProblem::Scanner));
            scanner.get_or_init(|| built);
        }
        Ok(Project {
            finder: Finder::new(&root),
            root,
            cwd,
            repo,
            config,
            config_problems,
            scanner,
            tracked: OnceCell::new(),
        })
    }

    pub fn open(folder: &Path) -> Result<Project> {
        let project = Project::open_leniently(folder)?;
        match project.config_problems.first() {
            Some(problem) => Err(Error::Config(problem.clone())),
            None => Ok(project),
        }
    }

    pub fn name(&self) -> String {
        self.root.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn repo(&self) -> Result<&Repo> {
        self.repo.as_ref().ok_or(Error::NotARepository)
    }

    pub fn branch(&self) -> Option<&str> {
        self.repo.as_ref()?.head().branch.as_deref()
    }

    /// What `git status` says; nothing outside git.
    pub fn status(&self) -> Result<Vec<Status>> {
        self.start_status()?.finish()
    }

    pub fn start_status(&self) -> Result<StatusQuery> {
        self.repo.as_ref().map_or(Ok(StatusQuery::default()), Repo::start_status)
    }

    /// The index's files when they were first asked for.
    pub fn tracked_files(&self) -> Result<&[BString]> {
        self.tracked.get_or_try_init(|| self.repo()?.tracked_files()).map(Vec::as_slice)
    }

    pub fn has_work_tree(&self) -> bool {
        self.repo.as_ref().is_none_or(|repo| repo.root().is_some())
    }

    pub fn require_work_tree(&self) -> Result<()> {
        self.has_work_tree().then_some(()).ok_or(Error::NoWorkTree)
    }

    pub fn scanner(&self) -> &Scanner {
        self.scanner.get_or_init(|| Scanner::new(Options::clone(&self.config.scanner)).0)
    }

    /// Replaces secrets and personal paths alike.
    pub fn full_redaction(&self) -> Redaction {
        Redaction { secrets: true, paths: true, low: false, project_root: self.root.to_str().map(str::to_owned) }
    }

    /// What may be stored of a note: the same bytes without its secrets.
    pub fn without_secrets(&self, bytes: &[u8]) -> Vec<u8> {
        self.scanner().redact(bytes, &Redaction { secrets: true, ..Redaction::default() }).bytes
    }

    /// A path that a note or the config gives, relative to the root; `None` if its spelling leads outside.
    pub fn relative(&self, path: &Path) -> Option<PathBuf> {
        files::relative(&self.root, path)
    }
}

/// The nearest folder that shows signs of a handover. Shared folders above a project are not its root.
fn root_outside_git(cwd: &Path) -> PathBuf {
    let (home, temporary) = (env::home_dir(), env::temp_dir());
    let is_private =
        |folder: &&Path| folder.parent().is_some() && Some(*folder) != home.as_deref() && *folder != temporary;
    let marks = || {
        [places::FOLDER, config::FILE]
            .into_iter()
            .chain(places::RANKED_NOTES.iter().chain(&*places::PROTOCOL_PLANS).copied())
    };
    let is_root = |folder: &&Path| marks().any(|mark| folder.join(mark).exists());
    cwd.ancestors().take_while(is_private).find(is_root).unwrap_or(cwd).to_owned()
}

fn read_config(root: &Path, repo: Option<&Repo>) -> std::result::Result<Option<Vec<u8>>, ConfigProblem> {
    let read = || match repo.filter(|repo| repo.root().is_none()) {
        Some(bare) => bare.head().commit.map_or(Ok(None), |head| committed_config(bare, head)),
        None => match files::within(root, Path::new(config::FILE))? {
            Some(path) => files::read_at_most(&path, LARGEST_CONFIG + 1).map(Some),
            None => Ok(None),
        },
    };
    read().map_err(|error| {
        ConfigProblem::Unreadable(match error {
            Error::Io { cause, .. } => cause.to_string(),
            _ => String::new(),
        })
    })
}

pub fn committed_config(repo: &Repo, commit: crate::git::Oid) -> Result<Option<Vec<u8>>> {
    repo.entry(commit, config::FILE.as_bytes())?.map_or(Ok(None), |entry| repo.blob(entry.id, LARGEST_CONFIG))
}
