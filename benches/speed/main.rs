//! `cargo bench [-- GROUP...]`: times the program beside git and other scanners, on data that it makes itself.

#![allow(clippy::unwrap_used, clippy::print_stdout, reason = "a benchmark prints, and fails by panicking")]

mod data;
mod measure;
mod sessions;

use std::path::Path;

use data::{note, prose, repository, sh};
use measure::{Job, compare, peak_memory};

/// Those that are on PATH are compared with. They are told not to contact the network.
const PEERS: [&str; 3] = [
    "kingfisher scan . --no-validate --no-update-check",
    "betterleaks fs . --validate=false --analyze=false --no-banner",
    "ripsecrets .",
];

fn main() {
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    let work = std::env::temp_dir().join("takeover-bench");
    std::fs::create_dir_all(&work).unwrap();
    let groups = [("hooks", hooks as fn(&Path)), ("scan", scan), ("scale", scale), ("growth", growth)];
    for (name, group) in groups.into_iter().chain([("sessions", sessions::run as fn(&Path))]) {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            group(&work);
        }
    }
}

fn checkout(folder: &Path) -> Job {
    Job::new(folder, "takeover hook post-checkout old new 1")
}

fn push(folder: &Path, base: &str) -> Job {
    let old = if base.is_empty() { "0".repeat(40) } else { sh(folder, &format!("git rev-parse {base}")) };
    let update = format!("refs/heads/main {} refs/heads/main {old}\n", sh(folder, "git rev-parse main"));
    Job::new(folder, "takeover hook pre-push origin nowhere").input(update)
}

fn hooks(work: &Path) {
    let folder = repository(work, 90, 200);
    let baseline = [Job::new(&folder, "git rev-parse HEAD")];
    sh(&folder, "rm -rf .handoff HANDOVER.md");
    compare("post-checkout, no note", &checkout(&folder), &baseline, 200);
    for (what, behind) in [("post-checkout, fresh note", 0), ("post-checkout, stale note", 10)] {
        note(&folder, behind, 10, 6_000);
        compare(what, &checkout(&folder), &baseline, 200);
    }
    peak_memory("post-checkout, stale note", &checkout(&folder));
}

fn scan(work: &Path) {
    let sets = [("scan 6 KB", 1, 6_000), ("scan 1,000 notes", 1_000, 6_000), ("scan 100 MB", 100, 1_000_000)];
    for (what, files, bytes) in sets {
        let folder = prose(work, files, bytes);
        let installed = PEERS.iter().filter(|peer| which::which(peer.split(' ').next().unwrap()).is_ok());
        compare(
            what,
            &Job::new(&folder, "takeover scan ."),
            &installed.map(|peer| Job::new(&folder, peer)).collect::<Vec<_>>(),
            3,
        );
    }
    peak_memory("scan 1 GB in one file", &Job::new(&prose(work, 1, 1_000_000_000), "takeover scan ."));
}

fn scale(work: &Path) {
    let folder = repository(work, 100_000, 50_000);
    let baseline = [Job::new(&folder, "git rev-parse HEAD")];
    for (what, behind) in [("large: post-checkout, 90,000 behind", 90_000), ("large: post-checkout, 10 behind", 10)] {
        note(&folder, behind, 10, 6_000);
        compare(what, &checkout(&folder), &baseline, 50);
    }
    compare("large: brief", &Job::new(&folder, "takeover brief"), &[Job::new(&folder, "git status --porcelain")], 9);
    let walk = "sh -fc 'git rev-list --full-history main~10000..main -- HANDOVER.md *.handoff/* \
                | git diff-tree --stdin -r --root -c --raw -- HANDOVER.md *.handoff/*'";
    compare("large: push of 10,000 commits", &push(&folder, "main~10000"), &[Job::new(&folder, walk)], 7);
    peak_memory("large: push of 100,000 commits", &push(&folder, ""));
}

/// Each line compares some work with a tenth of it.
fn growth(work: &Path) {
    let pair = [repository(work, 100, 2_000), repository(work, 101, 2_000)];
    let tenfold = |what: &str, job: &dyn Fn(&Path, usize) -> Job| {
        pair.iter().for_each(|folder| drop(sh(folder, "rm -rf .handoff .git/takeover .git/refs/remotes")));
        compare(&format!("10 times the {what}"), &job(&pair[0], 10), &[job(&pair[1], 1)], 9);
    };
    tenfold("note size (3 MB)", &|folder, times| {
        note(folder, 10, 10, 300_000 * times);
        Job::new(folder, "takeover brief")
    });
    tenfold("claims (2,000)", &|folder, times| {
        note(folder, 10, 200 * times, 0);
        Job::new(folder, "takeover brief")
    });
    tenfold("archived notes (2,000)", &|folder, times| {
        note(folder, 10, 10, 6_000);
        sh(folder, &format!("cp -r {} .handoff/archive", prose(work, 200 * times, 6_000).display()));
        checkout(folder)
    });
    tenfold("remote refs (10,000)", &|folder, times| {
        let refs =
            format!("seq -f 'update refs/remotes/origin/b%g main~20' {} | git update-ref --stdin", 1_000 * times);
        sh(folder, &format!("{refs}; git pack-refs --all"));
        push(folder, "")
    });
}
