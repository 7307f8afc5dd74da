//! The tests of the tutorial's game, and the types of its page.

mod delivery {
    include!(concat!(env!("OUT_DIR"), "/tests/delivery.rs"));
}

mod vase {
    include!(concat!(env!("OUT_DIR"), "/tests/vase.rs"));
}

#[cfg(unix)]
#[test]
fn page_passes_the_type_checker() {
    use std::path::Path;
    use std::{fs, os, process};

    let page = Path::new(env!("OUT_DIR")).join("web");
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web");
    let _ = fs::remove_file(page.join("node_modules"));
    os::unix::fs::symlink(web.join("node_modules"), page.join("node_modules")).unwrap();
    fs::create_dir_all(page.join("generated")).unwrap();
    let types = tickhost_core::schema::typescript::<movers::Game>();
    fs::write(page.join("generated/types.ts"), types).unwrap();
    // Every game's module has the same exports as the bundled one.
    fs::copy(web.join("app/src/tickhost-wasm.d.ts"), page.join("src/wasm.d.ts")).unwrap();
    let bindings = r#"export * from "tickhost-wasm"; export { default } from "tickhost-wasm";"#;
    fs::write(page.join("generated/tickhost.ts"), bindings).unwrap();

    let tsc = process::Command::new(web.join("node_modules/.bin/tsc")).current_dir(&page).output();
    let tsc = tsc.expect("scripts/setup installs the type checker");
    assert!(tsc.status.success(), "{}", String::from_utf8_lossy(&tsc.stdout));
}
