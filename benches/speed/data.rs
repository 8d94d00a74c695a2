//! Generated repositories, notes and prose. They are kept between runs.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;

pub const SEALED: [(&str, &str); 2] = [("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_CONFIG_NOSYSTEM", "1")];

/// Ordinary lines, among them the words that wake a scanner's rules.
const LINES: [&str; 12] = [
    "The importer now skips rows that it has seen, which halves the nightly run.",
    "We rotate the API key in the vault; the token is never written to the log.",
    "- Moved the retry logic to `src/net/retry.rs` and covered it with a test",
    "See https://example.com/docs/limits?page=2 for the quota of each plan.",
    "The password reset mail goes out within a minute on staging.",
    "导入任务已经跑通，下一步是核对对账单里的金额。",
    "| Service | Owner | State |\n|---|---|---|\n| billing | payments | green |",
    "```sh\nexport DATABASE_URL=$STAGING_URL\ncargo test --workspace\n```",
    "Nobody has looked at the slow query since the index was rebuilt.",
    "It failed twice on the second runner and passed after the cache was cleared.",
    "Reviewers asked for smaller functions and one more example in the guide.",
    "Logs are under ~/logs, and the dashboard is at /admin/metrics.",
];

pub fn sh(folder: &Path, script: &str) -> String {
    let done = Command::new("sh").args(["-ec", script]).current_dir(folder).envs(SEALED).output().unwrap();
    assert!(done.status.success(), "{script}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8_lossy(&done.stdout).trim().to_owned()
}

fn once(folder: PathBuf, make: impl FnOnce(&Path)) -> PathBuf {
    if !folder.exists() {
        let draft = tempfile::tempdir_in(folder.parent().unwrap()).unwrap();
        make(draft.path());
        fs::rename(draft.keep(), &folder).unwrap();
    }
    folder
}

fn write_prose(out: &mut impl Write, bytes: usize, random: &mut Rng) {
    let mut written = 0;
    while written < bytes {
        let line = LINES[random.usize(..LINES.len())];
        writeln!(out, "{line}\n").unwrap();
        written += line.len() + 2;
    }
}

pub fn prose(work: &Path, files: usize, bytes: usize) -> PathBuf {
    once(work.join(format!("prose-{files}-{bytes}")), |folder| {
        let mut random = Rng::with_seed(1);
        for number in 0..files {
            write_prose(
                &mut BufWriter::new(File::create(folder.join(format!("{number}.md"))).unwrap()),
                bytes,
                &mut random,
            );
        }
    })
}

pub fn source(number: usize) -> String {
    format!("src/p{}/m{}/f{number}.txt", number / 2_500, number / 50 % 50)
}

/// One line of commits. Each edits one file, and every hundredth also `HANDOVER.md`.
pub fn repository(work: &Path, commits: usize, files: usize) -> PathBuf {
    once(work.join(format!("repository-{commits}")), |folder| {
        let (mut stream, mut random) = (String::new(), Rng::with_seed(2));
        for commit in 0..commits {
            let time = 1_700_000_000 + commit * 90;
            stream += &format!("commit refs/heads/main\ncommitter B <b@example.com> {time} +0000\ndata 4\nEdit\n");
            let edited: Vec<usize> = if commit == 0 { (0..files).collect() } else { vec![random.usize(..files)] };
            for path in edited.into_iter().map(source).chain((commit % 100 == 0).then(|| "HANDOVER.md".to_owned())) {
                stream += &format!("M 644 inline {path}\ndata <<END\n{path} as of {commit}\nEND\n");
            }
        }
        fs::write(folder.join("stream"), stream).unwrap();
        sh(
            folder,
            "git init -qb main; git fast-import --quiet < stream; rm stream; git repack -adfq; git reset -q --hard",
        );
        sh(folder, "git remote add origin nowhere; echo .handoff/ >> .git/info/exclude");
    })
}

pub fn note(folder: &Path, behind: usize, claims: usize, more_bytes: usize) {
    let head = sh(folder, &format!("git rev-parse main~{behind}"));
    let done: String = (0..claims).map(|number| format!("- Part {number} in `{}`\n", source(number))).collect();
    let next = format!("Extend `{}`", source(0));
    let mut note =
        format!("---\nbranch: main\nhead: '{head}'\n---\n## Next action\n{next}\n\n## Done\n{done}\n## Notes\n")
            .into_bytes();
    write_prose(&mut note, more_bytes, &mut Rng::with_seed(3));
    fs::create_dir_all(folder.join(".handoff")).unwrap();
    fs::write(folder.join(".handoff/latest.md"), note).unwrap();
}
