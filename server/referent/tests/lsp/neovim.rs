//! The shipped Neovim settings, in a headless Neovim.

use std::{path::Path, process::Command};

#[test]
fn neovim_hovers_jumps_and_highlights() {
    if Command::new("nvim").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI must install Neovim 0.11 or later");
        return eprintln!("skipped: Neovim is not installed");
    }
    let (here, home) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let programs = Path::new(env!("CARGO_BIN_EXE_referent")).parent().unwrap().to_owned();
    let path =
        std::env::join_paths([programs].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())))
            .unwrap();
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "-n", "-i", "NONE", "-u"]).arg(here.join("../../editors/neovim/referent.lua"));
    neovim
        .arg("-l")
        .arg(here.join("tests/lsp/neovim.lua"))
        .current_dir(&home)
        .env("PATH", path)
        .env("EXTENSIONS", crate::shipped::edited_extensions().join(" "))
        .env("XDG_STATE_HOME", home.path());
    let output = neovim.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stdout), "Ann 王小明 김수희 Wilhelmina");
}
