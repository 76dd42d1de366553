//! What all commands share: help, exit status, colour and pipes. Also the smallest commands.

use std::{fs, io};

use crate::sandbox::{Ran, Sandbox, repository};

/// The commands that `--help` lists.
fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.run("--help").stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.strip_prefix("  ")?.split(' ').next());
    let names = names.filter(|name| !["", "help"].contains(name));
    names.map(str::to_owned).collect()
}

#[test]
fn the_manual_has_every_command_and_option() {
    let sandbox = Sandbox::new();
    let manual = fs::read_to_string(repository("docs/commands.md")).unwrap();
    assert!(commands(&sandbox).contains(&"check".to_owned()));
    for command in commands(&sandbox) {
        assert!(
            manual.contains(&format!("sandtable {command}")),
            "{command}"
        );
        let help = sandbox.run(&format!("{command} -h")).stdout;
        let words = help.split(|c: char| c != '-' && !c.is_alphanumeric());
        for option in words.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(option), "{command} {option}");
        }
    }
}

/// Other systems always have a display, so the editor would open.
#[cfg(any(target_os = "linux", not(feature = "editor")))]
#[test]
fn with_no_display_the_other_commands_are_offered() {
    let sandbox = Sandbox::new();
    for line in ["", "edit example:naseby"] {
        let ran = sandbox.exits(2, line);
        for command in commands(&sandbox)
            .iter()
            .filter(|command| *command != "edit")
        {
            ran.says("need no display").says(&format!("\n  {command} "));
        }
    }
}

#[test]
fn a_wrong_call_is_status_2() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("chek stoke-lane", "check"),
        ("build stoke-lane", "--out"),
        ("preview nowhere", "nowhere"),
        ("preview example:nasby", "did you mean `naseby`"),
        ("preview stoke-lane --dice 5,x", "--dice"),
        ("unpack nowhere.sandtable out", "nowhere.sandtable"),
        ("edit nowhere", "nowhere"),
        (
            "explain unknown-referense",
            "did you mean `unknown-reference`",
        ),
    ] {
        assert_eq!(sandbox.exits(2, line).says(cause).stdout, "");
    }
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let sandbox = Sandbox::new();
    let is_coloured = |variables: &[&str], format: &str| {
        let mut command = sandbox.command(&format!("check stoke-lane --format {format}"));
        command.envs(variables.iter().map(|name| (name, "1")));
        Ran::of(0, &mut command).stdout.contains('\u{1b}')
    };
    assert!(!is_coloured(&[], "human"));
    assert!(is_coloured(&["CLICOLOR_FORCE"], "human"));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"], "human"));
    assert!(!is_coloured(&["CLICOLOR_FORCE"], "json"));
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let sandbox = Sandbox::new();
    for (status, line) in [
        (0, "preview example:naseby"),
        (0, "completions bash"),
        (1, "check stoke-lane --set scenario.turns=many"),
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            Ran::of(status, sandbox.command(line).stdout(writer)).stderr,
            ""
        );
    }
}

#[test]
fn every_listed_code_is_explained() {
    let sandbox = Sandbox::new();
    let list = sandbox.run("explain");
    for line in list.prints("unknown-reference").stdout.lines() {
        let code = line.split(' ').next().unwrap();
        sandbox.run(&format!("explain {code}")).prints(code);
    }
}

#[test]
fn completions_know_the_options() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        sandbox
            .run(&format!("completions {shell}"))
            .prints("deny-warnings");
    }
}
