//! With the feature `page`, builds the page under the target directory, for the binary to embed.

#[cfg(feature = "page")]
mod page;

fn main() {
    println!("cargo::rerun-if-changed=build/main.rs");
    #[cfg(feature = "page")]
    if let Err(error) = page::build() {
        let way_out = "For a server with no page, build with `--no-default-features`.";
        for line in error.to_string().lines().chain([way_out]) {
            println!("cargo::error={line}");
        }
        std::process::exit(1);
    }
}
