//! Maps as they are saved, cropped and damaged.

use tickhost_level::{Crop, MapOptions, Side};

use crate::assert_says;
use crate::extract::Extract;
use crate::model::read;

fn varint(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number > 0x7f {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

fn field(tag: u8, bytes: &[u8]) -> Vec<u8> {
    [&[tag << 3 | 2], &varint(bytes.len() as u64)[..], bytes].concat()
}

fn signed(tag: u8, numbers: &[i64]) -> Vec<u8> {
    let bytes = numbers.iter().flat_map(|n| varint((n << 1 ^ n >> 63) as u64));
    field(tag, &bytes.collect::<Vec<_>>())
}

/// A primary road of three dense nodes, with lights at the second.
fn pbf() -> Vec<u8> {
    let frame = |kind: &str, blob: Vec<u8>| {
        let header = [field(1, kind.as_bytes()), vec![3 << 3], varint(blob.len() as u64)].concat();
        [(header.len() as u32).to_be_bytes().into(), header, blob].concat()
    };
    let strings = ["", "highway", "primary", "traffic_signals"].map(|it| field(1, it.as_bytes()));
    let dense = [
        signed(1, &[1, 1, 1]),
        signed(8, &[515_000_000, 5000, 0]),
        signed(9, &[-1_000_000, 0, 5000]),
        field(10, &[0, 1, 3, 0, 0]),
    ];
    let way = [vec![1 << 3, 7], field(2, &[1]), field(3, &[2]), signed(8, &[1, 1, 1])];
    let groups = [field(2, &dense.concat()), field(3, &way.concat())].map(|it| field(2, &it));
    let block = [field(1, &strings.concat()), groups.concat()].concat();
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&block, 6);
    [frame("OSMHeader", field(1, &field(4, b"DenseNodes"))), frame("OSMData", field(3, &packed))]
        .concat()
}

#[test]
fn both_encodings_read_alike() {
    let xml = "\u{feff}<osm>\r\n<node id='1' lat='51.5' lon='-0.1'/>\r\n\
        <node id='2' lat='51.5005' lon='-0.1'><tag k='highway' v='traffic_signals'/></node>\
        <node id='3' lat='51.5005' lon='-0.0995'/>\
        <way id='7'><nd ref='1'/><nd ref='2'/><nd ref='3'/><tag k='highway' v='primary'/></way>\
        <way id='8' action='delete'><nd ref='1'/><nd ref='3'/><tag k='highway' v='road'/></way></osm>";
    let level = read(&[("Soho.OSM", xml.as_bytes())]).unwrap().level;
    assert_eq!((&*level.name, level.roads.len(), level.signals.len()), ("Soho", 1, 1));
    assert_eq!(read(&[("Soho.Osm.PBF", &pbf())]).unwrap().level, level);
}

#[test]
fn bad_files_say_what_is_wrong() {
    let (xml, pbf) = (Extract::new().with_crossroads().xml(), pbf());
    for (name, bytes, words) in [
        ("a.osm", &b""[..], "empty"),
        ("a.osm", b"<html></html>", "not OpenStreetMap XML"),
        ("a.osm", b"\x1f\x8b\x08", "unpack it"),
        ("a.osm", b"<osm/>", "no road"),
        ("a.osm", b"<osm>\n<way id='x'/></osm>", "a.osm:2:1: the `id` of this <way>"),
        ("a.osm", b"<osm><way id='1'></osm>", "damaged"),
        ("a.osm", xml.replace("</osm>", "").as_bytes(), "cut short"),
        ("a.osm.pbf", b"tiles", "not an OpenStreetMap PBF"),
        ("a.osm.pbf", &pbf[..pbf.len() - 9], "cut short"),
    ] {
        assert_says(read(&[(name, bytes)]).unwrap_err(), &[name, words]);
    }
}

#[test]
fn missing_nodes_and_outliers_are_warnings() {
    let mut map = Extract::new().with_crossroads();
    map.way(&[[100, 0], [100, 100], [900_000, 100]], "highway=road");
    map.body +=
        "<way id='9'><nd ref='1'/><nd ref='99'/><nd ref='4'/><tag k='highway' v='road'/></way>";
    let imported = map.import();
    assert_says(&imported.warnings[0], &["missing nodes", ": 9"]);
    assert_says(&imported.warnings[1], &["outliers", ": 7"]);
    assert_eq!(imported.level.roads.len(), 3);
    assert!(imported.bounds.1.x < 150.0);
}

fn options(drive_on: Option<Side>, crop: Option<Crop>) -> MapOptions {
    let mut options = MapOptions::default();
    (options.drive_on, options.crop) = (drive_on, crop);
    options
}

#[test]
fn roads_end_at_the_crop() {
    let mut map = Extract::new().with_crossroads();
    map.body += "<bounds minlon='-120.0005' maxlon='-119.9995' minlat='-0.0005' maxlat='0.0005'/>";
    let import = |crop: &str| map.import_with(options(None, crop.parse().ok()));
    let reach = |crop| import(crop).unwrap().level.roads[0].points[2].x.round();
    assert_eq!(["", "60", "-120.0002,-0.0002,-119.9998,0.0002"].map(reach), [56.0, 30.0, 22.0]);
    assert_says(import("5,5,5.01,5.01").unwrap_err(), &["no road", "crop"]);
    for text in ["0", "nan", "1,2", "3,0,1,1", "0,0,1,91"] {
        assert_says(text.parse::<Crop>().unwrap_err(), &["WEST,SOUTH,EAST,NORTH"]);
    }
}

#[test]
fn the_side_comes_from_the_option_the_tags_or_the_place() {
    let on_left = |lat, lon, tags, drive_on| {
        let mut map = Extract::at(lat, lon).with_crossroads();
        map.node([9, 9], tags);
        map.import_with(options(drive_on, None)).unwrap().level.drives_on_left
    };
    assert!(on_left(-32.0, 115.8, "", None) && on_left(35.7, 139.7, "", None));
    assert!(!on_left(48.9, 2.3, "", None) && !on_left(37.5, 127.0, "", None));
    assert!(on_left(0.0, -120.0, "addr:country=GB", None));
    assert!(!on_left(51.5, -0.1, "addr:country=GB", Some(Side::Right)));
}
