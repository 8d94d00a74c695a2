//! Seeded random histories. Whatever git and a formatter did, a verdict may only be right or unsure, and seldom unsure.
//!
//! The oracle knows nothing of the history: it looks for each feature in the files as they are at the end.

use std::ops::Range;
use std::{env, fs};

use fastrand::Rng;

use crate::sandbox::{Sandbox, seeds};

const FEATURES: usize = 10;
const EVENTS: usize = 6;
const FILES: [&str; 3] = ["app/cart.py", "app/stock.py", "app/page.js"];
const MOST_UNKNOWN_PERCENT: usize = 3;

/// A file as statements, each with the lines that it is wrapped over.
struct Source {
    path: String,
    statements: Vec<String>,
}

impl Source {
    fn read(sandbox: &Sandbox, path: &str) -> Source {
        let mut statements = Vec::<String>::new();
        for line in fs::read_to_string(sandbox.cwd.join(path)).unwrap_or_default().split_inclusive('\n') {
            match statements.last_mut().filter(|last| last.matches('(').count() > last.matches(')').count()) {
                Some(open) => *open += line,
                None => statements.push(line.to_owned()),
            }
        }
        Source { path: path.to_owned(), statements }
    }

    fn all(sandbox: &Sandbox) -> Vec<Source> {
        let entries = fs::read_dir(sandbox.cwd.join("app")).unwrap().flatten();
        let mut paths: Vec<_> = entries.map(|entry| format!("app/{}", entry.file_name().display())).collect();
        paths.sort();
        paths.iter().map(|path| Source::read(sandbox, path)).collect()
    }

    fn save(&self, sandbox: &Sandbox) {
        sandbox.put(&self.path, self.statements.concat());
    }

    /// The live statement that has `name`, with its body if it is a function.
    fn find(&self, name: &str) -> Option<Range<usize>> {
        let start = self.statements.iter().position(|it| it.contains(name) && !is_comment(it))?;
        let is_body = |it: &&String| self.statements[start].starts_with("def") && it.starts_with([' ', '\t']);
        Some(start..start + 1 + self.statements[start + 1..].iter().take_while(is_body).count())
    }

    /// Where one of the first commit's functions starts.
    fn some_function(&self, random: &mut Rng) -> Option<usize> {
        let starts = (0..self.statements.len()).filter(|&at| self.statements[at].starts_with("def step_"));
        random.choice(starts.collect::<Vec<_>>())
    }
}

fn is_comment(statement: &str) -> bool {
    statement.trim_start().starts_with(['#', '/'])
}

/// What the final files have, or lack, if a commit's change is there.
struct Feature {
    name: String,
    needle: String,
    is_a_removal: bool,
}

impl Feature {
    fn is_in(&self, sources: &[Source]) -> bool {
        let live = sources.iter().flat_map(|source| &source.statements).filter(|it| !is_comment(it));
        let code: String = live.flat_map(|it| it.chars()).filter(|it| !it.is_whitespace()).collect();
        code.contains(&self.needle) != self.is_a_removal
    }
}

struct History {
    sandbox: Sandbox,
    random: Rng,
    features: Vec<Feature>,
    has_pins: bool,
}

impl History {
    fn start(seed: u64) -> History {
        let (sandbox, mut random) = (Sandbox::empty(), Rng::with_seed(seed));
        for (file, path) in FILES.iter().enumerate() {
            let function = |n| {
                let body = format!("    check_{n}_of(db, 'plain_{n}_')\n    limit_{n}_ = 30\n    db.save(order)\n");
                format!("def step_{n}_(order, db):\n{body}    return order.total\n")
            };
            sandbox.put(path, (0..FEATURES).filter(|n| n % FILES.len() == file).map(function).collect::<String>());
        }
        sandbox.put(".gitignore", ".handoff/\n");
        sandbox.sh("git init -qb main; git config gc.auto 0; git add .; git commit -qm Start; git switch -qc topic");
        let has_pins = random.bool();
        let mut history = History { sandbox, random, features: Vec::new(), has_pins };
        (0..FEATURES).for_each(|number| history.add_feature(number));
        let done = history.sandbox.sh("git log --reverse --format='- %s (commit %h)' main..");
        history.sandbox.note(&format!("## Next action\nShip\n\n## Done\n{done}"));
        if has_pins {
            let writer = env::var("TAKEOVER_WRITER").unwrap_or("takeover".to_owned());
            history.sandbox.sh(&format!("tail -n +5 .handoff/latest.md | '{writer}' write --from -"));
        }
        history
    }

    fn add_feature(&mut self, n: usize) {
        let mut source = Source::read(&self.sandbox, FILES[n % FILES.len()]);
        let (mut name, mut needle, mut is_a_removal) = (format!("feature_{n}_"), None, false);
        let function = source.some_function(&mut self.random).unwrap();
        let check = source.find(&format!("check_{n}_of")).unwrap().start;
        let statements = &mut source.statements;
        match self.random.u8(..9) {
            0 | 1 => statements.insert(function + 1, format!("    require_scope(db, '{name}', 5)\n")),
            2 => statements.insert(function, format!("def {name}(): return 5\n")),
            3 => {
                let body =
                    format!("    log.info('rate %s', rate_{n}_)\n    db.save(order)\n    return tax_{n}_(order, 5)\n");
                statements.insert(function, format!("def {name}(order, db):\n{body}"));
            }
            4 => statements[check] = statements[check].replace(&format!("plain_{n}_"), &name),
            5 => {
                (name, needle) = (format!("limit_{n}_"), Some(format!("limit_{n}_=60")));
                statements[check + 1] = statements[check + 1].replace("30", "60");
            }
            6 | 7 => {
                // Such lines differ only in a number, so one is easily taken for an edit of another.
                name = format!("100{n}");
                statements.insert(function + 1, format!("    audit_trail(db, 'order', {name})\n"));
            }
            _ => {
                (name, is_a_removal) = (format!("check_{n}_of"), true);
                statements.remove(check);
            }
        }
        source.save(&self.sandbox);
        self.sandbox.sh(&format!("git commit -qam 'Part {n}'"));
        self.features.push(Feature { needle: needle.unwrap_or(name.clone()), name, is_a_removal });
    }

    /// Makes one thing happen, and says what.
    fn step(&mut self) -> String {
        let (edit, script) = if self.random.bool() { self.edit() } else { (String::new(), self.git_event()) };
        let ran = self.sandbox.run(&script);
        if ran.code != 0 {
            self.sandbox.run("set +e; git rebase --abort; git cherry-pick --abort; git reset --hard; git clean -f");
        }
        format!("{edit} {script} ({})\n", ran.code)
    }

    fn git_event(&mut self) -> String {
        let back = self.random.u8(..4);
        let events = [
            format!("git rev-parse HEAD~{back}^; git revert --no-edit HEAD~{back}"),
            format!("git reset --hard HEAD~{}", back % 2 + 1),
            format!("git rebase --onto HEAD~{} HEAD~{back}", back + 1),
            format!("git reset --soft HEAD~{}; git commit -m Joined", back + 1),
            format!("git checkout HEAD~{back} -- .; git commit -am Restore"),
            format!("git switch -C other main; git cherry-pick topic~{back}"),
            "git mv app/cart.py app/basket.py; git commit -m Rename".to_owned(),
            "advance; git rebase main".to_owned(),
            "advance; squash".to_owned(),
            "advance; git switch main; git merge --no-edit topic".to_owned(),
            "git switch main; git merge -s ours --no-edit topic".to_owned(),
            // Without pins, nothing can be known of a commit that is gone.
            if self.has_pins { "forget" } else { "save docs/faq.md" }.to_owned(),
        ];
        self.random.choice(events).unwrap()
    }

    fn edit(&mut self) -> (String, String) {
        let mut sources = Source::all(&self.sandbox);
        let name = self.features[self.random.usize(..FEATURES)].name.clone();
        let found = sources.iter().enumerate().find_map(|(file, source)| Some((file, source.find(&name)?)));
        let what = match (self.random.u8(..8), found) {
            (0..3, _) | (_, None) => self.format(&mut sources),
            (3, Some((file, at))) => {
                sources[file].statements.drain(at);
                format!("delete {name};")
            }
            (4, Some((file, at))) => {
                let mark = if sources[file].path.ends_with(".js") { "//" } else { "#" };
                for statement in &mut sources[file].statements[at] {
                    *statement = statement.lines().map(|line| format!("{mark} {line}\n")).collect();
                }
                format!("comment out {name};")
            }
            (5, Some((file, at))) => {
                sources[file].statements[at].iter_mut().for_each(|it| *it = it.replace(" 5", " 57"));
                format!("tune {name};")
            }
            (_, Some((file, at))) => {
                let moved: Vec<_> = sources[file].statements.drain(at).collect();
                sources.push(Source { path: format!("app/new_{}.py", sources.len()), statements: Vec::new() });
                let target = self.random.choice(&mut sources).unwrap();
                let at = target.some_function(&mut self.random).unwrap_or(0);
                target.statements.splice(at..at, moved);
                format!("move {name} to {};", target.path)
            }
        };
        sources.iter().for_each(|source| source.save(&self.sandbox));
        let how = if self.random.u8(..4) == 0 { "--amend --no-edit" } else { "-m Tidy" };
        (what, format!("git add .; git commit {how}"))
    }

    fn format(&mut self, sources: &mut [Source]) -> String {
        let (quote, indent) = (["'", "\""][self.random.usize(..2)], ["  ", "    ", "\t"][self.random.usize(..3)]);
        let wraps = self.random.bool();
        for statement in sources.iter_mut().flat_map(|source| &mut source.statements).filter(|it| !is_comment(it)) {
            let lead = if statement.starts_with([' ', '\t']) { indent } else { "" };
            let words = statement.split_whitespace().collect::<Vec<_>>().join(" ");
            let mut line = words.replace("( ", "(").replace(", )", ")").replace(['\'', '"'], quote);
            if wraps && line.contains(", ") {
                let inner = format!("\n{lead}{indent}");
                line = line.replace('(', &format!("({inner}")).replace(", ", &format!(",{inner}"));
                line = line.replace(')', &format!(",\n{lead})"));
            }
            *statement = format!("{lead}{line}\n");
        }
        format!("format with {quote}, {indent:?}, wrapping: {wraps};")
    }
}

/// `TAKEOVER_WRITER` names another version to write the pins.
#[test]
#[allow(clippy::print_stdout, reason = "the counts are the published figures")]
fn verdicts_agree_with_the_final_files() {
    let (mut total, mut unknown, mut wrong) = (0, 0, Vec::new());
    for seed in seeds(0..16) {
        let (mut history, mut story) = (History::start(seed), String::new());
        for _ in 0..EVENTS {
            story += &history.step();
            let (sources, verdicts) = (Source::all(&history.sandbox), history.sandbox.verdicts("done"));
            assert_eq!(verdicts.len(), FEATURES);
            for (feature, verdict) in history.features.iter().zip(verdicts) {
                let truth = if feature.is_in(&sources) { "verified" } else { "stale" };
                let case = format!("seed {seed}: {} is {verdict}, not {truth}, after\n{story}", feature.needle);
                total += 1;
                if verdict == "unknown" {
                    unknown += 1;
                    println!("{case}");
                } else if verdict != truth {
                    wrong.push(case);
                }
            }
        }
    }
    println!("{total} verdicts: {} wrong, {unknown} unknown", wrong.len());
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(unknown * 100 < total * MOST_UNKNOWN_PERCENT);
}
