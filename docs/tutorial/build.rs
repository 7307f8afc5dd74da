//! Does what the tutorial's reader does: copies the template, and makes each edit.
//!
//! A `diff` block starts with `--- PATH`, and `@@` parts its edits. A `rust` block starts with `// PATH`,
//! and is a new file.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

const TEMPLATE: [&str; 7] = [
    "levels/bungalow.json",
    "levels/terrace.json",
    "src/lib.rs",
    "tests/delivery.rs",
    "tuning.json",
    "web/src/main.ts",
    "web/tsconfig.json",
];

fn main() {
    let template = |path| read(&format!("../../template/{path}")).replace("removals", "movers");
    let mut files = BTreeMap::from(TEMPLATE.map(|path| (path, template(path))));
    let tutorial = read("../tutorial.md");
    for block in tutorial.split("```").skip(1).step_by(2) {
        let body = |start| block.strip_prefix(start)?.split_once('\n');
        if let Some((path, edits)) = body("diff\n--- ") {
            let text = files.get_mut(path).unwrap_or_else(|| panic!("the template has no {path}"));
            edits.split("@@\n").for_each(|edit| *text = apply(text, edit));
        } else if let Some((path, text)) = body("rust\n// ") {
            files.insert(path, text.to_owned());
        } else {
            assert!(
                block.starts_with("sh\n") || block.starts_with("toml\n"),
                "no file for {block}"
            );
        }
    }
    for (path, text) in files {
        let path = Path::new(&env::var_os("OUT_DIR").unwrap()).join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        // An included file cannot document its module.
        fs::write(path, text.replace("//!", "//")).unwrap();
    }
}

fn read(path: &str) -> String {
    println!("cargo::rerun-if-changed={path}");
    fs::read_to_string(path).unwrap()
}

fn apply(text: &str, edit: &str) -> String {
    let [before, after] = ['+', '-'].map(|absent| {
        let lines = edit.lines().filter(|line| !line.starts_with(absent));
        lines.map(|line| format!("\n{}", &line[1..])).collect::<String>()
    });
    assert!(text.matches(&before).count() == 1, "this should be in the template once:{before}");
    text.replace(&before, &after)
}
