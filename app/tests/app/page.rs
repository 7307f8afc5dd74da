//! `export`.

use std::fs::{self, File};
use std::io;

use crate::support::Folder;

#[test]
fn export_has_what_the_server_serves_and_overwrites_nothing() {
    let folder = Folder::new();
    assert_eq!(folder.run("export site").status, 0);
    let server = folder.serve("serve --game raid --addr 127.0.0.1:0");
    assert_eq!(fs::read(folder.path().join("site/index.html")).unwrap(), server.get("/"));
    let assets = fs::read_dir(folder.path().join("site/assets")).unwrap();
    assert!(assets.flatten().any(|it| it.path().extension().is_some_and(|end| end == "wasm")));
    assert!(!folder.path().join("site/admin.html").exists());
    folder.run("export site").assert_fails(1, "site is not empty");
}

#[test]
fn zip_has_its_index_at_the_top_with_the_settings_as_text() {
    let folder = Folder::new();
    let line = r#"export itch.ZIP --server wss://play.example.com --start ?offline=raid&a="><b"#;
    assert_eq!(folder.run(line).status, 0);
    let mut zip =
        zip::ZipArchive::new(File::open(folder.path().join("itch.ZIP")).unwrap()).unwrap();
    let index = io::read_to_string(zip.by_name("index.html").unwrap()).unwrap();
    let head = index.split_once("</head>").unwrap().0;
    assert!(head.contains(r#"<meta name="tickhost-server" content="https://play.example.com/">"#));
    assert!(
        head.contains(r#"<meta name="tickhost-start" content="offline=raid&amp;a=&quot;>&lt;b">"#)
    );
    folder.run("export other --server play").assert_fails(2, "expected a server's URL");
}
