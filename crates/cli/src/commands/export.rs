//! Writes the page where a static host can serve it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use miette::{Result, miette};
use tickhost_server::{Page, ServerUrl};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::failure::Outcome;
use crate::{files, output};

const ADMIN_PAGE: [&str; 3] = ["admin.html", "admin-licenses.txt", "assets/admin-"];

type Files = [(String, Vec<u8>)];

#[derive(Args)]
pub(crate) struct ExportArgs {
    /// A new or empty folder, or a .zip file
    #[arg(value_name = "DIR|FILE.zip")]
    to: PathBuf,
    /// The server that the page plays on, which must allow the page's origin [default: none, so it plays offline]
    #[arg(long, value_name = "URL")]
    server: Option<ServerUrl>,
    /// What the page opens with, as the query of its address, such as offline=raid or menu=1
    #[arg(long, value_name = "QUERY")]
    start: Option<String>,
}

pub(crate) fn run(args: &ExportArgs, page: &Page) -> Outcome {
    let mut files = page.files().map_err(|error| miette!("cannot read the page: {error}"))?;
    // The operator's page works only where its server serves it.
    files.retain(|(path, _)| !ADMIN_PAGE.iter().any(|start| path.starts_with(start)));
    let Some((_, index)) = files.iter_mut().find(|(path, _)| path == "index.html") else {
        let help =
            "build it with its default features or, in a project from `new`, run `page` first";
        return Err(miette!(help = help, "this binary has no page").into());
    };
    *index = with_settings(&String::from_utf8_lossy(index), args)?.into_bytes();

    let written = if args.to.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) {
        write_zip(&args.to, &files)
    } else {
        files::check_is_empty(&args.to, files.iter().map(|(path, _)| &**path))?;
        files.iter().try_for_each(|(path, bytes)| files::write(&args.to.join(path), bytes))
    };
    written.map_err(|error| miette!("{}: cannot write it: {error}", args.to.display()))?;
    Ok(output::line(format_args!("Wrote {} files to {}.", files.len(), args.to.display()))?)
}

fn with_settings(index: &str, args: &ExportArgs) -> Result<String> {
    let server = args.server.as_ref().map(|url| format!("{url}/"));
    let start = args.start.as_ref().map(|query| query.trim_start_matches('?').to_owned());
    let tag = |(name, value): (&str, Option<String>)| {
        let value = value?.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
        Some(format!("<meta name=\"tickhost-{name}\" content=\"{value}\">\n"))
    };
    let tags: String = [("server", server), ("start", start)].into_iter().filter_map(tag).collect();
    let (head, rest) =
        index.split_once("</head>").ok_or_else(|| miette!("index.html has no </head>"))?;
    Ok(format!("{head}{tags}</head>{rest}"))
}

fn write_zip(path: &Path, files: &Files) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut zip = ZipWriter::new(File::create(path)?);
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    zip.finish()?.flush()
}
