use std::fs;
use std::path::Path;

#[test]
fn header_is_what_the_source_gives() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let (fresh, committed) = (
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("tickhost.h"),
        root.join("include/tickhost.h"),
    );
    builder.generate().unwrap().write_to_file(&fresh);
    assert!(fs::read(&fresh).ok() == fs::read(&committed).ok(), "copy {fresh:?} to {committed:?}");
}
