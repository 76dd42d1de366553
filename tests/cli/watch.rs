//! `sandtable check --watch`

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use crate::sandbox::{Sandbox, files_below};

/// The running program, which is ended even if the test fails.
struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(command: &mut Command) -> Self {
        let command = command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().expect("it starts");
        let stdout = BufReader::new(child.stdout.take().expect("a pipe"));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = stdout.lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    #[track_caller]
    fn prints(&self, text: &str) {
        let next = || self.1.recv_timeout(Duration::from_secs(60)).ok();
        let is_seen = std::iter::from_fn(next).any(|line| line.contains(text));
        assert!(is_seen, "never saw {text}");
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn copy(sandbox: &Sandbox, from: &str, to: &str) {
    for file in files_below(&sandbox.path(from)) {
        let bytes = sandbox.bytes(&format!("{from}/{file}"));
        sandbox.write(&format!("{to}/{file}"), bytes);
    }
}

#[test]
fn a_mods_base_is_seen_to_break_to_go_and_to_come_back() {
    let sandbox = Sandbox::new();
    copy(&sandbox, "stoke-lane", "kept");
    let watching = Watching::start(&mut sandbox.command("check stoke-lane-thorny --watch"));
    watching.prints("ok      stoke-lane-thorny");
    sandbox.replace("stoke-lane/rules.toml", "move = 15", "moev = 15");
    watching.prints("moev");
    sandbox.remove("stoke-lane");
    watching.prints("missing-base");
    copy(&sandbox, "kept", "stoke-lane");
    watching.prints("ok      stoke-lane-thorny");
}

/// Windows cannot rename the folder that a program is in.
#[cfg(unix)]
#[test]
fn a_folder_that_is_replaced_is_still_watched() {
    for (from, line) in [("", "check wadi --watch"), ("wadi", "check . --watch")] {
        let sandbox = Sandbox::new();
        let watching = Watching::start(sandbox.command(line).current_dir(sandbox.path(from)));
        watching.prints("no problems");
        fs::rename(sandbox.path("wadi"), sandbox.path("old")).unwrap();
        copy(&sandbox, "old", "wadi");
        for slip in ["infantri", "infamtry"] {
            let text = sandbox.text("old/forces.toml");
            let text = text.replacen("\"infantry\"", &format!("'{slip}'"), 1);
            sandbox.write("wadi/forces.toml", text);
            watching.prints(slip);
        }
    }
}
