//! What all commands share: `-C`, wrapping, the man page and completions.

use crate::sandbox::Sandbox;

#[test]
fn another_folder_is_entered_as_git_enters_it() {
    let sandbox = Sandbox::project();
    sandbox.note_done("Discounts");
    let here = sandbox.sh("takeover");
    for arguments in ["-C kiosk", "-C kiosk brief", "brief -C kiosk", "-C home -C '' -C ../kiosk/src brief"] {
        assert_eq!(sandbox.sh(&format!("cd ..; takeover {arguments}")), here, "{arguments}");
    }
}

#[test]
fn the_man_page_and_completions_have_the_words_of_the_help() {
    let sandbox = Sandbox::empty();
    for (language, words) in [("en", "List the rules"), ("zh", "只列出规则")] {
        for command in ["man", "completions fish", "completions zsh"] {
            sandbox.run(&format!("TAKEOVER_LANG={language} takeover {command}")).exits(0).says(words);
        }
    }
    sandbox.sh("source <(takeover completions bash); complete -p takeover");
}

#[test]
#[cfg(target_os = "linux")]
fn only_prose_on_a_terminal_wraps() {
    let sandbox = Sandbox::project();
    sandbox.note(&format!("## Next action\n{}", "Count the stock again. ".repeat(4)));
    let on_a_terminal =
        |command| sandbox.sh(&format!("NO_COLOR=1 script -qec 'stty rows 24 cols 50; {command}' /dev/null"));
    let widest = |command| on_a_terminal(command).lines().map(|line| line.chars().count()).max().unwrap();
    assert!(widest("takeover brief") <= 50 && widest("takeover --help") <= 50);
    assert!(widest("takeover brief | cat") > 50 && widest("takeover brief --format json") > 50);
}
