//! A command that is stopped or refused leaves the earlier output, and nothing else.

use std::fs;
use std::process::{Command, Stdio};

use crate::scratch::Scratch;

#[test]
fn a_signal_leaves_no_partial_file() {
    for (signal, status) in [("-INT", 130), ("-TERM", 143)] {
        let scratch = Scratch::new();
        scratch.write("out/vectors", "earlier");
        let files = || fs::read_dir(scratch.path("out")).unwrap().count();
        // It opens its output and a scratch file, and then waits for text.
        let mut child = scratch.command(&["vectors", "train", "-", "-o", "out/vectors"]);
        let mut child = child.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let _open = child.stdin.take();
        while files() < 3 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        assert!(Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), Some(status));
        assert_eq!((files(), scratch.read("out/vectors")), (1, "earlier".into()));
    }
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
