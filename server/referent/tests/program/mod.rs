//! Runs the real binary in a scratch folder.
#![allow(dead_code)]

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// A pronoun that any reader could take two ways.
pub const AMBIGUOUS: &str = "Ann told Sue that she had won.";

pub struct Folder(tempfile::TempDir);

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The environment that makes a program keep its cache here.
    pub fn as_home(&self) -> [(&str, &Path); 2] {
        ["XDG_CACHE_HOME", "HOME"].map(|name| (name, self.0.path()))
    }

    pub fn uri(&self, name: &str) -> String {
        tower_lsp_server::ls_types::Uri::from_file_path(self.path(name)).unwrap().as_str().into()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Writes a zip archive, such as a Word file.
    pub fn write_zip(&self, name: &str, parts: &[(&str, &str)]) -> &Self {
        let mut archive = zip::ZipWriter::new(fs::File::create(self.path(name)).unwrap());
        for (name, text) in parts {
            archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &[&str], input: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_referent"));
        command
            .args(arguments)
            .current_dir(&self.0)
            .envs(self.as_home())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut program = command.spawn().unwrap();
        program.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = program.wait_with_output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: output.status.code().unwrap(), out, errors }
    }
}

impl Outcome {
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, 0, "{}", self.errors);
        self.out
    }
}

/// An XLIFF file of these sources and targets.
pub fn xliff(units: &[[&str; 2]]) -> String {
    let unit = |(id, [source, target]): (usize, &[&str; 2])| {
        format!("<trans-unit id='{id}'>\n<source>{source}</source>\n<target>{target}</target>\n</trans-unit>\n")
    };
    let body: String = units.iter().enumerate().map(unit).collect();
    format!("<xliff version='1.2'><file><body>\n{body}</body></file></xliff>\n")
}
