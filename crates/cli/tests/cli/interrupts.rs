//! A command that is stopped or refused leaves the earlier output, and nothing else.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use crate::scratch::Scratch;

const TRAIN: [&str; 7] = ["vectors", "train", "-", "--dimensions", "2", "-o", "out/vectors"];

fn files(scratch: &Scratch) -> usize {
    fs::read_dir(scratch.path("out")).unwrap().count()
}

/// Starts `command`, which opens its output and a scratch file and then waits for text, and sends it `signal`.
fn signalled(scratch: &Scratch, command: &mut Command, signal: &str) -> Child {
    scratch.write("out/vectors", "earlier");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while files(scratch) < 3 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    assert!(Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap().success());
    child
}

#[test]
fn a_signal_leaves_no_partial_file() {
    for (signal, status) in [(libc::SIGINT, 130), (libc::SIGTERM, 143), (libc::SIGHUP, 129), (libc::SIGQUIT, 131)] {
        // The tests may have been started with the signal ignored. A child inherits that, but not a handler.
        signal_hook::flag::register_conditional_default(signal, std::sync::Arc::new(true.into())).unwrap();
        let scratch = Scratch::new();
        let mut child = signalled(&scratch, &mut scratch.command(&TRAIN), &format!("-{signal}"));
        let _open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(status));
        assert_eq!((files(&scratch), scratch.read("out/vectors")), (1, "earlier".into()));
    }
}

#[test]
fn nohup_still_outlives_its_terminal() {
    let scratch = Scratch::new();
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_samesay")).args(TRAIN).current_dir(scratch.path(""));
    let mut child = signalled(&scratch, &mut nohup, "-HUP");
    child.stdin.take().unwrap().write_all("cat dog\n".repeat(10).as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(scratch.read("out/vectors").starts_with("2 2\n"));
}

#[test]
fn a_write_protected_output_stays() {
    let scratch = Scratch::new();
    scratch.write_pairs("pairs.tsv", &[("It is open.", "It is shut.")]);
    scratch.write("kept.csv", "precious");
    fs::set_permissions(scratch.path("kept.csv"), std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    scratch.fails(&["predict", "pairs.tsv", "-o", "kept.csv"], &["write-protected"]);
    assert_eq!(scratch.read("kept.csv"), "precious");
}
