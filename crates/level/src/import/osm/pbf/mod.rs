//! The `.osm.pbf` encoding.

mod census;
mod messages;

use glam::dvec2;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use prost::Message;

use self::messages::{Blob, BlobHeader, Block, Header};
use super::map::{Map, Relation, Tags, Way};
use crate::LevelError;

/// The format's own limit.
const BLOCK_BYTES: usize = 32 << 20;
/// A whole country would fill the memory.
const MAX_OBJECTS: usize = 10_000_000;
/// Two bytes of a block can stand for an object that takes a hundred.
const MAX_BLOCK_OBJECTS: usize = 2_000_000;
const MAX_UNPACKED_BYTES: usize = 1 << 30;
/// The kind of a relation's member that is a way.
const WAY: u32 = 1;

pub(super) fn is_pbf(bytes: &[u8]) -> bool {
    bytes.windows(9).take(16).any(|it| it == b"OSMHeader")
}

pub(super) fn parse(mut bytes: &[u8]) -> Result<Map, LevelError> {
    if !is_pbf(bytes) {
        let fix = "give an .osm.pbf extract; vector tiles are another format";
        return Err(LevelError::new("this is not an OpenStreetMap PBF file", fix));
    }
    let (mut map, mut unpacked) = (Map::default(), 0);
    while !bytes.is_empty() {
        let length = take(&mut bytes, 4)?.iter().fold(0, |sum, &byte| sum << 8 | byte as usize);
        let header: BlobHeader = decode(take(&mut bytes, length)?)?;
        let data = unpack(decode(take(&mut bytes, header.size as usize)?)?)?;
        unpacked += data.len();
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(too_large(format!(
                "the map unpacks to over {} GiB",
                MAX_UNPACKED_BYTES >> 30
            )));
        }
        if census::count(&data) > MAX_BLOCK_OBJECTS {
            return Err(too_large(format!(
                "a block has over {MAX_BLOCK_OBJECTS} objects and strings"
            )));
        }
        match &*header.kind {
            "OSMHeader" => read_header(decode(&data)?, &mut map)?,
            "OSMData" => read_block(decode(&data)?, &mut map).ok_or_else(damaged)?,
            _ => {}
        }
        if map.nodes.len() + map.ways.len() + map.relations.len() > MAX_OBJECTS {
            let problem = format!("the map has over {MAX_OBJECTS} nodes, ways and relations");
            return Err(too_large(problem));
        }
    }
    Ok(map)
}

fn too_large(problem: String) -> LevelError {
    LevelError::new(problem, "cut the town out of it with `osmium extract`")
}

fn damaged() -> LevelError {
    LevelError::new("the PBF data is damaged or cut short", "export or download the map again")
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], LevelError> {
    bytes.split_off(..count).ok_or_else(damaged)
}

fn decode<T: Message + Default>(bytes: &[u8]) -> Result<T, LevelError> {
    T::decode(bytes).map_err(|_| damaged())
}

fn unpack(blob: Blob) -> Result<Vec<u8>, LevelError> {
    match (blob.raw, blob.zlib) {
        (Some(raw), _) => Ok(raw),
        (_, Some(zlib)) => decompress_to_vec_zlib_with_limit(&zlib, BLOCK_BYTES).map_err(|error| {
            match error.status {
                TINFLStatus::HasMoreOutput => {
                    too_large(format!("a block inflates to over {} MiB", BLOCK_BYTES >> 20))
                }
                _ => damaged(),
            }
        }),
        _ => {
            Err(LevelError::new("its compression is not zlib", "write it again with `osmium cat`"))
        }
    }
}

fn read_header(header: Header, map: &mut Map) -> Result<(), LevelError> {
    let known = ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"];
    if let Some(feature) = header.required.iter().find(|it| !known.contains(&it.as_str())) {
        let problem = format!("it needs the feature {feature:?}, which is not read");
        return Err(LevelError::new(problem, "use a plain extract, without history"));
    }
    let edges = header.bounds.map(|it| [it.west, it.south, it.east, it.north]);
    map.bounds = edges.map(|edges| edges.map(|nano| nano as f64 / 1e9));
    Ok(())
}

/// Gives `None` if the block names a string that it does not hold.
fn read_block(block: Block, map: &mut Map) -> Option<()> {
    let strings = block.strings.unwrap_or_default().all;
    let text = |&n: &u32| Some(String::from_utf8_lossy(strings.get(n as usize)?).into_owned());
    let tags = |keys: &[u32], values: &[u32]| {
        let pairs = keys.iter().zip(values).map(|(key, value)| text(key).zip(text(value)));
        pairs.collect::<Option<_>>().map(Tags)
    };
    let step = f64::from(block.granularity.unwrap_or(100));
    let offset = dvec2(block.lon_offset as f64, block.lat_offset as f64);
    let place = |lon: i64, lat: i64| (offset + dvec2(lon as f64, lat as f64) * step) / 1e9;
    for group in block.groups {
        for node in group.nodes {
            map.add_node(node.id, place(node.lon, node.lat), tags(&node.keys, &node.values)?);
        }
        let dense = group.dense.unwrap_or_default();
        // Each node's keys and values alternate, and end with a zero.
        let mut words = dense.tags.iter();
        for ((id, lon), lat) in sums(&dense.ids).zip(sums(&dense.lons)).zip(sums(&dense.lats)) {
            let mut tags = Tags::default();
            while let Some(key) = words.next().filter(|&&key| key != 0) {
                tags.0.push((text(key)?, text(words.next()?)?));
            }
            map.add_node(id, place(lon, lat), tags);
        }
        for way in group.ways {
            for ((id, lon), lat) in sums(&way.nodes).zip(sums(&way.lons)).zip(sums(&way.lats)) {
                map.add_node(id, place(lon, lat), Tags::default());
            }
            let tags = tags(&way.keys, &way.values)?;
            map.ways.insert(way.id, Way { nodes: sums(&way.nodes).collect(), tags });
        }
        for it in group.relations {
            let members = sums(&it.members).zip(&it.roles).zip(&it.kinds);
            let ways = members.filter(|(_, kind)| **kind == WAY);
            let ways =
                ways.map(|((id, role), _)| Some((id, text(role)?))).collect::<Option<_>>()?;
            map.relations.insert(it.id, Relation { ways, tags: tags(&it.keys, &it.values)? });
        }
    }
    Some(())
}

/// The numbers of a list that holds the differences between them.
fn sums(deltas: &[i64]) -> impl Iterator<Item = i64> {
    deltas.iter().scan(0i64, |sum, &delta| {
        *sum = sum.wrapping_add(delta);
        Some(*sum)
    })
}
