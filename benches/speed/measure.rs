//! Times and memory of whole processes.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

pub struct Job {
    folder: PathBuf,
    words: Vec<String>,
    input: String,
    preparation: Option<String>,
}

impl Job {
    pub fn new(folder: &Path, line: &str) -> Job {
        Job { folder: folder.to_owned(), words: shlex::split(line).unwrap(), input: String::new(), preparation: None }
    }

    pub fn input(self, input: String) -> Job {
        Job { input, ..self }
    }

    /// A script to run before each measurement, and outside it.
    pub fn after(self, script: &str) -> Job {
        Job { preparation: Some(script.to_owned()), ..self }
    }

    fn start(&self) -> Child {
        let program = if self.words[0] == "takeover" { env!("CARGO_BIN_EXE_takeover") } else { &self.words[0] };
        let mut command = Command::new(program);
        command.args(&self.words[1..]).current_dir(&self.folder).envs(crate::data::SEALED);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(self.input.as_bytes()).unwrap();
        child
    }

    /// The data is clean, so a failure means that something else was measured.
    fn milliseconds(&self) -> f64 {
        if let Some(script) = &self.preparation {
            crate::data::sh(&self.folder, script);
        }
        let start = Instant::now();
        assert!(self.start().wait().unwrap().success(), "{:?} failed in {:?}", self.words, self.folder);
        start.elapsed().as_secs_f64() * 1000.0
    }
}

/// Medians of alternating runs, after one that warms the caches. The fastest baseline counts.
pub fn compare(what: &str, ours: &Job, baselines: &[Job], runs: usize) {
    let jobs: Vec<&Job> = [ours].into_iter().chain(baselines).collect();
    let rounds: Vec<Vec<f64>> = (0..=runs).map(|_| jobs.iter().map(|job| job.milliseconds()).collect()).collect();
    let median = |index: usize| {
        let mut times: Vec<f64> = rounds[1..].iter().map(|round| round[index]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    let fastest = (1..jobs.len()).min_by(|&a, &b| median(a).total_cmp(&median(b)));
    let ratio = |index: usize| {
        format!(
            "{:8.3} times {} ({:.1} ms)",
            median(0) / median(index),
            jobs[index].words[..2].join(" "),
            median(index)
        )
    };
    println!("{what:40} {:8.1} ms {}", median(0), fastest.map(ratio).unwrap_or_default());
}

/// Of takeover's own process, without git's. Only Linux tells.
pub fn peak_memory(what: &str, job: &Job) {
    let (mut child, mut peak) = (job.start(), None);
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let high_water = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = high_water.and_then(|field| field.trim_end_matches("kB").trim().parse::<f64>().ok()).or(peak);
    }
    assert!(child.wait().unwrap().success());
    println!("{what:40} {} at most", peak.map_or("unknown".to_owned(), |peak| format!("{:8.1} MB", peak / 1024.0)));
}
