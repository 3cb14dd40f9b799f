//! A file as people save it gives what a clean one gives.

use std::process::Command;

use crate::support::{EXECUTABLE, json_lines, marks, read};

const SETTINGS: &str = "# The chip.\nchip = \"sm_86\"\n\n[rules]\n  out-of-bounds = \"off\"\n";
const WAYS: [fn(&str) -> String; 7] = [
    |text| text.into(),
    |text| format!("\u{feff}{text}"),
    |text| text.replace('\n', "\r\n"),
    |text| text.replace('\n', "\r"),
    |text| text.replace("  ", "\t").replace(" = ", "\t=\t"),
    |text| text.replace("// ", "// 温度 🚀 ").replace("# ", "# чип "),
    |text| text.trim_end().into(),
];

#[test]
fn check_fmt_and_run_are_the_same_in_each_way() {
    let example = read("examples/matmul_tiled.mlir");
    let printed: String = marks(&example, "OUTPUT").iter().map(|(_, line)| format!("{line}\n")).collect();
    let broken = example.replacen("arith.mulf", "arith.muli", 1);
    let line = broken.lines().position(|line| line.contains("arith.muli") && line.contains("f32")).unwrap() + 1;
    for (number, save) in WAYS.into_iter().enumerate() {
        let folder = tempfile::Builder::new().prefix("my [pröject] ").tempdir().unwrap();
        let call = |text: &str, arguments: &[&str]| {
            std::fs::write(folder.path().join("mlir-analyzer.toml"), save(SETTINGS)).unwrap();
            std::fs::write(folder.path().join("a.mlir"), save(text)).unwrap();
            Command::new(EXECUTABLE).args(arguments).arg("a.mlir").current_dir(&folder).output().unwrap()
        };
        let found = json_lines(&call(&broken, &["check", "--format=json"]));
        assert_eq!(found.iter().map(|own| &own["line"]).collect::<Vec<_>>(), [line], "way {number}");

        let ran = call(&example, &["run", "--device=cpu"]);
        assert_eq!(String::from_utf8_lossy(&ran.stdout), printed, "way {number}");
        assert!(String::from_utf8_lossy(&ran.stderr).contains("sm_86"), "way {number}");

        assert!(call(&example.replace("\n    ", "\n     "), &["fmt"]).status.success());
        let formatted = std::fs::read_to_string(folder.path().join("a.mlir")).unwrap();
        // Tabs become spaces, and an op's further lines keep their width.
        let lines =
            |text: &str| text.lines().map(|line| line.split_whitespace().collect::<String>()).collect::<Vec<_>>();
        let has_tabs = save("  ") == "\t";
        assert!(
            if has_tabs { lines(&formatted) == lines(&example) } else { formatted == save(&example) },
            "way {number}"
        );
    }
}
