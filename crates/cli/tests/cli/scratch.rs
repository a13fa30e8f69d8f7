//! A folder to run samesay in, with its own cache and no mirror.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Scratch(tempfile::TempDir);

pub type Rows = Vec<HashMap<String, String>>;

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn write_pairs(&self, name: &str, pairs: &[(&str, &str)]) {
        let lines: String = pairs.iter().map(|(a, b)| format!("{a}\t{b}\n")).collect();
        self.write(name, format!("sentence1\tsentence2\n{lines}"));
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_samesay"));
        command.args(args).current_dir(self.0.path());
        command.env("SAMESAY_CACHE", self.path("cache")).env("SAMESAY_OFFLINE", "1").env_remove("SAMESAY_MIRROR");
        command
    }

    /// Standard output and standard error of a command that must end with `status`.
    pub fn exits(&self, status: i32, args: &[&str]) -> (String, String) {
        let Output { status: actual, stdout, stderr } = self.command(args).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(actual.code(), Some(status), "{args:?}: {stderr}");
        (stdout, stderr)
    }

    /// Standard output of a command that must succeed.
    pub fn ok(&self, args: &[&str]) -> String {
        self.exits(0, args).0
    }

    /// Runs a command that must fail with a message that holds each of `expected`.
    pub fn fails(&self, args: &[&str], expected: &[&str]) {
        let message = self.exits(1, args).1;
        for part in expected {
            assert!(message.contains(part), "`{part}` is not in: {message}");
        }
    }
}

pub fn rows(csv: &str) -> Rows {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().collect::<Result<_, _>>().unwrap()
}

pub fn column<'a>(rows: &'a Rows, name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

pub fn numbers(rows: &Rows, name: &str) -> Vec<f64> {
    column(rows, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

/// A file of the repository.
pub fn committed(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path).to_str().unwrap().into()
}
