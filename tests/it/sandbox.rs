//! A throw-away home with a project, its remote and the `takeover` under test. Nothing else of the machine's shows.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;
use walkdir::WalkDir;

const PRELUDE: &str = include_str!("steps.sh");

/// `main` is pushed; `topic` is checked out two commits later. The date is fixed, and with it every commit id.
const HISTORY: &str = r#"
export GIT_AUTHOR_DATE='1767225600 +0000'; export GIT_COMMITTER_DATE="$GIT_AUTHOR_DATE"
git init -q -b main $FORMAT; git init -q --bare -b main $FORMAT ../origin.git; git remote add origin ../origin.git
mkdir src tests
for part in cart stock page; do for n in $(seq 12); do echo "def ${part}_$n(): return $n"; done > src/$part.py; done
echo 'def test_total(): pass' > tests/test_cart.py; echo '# Kiosk' > README.md; echo .handoff/ > .gitignore
git add .; git commit -qm 'Open the kiosk'; git push -qu origin main; git switch -qc topic
echo 'def reserve(): pass' >> src/stock.py; git commit -qam 'Reserve stock'
echo 'def discount(): return 10' >> src/cart.py; git commit -qam 'Add discounts'
"#;

/// Otherwise every commit and fetch starts one more process.
const NO_MAINTENANCE: [(&str, &str); 3] =
    [("GIT_CONFIG_COUNT", "1"), ("GIT_CONFIG_KEY_0", "maintenance.auto"), ("GIT_CONFIG_VALUE_0", "false")];

const NEEDED_ON_WINDOWS: [&str; 5] = ["SYSTEMROOT", "COMSPEC", "PATHEXT", "TEMP", "TMP"];

pub const NEXT: &str = "Show the discount in `src/page.py`";

pub struct Sandbox {
    _folder: tempfile::TempDir,
    /// Holds `kiosk` (the project), `origin.git`, `home` and `bin`.
    pub top: PathBuf,
    pub cwd: PathBuf,
    pub env: BTreeMap<String, String>,
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    /// Standard output, then standard error.
    pub text: String,
}

impl Sandbox {
    /// An empty project folder, outside git. `$TOKEN` is a fake secret.
    pub fn empty() -> Sandbox {
        let folder = tempfile::tempdir().unwrap();
        let top = dunce::canonicalize(folder.path()).unwrap();
        for name in ["kiosk", "home", "bin"] {
            fs::create_dir(top.join(name)).unwrap();
        }
        let built = env::var("TAKEOVER_UNDER_TEST").unwrap_or_else(|_| env!("CARGO_BIN_EXE_takeover").to_owned());
        let binary = top.join(format!("bin/takeover{}", env::consts::EXE_SUFFIX));
        // A copy made by this process could be open for writing in a child that another test is starting.
        if fs::hard_link(&built, &binary).is_err() {
            let mut copy = bash(r#"cp "$BUILT" "$BINARY""#);
            copy.env("PATH", env::var_os("PATH").unwrap());
            assert!(copy.env("BUILT", built).env("BINARY", &binary).status().unwrap().success());
        }
        let folders =
            [top.join("bin")].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()).collect::<Vec<_>>());
        let mut env = BTreeMap::from([
            ("PATH".to_owned(), env::join_paths(folders).unwrap().into_string().unwrap()),
            ("HOME".to_owned(), top.join("home").display().to_string()),
            ("GIT_CEILING_DIRECTORIES".to_owned(), top.display().to_string()),
            ("TOKEN".to_owned(), fake_token()),
        ]);
        let fixed = [("LANG", "C.UTF-8"), ("TZ", "UTC"), ("GIT_CONFIG_NOSYSTEM", "1"), ("GIT_EDITOR", "true")];
        env.extend(fixed.into_iter().chain(NO_MAINTENANCE).map(|(name, value)| (name.to_owned(), value.to_owned())));
        if cfg!(windows) {
            env.insert("USERPROFILE".to_owned(), env["HOME"].clone());
            env.extend(NEEDED_ON_WINDOWS.iter().filter_map(|&name| Some((name.to_owned(), env::var(name).ok()?))));
        }
        for role in ["AUTHOR", "COMMITTER"] {
            env.insert(format!("GIT_{role}_NAME"), "Test".to_owned());
            env.insert(format!("GIT_{role}_EMAIL"), "test@example.com".to_owned());
        }
        Sandbox { cwd: top.join("kiosk"), top, env, _folder: folder }
    }

    /// Making the history takes thirty processes, so it is made once and copied.
    pub fn project() -> Sandbox {
        static ENTRIES: LazyLock<Vec<(PathBuf, Option<Vec<u8>>)>> = LazyLock::new(|| {
            let model = Sandbox::project_with("");
            let entries = ["kiosk", "origin.git"].into_iter().flat_map(|name| WalkDir::new(model.top.join(name)));
            let paths = entries.map(|entry| entry.unwrap().into_path());
            let needed = paths.filter(|path| path.extension().is_none_or(|extension| extension != "sample"));
            needed.map(|path| (path.strip_prefix(&model.top).unwrap().to_owned(), fs::read(&path).ok())).collect()
        });
        let sandbox = Sandbox::empty();
        for (path, content) in ENTRIES.iter() {
            match content {
                Some(bytes) => fs::write(sandbox.top.join(path), bytes).unwrap(),
                None => fs::create_dir_all(sandbox.top.join(path)).unwrap(),
            }
        }
        sandbox.sh("exec git update-index -q --refresh");
        sandbox
    }

    /// `format` holds flags for `git init`.
    pub fn project_with(format: &str) -> Sandbox {
        let sandbox = Sandbox::empty();
        sandbox.sh(&format!("FORMAT='{format}'{HISTORY}"));
        sandbox
    }

    pub fn run(&self, script: &str) -> Ran {
        self.feed(script, "")
    }

    pub fn feed(&self, script: &str, input: &str) -> Ran {
        let mut command = bash(&format!("{PRELUDE}{script}"));
        command.current_dir(&self.cwd).envs(&self.env);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A script that reads no input may be gone already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let done = child.wait_with_output().unwrap();
        let stdout = String::from_utf8_lossy(&done.stdout).into_owned();
        let text = format!("{stdout}{}", String::from_utf8_lossy(&done.stderr));
        Ran { code: done.status.code().unwrap_or(-1), stdout, text }
    }

    /// Runs a script that file permissions bind. Root first gives up its right to ignore them.
    #[cfg(unix)]
    pub fn unprivileged(&self, script: &str) -> Ran {
        let drop_rights = "setpriv --bounding-set=-dac_override,-dac_read_search";
        self.feed(&format!("if [ $(id -u) = 0 ]; then {drop_rights} bash -e; else bash -e; fi"), script)
    }

    /// Runs a script as an agent's sandbox does.
    #[cfg(unix)]
    pub fn with_git_read_only(&self, script: &str) -> Ran {
        self.unprivileged(&format!("trap 'chmod -R u+w .git' EXIT; chmod -R a-w .git; {script}"))
    }

    /// Runs a script that must succeed, and gives its trimmed output.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        let ran = self.run(script);
        assert_eq!(ran.code, 0, "{script}\n{}", ran.text);
        ran.stdout.trim().to_owned()
    }

    pub fn put(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.cwd.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.cwd.join(path)).unwrap()
    }

    pub fn token(&self) -> &str {
        &self.env["TOKEN"]
    }

    /// Writes `.handoff/latest.md` by hand for this branch and head. `{head}` in `body` is the short head.
    pub fn note(&self, body: &str) {
        let stamp = self.sh("git branch --show-current; git rev-parse --short HEAD");
        let (branch, head) = stamp.split_once('\n').unwrap();
        self.put(
            ".handoff/latest.md",
            format!("---\nbranch: {branch}\nhead: {head}\n---\n{}\n", body.replace("{head}", head)),
        );
    }

    /// A note with one done item and [`NEXT`].
    pub fn note_done(&self, done: &str) {
        self.note(&format!("## Done\n- {done}\n\n## Next action\n{NEXT}"));
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        let ran = self.run(&format!("takeover {arguments} --format json"));
        serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.text))
    }

    #[track_caller]
    pub fn verdicts(&self, kind: &str) -> Vec<String> {
        let brief = self.json("brief");
        let claims = brief["claims"].as_array().unwrap().iter().filter(|claim| claim["kind"] == kind);
        claims.map(|claim| claim["verdict"].as_str().unwrap().to_owned()).collect()
    }

    /// Whether the git under test is at least 2.`minor`.
    pub fn has_git(&self, minor: u32) -> bool {
        let version = self.sh("git version");
        let mut numbers = version.split([' ', '.']).filter_map(|part| part.parse::<u32>().ok());
        (numbers.next(), numbers.next()) >= (Some(2), Some(minor))
    }

    /// Pushes, and asks the remote itself whether anything arrived.
    pub fn push(&self, arguments: &str) -> (bool, Ran) {
        let before = self.sh("git ls-remote origin");
        let ran = self.run(&format!("git push -q {arguments}"));
        (self.sh("git ls-remote origin") != before, ran)
    }
}

impl Ran {
    #[track_caller]
    pub fn says(&self, part: &str) -> &Ran {
        assert!(self.text.contains(part), "{part:?} is missing from:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn hides(&self, secret: &str) -> &Ran {
        let pieces = secret.as_bytes().windows(10).map(String::from_utf8_lossy);
        assert!(!pieces.into_iter().any(|piece| self.text.contains(&*piece)), "a secret shows in:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Ran {
        assert_eq!(self.code, code, "{}", self.text);
        self
    }

    /// The one command that a block offers for pasting.
    #[track_caller]
    pub fn command(&self) -> &str {
        let is_command = |line: &&str| line.starts_with("  git ") || line.starts_with("  takeover ");
        self.text.lines().find(is_command).unwrap_or_else(|| panic!("no command in:\n{}", self.text))
    }

    pub fn lines(&self) -> usize {
        self.text.lines().count()
    }
}

/// A shell with an empty environment.
#[cfg(unix)]
fn bash(script: &str) -> Command {
    let mut command = Command::new("bash");
    command.args(["-ec", script]).env_clear();
    command
}

/// Git's own shell, since the `bash` on PATH may be that of WSL. It splits a command line by other rules than Rust
/// joins one, so the script travels in the environment.
#[cfg(windows)]
fn bash(script: &str) -> Command {
    let git = which::which("git").unwrap();
    let shell = git.ancestors().skip(2).map(|folder| folder.join("bin/bash.exe")).find(|shell| shell.is_file());
    let mut command = Command::new(shell.unwrap());
    command.args(["-ec", r#"eval "$SCRIPT""#]).env_clear().env("SCRIPT", script);
    command
}

/// The seeds of a random test. `TAKEOVER_SEEDS=100..200` searches elsewhere.
pub fn seeds(usual: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let Ok(range) = env::var("TAKEOVER_SEEDS") else { return usual };
    let (start, end) = range.split_once("..").unwrap();
    start.parse().unwrap()..end.parse().unwrap()
}

fn fake_token() -> String {
    let mut random = fastrand::Rng::with_seed(7);
    ["ghp", &std::iter::repeat_with(|| random.alphanumeric()).take(36).collect::<String>()].join("_")
}

/// One test for each row of a table: `name: arguments for the function;`.
macro_rules! cases {
    ($check:ident { $($name:ident: $($argument:expr),+;)+ }) => {
        $(#[test]
        fn $name() {
            $check($($argument),+);
        })+
    };
}
pub(crate) use cases;
