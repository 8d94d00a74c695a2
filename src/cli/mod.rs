//! The command line: parses, dispatches, and turns the outcome into an exit code.
//!
//! The words for each command and argument are in the catalogue's `help.txt`.

mod brief;
mod check;
pub mod hook;
mod install;
mod notes;
mod recover;
mod redact;
mod scan;
mod show;
mod sync;
pub mod terminal;
mod verify;
mod write;

use std::env;
use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use crate::commands::install::Hook;
use crate::error::{Access, Error, Result};
use crate::report::{self, Voice, help};
use crate::workspace::project::Project;

#[derive(Parser)]
#[command(name = "takeover", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    brief: brief::Brief,
    #[arg(short = 'C', global = true)]
    folder: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Brief(brief::Brief),
    Show(show::Show),
    Check(check::Check),
    Scan(scan::Scan),
    Redact(redact::Redact),
    Write(Box<write::Write>),
    Lint(write::Lint),
    Verify(verify::Verify),
    Sync(sync::Sync),
    List(notes::List),
    Log(notes::Log),
    Restore(notes::Restore),
    Recover(recover::Recover),
    Dismiss,
    Install(install::Install),
    Uninstall(install::Uninstall),
    Doctor(install::Doctor),
    Hook(hook::Arguments),
    Completions { shell: clap_complete::Shell },
    Man,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Args)]
struct Output {
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Output {
    fn print(&self, text: impl FnOnce() -> String, json: impl FnOnce() -> String) -> Result<()> {
        terminal::print(&if self.format == Format::Json { json() } else { text() })
    }
}

enum Outcome {
    Fine,
    Findings,
    /// The reason has been printed.
    Misused,
}

impl Outcome {
    fn fine_if(is_fine: bool) -> Outcome {
        if is_fine { Outcome::Fine } else { Outcome::Findings }
    }
}

pub fn run(arguments: Vec<OsString>) -> ExitCode {
    // A panic's message may quote the text that was being read.
    panic::set_hook(Box::new(|panic| {
        terminal::remark(&panic.location().map(report::error::bug_at).unwrap_or_default())
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| dispatch(&arguments))).unwrap_or(Err(Error::Bug)) {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(1),
        Ok(Outcome::Misused) => ExitCode::from(2),
        Err(error) => {
            terminal::remark(&Voice::here(|voice| report::error::text(voice, &error)));
            ExitCode::from(2)
        }
    }
}

fn dispatch(mut arguments: &[OsString]) -> Result<Outcome> {
    arguments = arguments.get(1..).unwrap_or_default();
    // The parser takes no command after a flag, since the other flags there are the brief's.
    while let [flag, folder, rest @ ..] = arguments
        && flag == "-C"
    {
        enter(Path::new(folder))?;
        arguments = rest;
    }
    // Git's own calls skip the parser, which takes longer to set up than a quiet hook takes to run.
    if let [command, name, rest @ ..] = arguments
        && command == "hook"
        && name.to_str().and_then(Hook::named).is_some()
        && rest.first().is_none_or(|first| first != "--help" && first != "-h")
    {
        return hook::run(name.to_str(), rest).map(Outcome::fine_if);
    }
    let line = [&["takeover".into()], arguments].concat();
    let cli = match Cli::try_parse_from(&line) {
        Ok(cli) => cli,
        Err(misuse) if misuse.use_stderr() => {
            terminal::remark(&Voice::here(|voice| report::usage::text(voice, &misuse)));
            return Ok(Outcome::Misused);
        }
        Err(_) => return print_help(&line),
    };
    cli.folder.iter().try_for_each(|folder| enter(folder))?;
    match cli.command.unwrap_or(Command::Brief(cli.brief)) {
        Command::Brief(command) => command.run(),
        Command::Show(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Scan(command) => command.run(),
        Command::Redact(command) => command.run(),
        Command::Write(command) => command.run(),
        Command::Lint(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Sync(command) => command.run(),
        Command::List(command) => command.run(),
        Command::Log(command) => command.run(),
        Command::Restore(command) => command.run(),
        Command::Recover(command) => command.run(),
        Command::Dismiss => notes::dismiss(),
        Command::Install(command) => command.run(),
        Command::Uninstall(command) => command.run(),
        Command::Doctor(command) => command.run(),
        Command::Hook(command) => command.run(),
        Command::Completions { shell } => print_completions(shell),
        Command::Man => terminal::print_verbatim(&Voice::here(|voice| help::man_page(voice, Cli::command())))
            .map(|()| Outcome::Fine),
    }
}

/// As in git, an empty name stays where it is.
fn enter(folder: &Path) -> Result<()> {
    if folder.as_os_str().is_empty() {
        return Ok(());
    }
    env::set_current_dir(folder).map_err(|cause| Error::Io { access: Access::Enter, path: folder.to_owned(), cause })
}

/// Only a line that asks for help, or for the version, pays for the words: it is parsed again with them.
fn print_help(line: &[OsString]) -> Result<Outcome> {
    let answer = described().try_get_matches_from(line).err().map(|help| help.render().ansi().to_string());
    terminal::print(&answer.unwrap_or_default()).map(|()| Outcome::Fine)
}

fn print_completions(shell: clap_complete::Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut described(), "takeover", &mut script);
    terminal::print_verbatim(&String::from_utf8_lossy(&script)).map(|()| Outcome::Fine)
}

fn described() -> clap::Command {
    Voice::here(|voice| help::described(voice, Cli::command()))
}

fn project() -> Result<Project> {
    Project::open(Path::new("."))
}

/// For commands that read or write notes.
fn checkout() -> Result<Project> {
    let project = project()?;
    project.require_work_tree().map(|()| project)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::config::Lang;

    #[test]
    fn every_command_and_argument_has_its_words() {
        let gaps = help::gaps(Cli::command());
        assert!(gaps.is_empty(), "add these to help.txt in each language: {gaps:?}");
    }

    #[test]
    fn every_example_parses() {
        for command in Cli::command().get_subcommands() {
            for &lang in Lang::value_variants() {
                for example in help::examples(lang, command.get_name()).lines() {
                    let words = shlex::split(example).unwrap().into_iter();
                    assert!(
                        Cli::try_parse_from(words.take_while(|word| word != ">" && word != "|")).is_ok(),
                        "{example}"
                    );
                }
            }
        }
    }
}
