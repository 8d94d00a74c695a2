//! `--help` and the man page: the parser's commands and arguments, with their words from `help.txt`.

use clap::{Arg, Command};

use super::messages::look_up_help;
use super::style::{self, paint};
use super::{Voice, lines};

/// The commands, by what the user wants.
const GROUPS: [(&str, &[&str]); 5] = [
    ("resume", &["brief", "show", "check", "recover", "dismiss"]),
    ("leave", &["write", "lint", "verify", "sync"]),
    ("guard", &["scan", "redact"]),
    ("find", &["list", "log", "restore"]),
    ("set_up", &["install", "uninstall", "doctor", "hook", "completions", "man", "help"]),
];

/// Gives the program, its commands and their arguments their words.
pub fn described(voice: &Voice, mut program: Command) -> Command {
    program.build();
    describe(voice, program.mut_subcommands(|command| describe(voice, command)))
}

/// One page, with a section for each command.
pub fn man_page(voice: &Voice, program: Command) -> String {
    let program = described(voice, program.disable_help_subcommand(true));
    let escaped = |text: &str| style::strip(text).replace('\\', "\\e").replace('-', "\\-");
    let section = |title: String, command: &Command| {
        let help = lines(escaped(&page(voice, command)).lines().map(|line| format!("\\&{line}")));
        format!(".SH \"{title}\"\n.nf\n{help}.fi\n")
    };
    let [name, overview] = ["name", "overview"].map(|part| words(voice, "heading", part).unwrap_or_default());
    let (version, about) = (env!("CARGO_PKG_VERSION"), look_up_help(voice.lang, "takeover").unwrap_or_default());
    let opening = format!(".TH TAKEOVER 1 \"\" \"takeover {version}\"\n.SH {name}\ntakeover \\- {}\n", escaped(&about));
    let commands =
        program.get_subcommands().map(|it| section(format!("TAKEOVER {}", it.get_name().to_uppercase()), it));
    [opening, section(overview, &program)].into_iter().chain(commands).collect()
}

fn words(voice: &Voice, owner: &str, part: &str) -> Option<String> {
    look_up_help(voice.lang, &format!("{owner}.{part}"))
}

/// Without a command, the program takes the arguments of `brief`.
fn argument_words(voice: &Voice, command: &str, argument: &Arg) -> Option<String> {
    let owner = if command == "takeover" { "brief" } else { command };
    [owner, "any"].into_iter().find_map(|owner| words(voice, owner, argument.get_id().as_str()))
}

fn describe(voice: &Voice, command: Command) -> Command {
    let name = command.get_name().to_owned();
    let command = command
        .about(look_up_help(voice.lang, &name).unwrap_or_default())
        .after_help(words(voice, &name, "details").unwrap_or_default())
        .mut_args(|argument| match argument_words(voice, &name, &argument) {
            Some(help) => argument.help(help).long_help(None),
            None => argument,
        });
    let page = page(voice, &command);
    command.override_help(page)
}

fn page(voice: &Voice, command: &Command) -> String {
    let heading = |owner, part| paint(style::LABEL, words(voice, owner, part).unwrap_or_default());
    let section = |heading: String, body: String| (!body.is_empty()).then(|| format!("{heading}\n{body}"));
    let indented = |text: &str| lines(text.lines().map(|line| format!("  {}", line.trim_start())));
    let arguments = |are_positional: bool| {
        let shown = command.get_arguments().filter(|it| !it.is_hide_set() && it.is_positional() == are_positional);
        table(&shown.map(|argument| (spelling(argument), meaning(voice, argument))).collect::<Vec<_>>(), 0)
    };
    let usage = command.clone().render_usage().to_string();
    let name_width = command.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or(0);

    let mut sections = vec![
        command.get_about().map(|about| format!("{about}\n")),
        section(heading("heading", "usage"), indented(usage.trim_start_matches("Usage:"))),
    ];
    sections.extend(GROUPS.map(|(group, names)| {
        let members = names.iter().filter_map(|name| command.find_subcommand(name));
        let row =
            |it: &Command| (it.get_name().to_owned(), look_up_help(voice.lang, it.get_name()).unwrap_or_default());
        section(heading("group", group), table(&members.map(row).collect::<Vec<_>>(), name_width))
    }));
    sections.extend([
        section(heading("heading", "arguments"), arguments(true)),
        section(heading("heading", "options"), arguments(false)),
        words(voice, command.get_name(), "details").map(|details| details + "\n"),
        words(voice, command.get_name(), "examples")
            .and_then(|it| section(heading("heading", "examples"), indented(&it))),
    ]);
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn table(rows: &[(String, String)], least_width: usize) -> String {
    let width = rows.iter().map(|(name, _)| name.len()).fold(least_width, usize::max);
    lines(rows.iter().map(|(name, text)| format!("  {}  {text}", paint(style::LABEL, format!("{name:width$}")))))
}

fn spelling(argument: &Arg) -> String {
    match (argument.get_short(), argument.get_long()) {
        (Some(short), Some(_)) => format!("-{short}, {argument}"),
        _ => argument.to_string(),
    }
}

fn meaning(voice: &Voice, argument: &Arg) -> String {
    let mut text = argument.get_help().map(ToString::to_string).unwrap_or_default();
    if argument.get_action().takes_values() {
        let values = argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
        let defaults = argument.get_default_values().iter().map(|value| value.to_string_lossy().into_owned()).collect();
        let facts: [(&str, Vec<String>); 2] = [("values", values), ("default", defaults)];
        for (label, values) in facts.iter().filter(|(_, values)| !values.is_empty()) {
            text += &format!(" [{}{}]", words(voice, "heading", label).unwrap_or_default(), values.join(", "));
        }
    }
    text
}

/// What `help.txt` or [`GROUPS`] lacks. The build has already checked that each language has the same keys.
#[cfg(test)]
pub fn gaps(mut program: Command) -> Vec<String> {
    program.build();
    let (voice, mut gaps) = (Voice::plain(), Vec::new());
    for command in program.get_subcommands().filter(|command| command.get_name() != "help").chain([&program]) {
        let name = command.get_name();
        let keys = [name.to_owned(), format!("{name}.examples")];
        gaps.extend(keys.into_iter().filter(|key| look_up_help(voice.lang, key).is_none()));
        let wordless = command.get_arguments().filter(|argument| argument_words(&voice, name, argument).is_none());
        gaps.extend(wordless.map(|argument| format!("{name}.{}", argument.get_id())));
        if name != program.get_name() && !GROUPS.iter().any(|(_, names)| names.contains(&name)) {
            gaps.push(format!("{name} in GROUPS"));
        }
    }
    gaps
}

#[cfg(test)]
pub fn examples(lang: crate::workspace::config::Lang, command: &str) -> String {
    look_up_help(lang, &format!("{command}.examples")).unwrap_or_default()
}
