use std::path::Path;

use crate::support::{EXAMPLE, EXECUTABLE, Machine, in_repository, tool};

#[test]
fn neovim_shows_the_mapa_mistake_and_its_fix_and_follows_the_lenses() {
    let Some(nvim) = tool(&[in_repository("target/tools/bin/nvim"), "nvim".into()]) else { return };
    let home = tempfile::tempdir().unwrap();
    let folders = std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let path = std::iter::once(Path::new(EXECUTABLE).parent().unwrap().to_owned()).chain(folders);
    let machine = Machine::bare();
    let output = machine
        .command(nvim)
        .args([
            "--headless",
            "--clean",
            "-n",
            "--cmd",
            "set runtimepath+=editors/neovim",
            "-l",
            "tests/neovim/session.lua",
            EXAMPLE,
        ])
        .current_dir(in_repository(""))
        .env("PATH", std::env::join_paths(path).unwrap())
        .envs(["XDG_STATE_HOME", "XDG_CACHE_HOME"].map(|name| (name, home.path())))
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "all steps passed\n",
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}
