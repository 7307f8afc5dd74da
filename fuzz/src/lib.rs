//! What the fuzz targets do with their bytes. Each has `seeds`, which are sound inputs to start from, and `run`, which
//! may refuse its input but must not panic. It returns how much it accepted.

pub mod datagrams;
pub mod levels;
pub mod recordings;
mod session;
pub mod snapshots;
pub mod wire;

use std::path::Path;

/// Writes a target's seeds where `cargo fuzz` keeps its corpus.
pub fn sow(target: &str, seeds: Vec<Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    std::fs::create_dir_all(&folder).expect("the corpus can be made");
    for (index, seed) in seeds.iter().enumerate() {
        std::fs::write(folder.join(format!("seed-{index}")), seed)
            .expect("the corpus can be written");
    }
}

/// Messages, each after its length in two bytes.
fn split(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk()?;
        let message;
        (message, bytes) = rest.split_at(usize::from(u16::from_le_bytes(*length)).min(rest.len()));
        Some(message)
    })
}

fn join<T: AsRef<[u8]>>(messages: impl IntoIterator<Item = T>) -> Vec<u8> {
    let framed = |it: T| [&(it.as_ref().len() as u16).to_le_bytes(), it.as_ref()].concat();
    messages.into_iter().flat_map(framed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A seed that is refused at once would leave a target with nothing to explore.
    #[test]
    fn every_seed_gets_further_than_its_start() {
        let check = |name: &str, seeds: Vec<Vec<u8>>, run: fn(&[u8]) -> usize| {
            assert!(!seeds.is_empty(), "{name}");
            for (index, seed) in seeds.iter().enumerate() {
                assert!(run(seed) > run(&seed[..2]), "{name} {index}");
            }
        };
        check("wire", wire::seeds(), wire::run);
        check("snapshots", snapshots::seeds(), snapshots::run);
        check("datagrams", datagrams::seeds(), datagrams::run);
        check("recordings", recordings::seeds(), recordings::run);
        check("levels", levels::seeds(), levels::run);
    }
}
