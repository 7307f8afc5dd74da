//! Which side of the road a place drives on.

use glam::DVec2;

use super::Side;
use super::map::Map;

const LEFT_COUNTRIES: &str = "AG AI AU BB BD BM BN BS BT BW CC CK CX CY DM FJ FK GB GD GG GY HK ID \
    IE IM IN JE JM JP KE KI KN KY LC LK LS MO MS MT MU MV MW MY MZ NA NF NP NR NU NZ PG PK PN SB \
    SC SG SH SR SZ TC TH TK TL TO TT TV TZ UG UK VC VG VI WS ZA ZM ZW";

/// West, south, east and north. They are rough, and may be wrong near a land border.
const LEFT_BOXES: [[f64; 4]; 28] = [
    [-11.0, 49.9, 1.45, 61.0],     // Britain and Ireland
    [1.45, 51.3, 2.0, 53.0],       // East Anglia
    [-2.8, 49.1, -2.0, 49.8],      // The Channel Islands
    [14.1, 35.7, 14.7, 36.2],      // Malta
    [32.2, 34.5, 34.7, 35.8],      // Cyprus
    [11.5, -35.0, 41.0, -17.3],    // Southern Africa
    [25.0, -17.3, 41.0, -12.0],    // Zambia to Mozambique
    [31.0, -12.0, 41.0, 3.5],      // East Africa
    [55.0, -20.7, 58.0, -4.0],     // Mauritius and the Seychelles
    [66.5, 0.0, 92.3, 28.3],       // India, Bangladesh and Sri Lanka
    [70.0, 28.3, 79.0, 34.5],      // The Punjab
    [98.2, 5.0, 102.3, 17.8],      // Thailand
    [98.2, 17.8, 100.5, 20.0],     // Its north
    [95.0, -11.0, 119.5, 6.8],     // Malaysia, Singapore and western Indonesia
    [119.5, -11.0, 163.0, 4.0],    // Eastern Indonesia to the Solomons
    [113.5, 22.1, 114.45, 22.22],  // Macau
    [113.85, 22.1, 114.45, 22.51], // Hong Kong
    [129.5, 30.0, 142.2, 41.6],    // Japan
    [139.3, 41.3, 146.0, 45.6],    // Hokkaido
    [123.5, 24.0, 130.5, 30.0],    // Okinawa
    [112.0, -44.0, 154.0, -10.0],  // Australia
    [166.0, -48.0, 179.0, -34.0],  // New Zealand
    [176.5, -19.5, 180.0, -16.0],  // Fiji
    [-78.5, 17.6, -76.1, 18.6],    // Jamaica
    [-79.0, 23.5, -74.0, 27.3],    // The Bahamas
    [-61.9, 10.0, -59.3, 14.2],    // Trinidad to Barbados
    [-59.7, 3.0, -54.1, 8.5],      // Guyana and Suriname
    [-65.0, 32.2, -64.6, 32.5],    // Bermuda
];

/// By the country that most addresses name, or else by the place.
pub(super) fn guess(map: &Map, place: DVec2) -> Side {
    let of_left = |left| if left { Side::Left } else { Side::Right };
    // On a road, the tag marks an exception to the country's rule.
    let stated = map.relations.values().find_map(|it| it.tags.get("driving_side").parse().ok());
    let tags = map.node_tags.values().chain(map.ways.values().map(|way| &way.tags));
    let countries = tags.map(|it| it.get("addr:country")).filter(|it| it.len() == 2);
    let is_left = |code: &str| LEFT_COUNTRIES.split(' ').any(|it| it.eq_ignore_ascii_case(code));
    let votes: i64 = countries.map(|code| if is_left(code) { 1 } else { -1 }).sum();
    let holds = |&[west, south, east, north]: &[f64; 4]| {
        (west..=east).contains(&place.x) && (south..=north).contains(&place.y)
    };
    stated.unwrap_or(of_left(if votes == 0 { LEFT_BOXES.iter().any(holds) } else { votes > 0 }))
}
