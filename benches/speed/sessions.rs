//! Checkpoints and `recover`: at a usual size, and with ten times the files and the uncommitted work.

use std::fs;
use std::path::Path;

use crate::data::{prose, repository, sh, source};
use crate::measure::{Job, compare};

const EVENT: &str = r#"{"session_id": "one", "hook_event_name": "Stop", "last_assistant_message": "Paging works."}"#;
const WIPE: &str = "git reset -q --hard; git clean -qfd";

pub fn run(work: &Path) {
    for (size, commits, times) in [("", 110, 1), ("10 times: ", 111, 10)] {
        let (folder, changes) = (repository(work, commits, 2_000 * times), 10 * times);
        let status = [Job::new(&folder, "git status --porcelain")];
        let checkpoint = || Job::new(&folder, "takeover hook checkpoint --agent claude").input(EVENT.to_owned());
        sh(&folder, &format!("rm -rf .git/takeover; {WIPE}"));
        compare(&format!("{size}checkpoint, clean"), &checkpoint(), &status, 50);

        sh(&folder, &format!("cp -r {} new", prose(work, changes, 6_000).display()));
        (0..changes).for_each(|number| fs::write(folder.join(source(number)), format!("Edit {number}\n")).unwrap());
        compare(&format!("{size}checkpoint, unchanged"), &checkpoint(), &status, 50);
        compare(&format!("{size}checkpoint, one edit"), &checkpoint().after("echo More >> new/0.md"), &status, 20);
        compare(&format!("{size}checkpoint, all new"), &checkpoint().after("rm -r .git/takeover"), &status, 20);

        let recover = Job::new(&folder, "takeover recover").after(WIPE);
        let stash =
            [Job::new(&folder, "git stash pop -q").after("git -c user.name=B -c user.email=b@example.com stash -qu")];
        compare(&format!("{size}recover"), &recover, &stash, 9);
        compare(&format!("{size}brief, work lost"), &Job::new(&folder, "takeover brief").after(WIPE), &status, 9);
    }
}
