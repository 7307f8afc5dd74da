//! What the user may choose about a map.

use std::str::FromStr;

/// How a map becomes a level. What is `None` is worked out from the file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapOptions {
    /// The side of the road that traffic keeps to.
    pub drive_on: Option<Side>,
    /// The part to take.
    pub crop: Option<Crop>,
}

/// A side of the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// As in Britain.
    Left,
    /// As in France.
    Right,
}

impl FromStr for Side {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match &*text.to_lowercase() {
            "left" => Ok(Self::Left),
            "right" => Ok(Self::Right),
            _ => Err("write `left` or `right`".into()),
        }
    }
}

/// A part of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Crop {
    /// A square about the middle, by its side in metres.
    Square(f32),
    /// The west, south, east and north edges, in degrees.
    Degrees([f64; 4]),
}

impl FromStr for Crop {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[side]) if (20.0..=1e6).contains(&side) => Ok(Self::Square(side as f32)),
            Ok(&[west, south, east, north]) if is_box([west, south, east, north]) => {
                Ok(Self::Degrees([west, south, east, north]))
            }
            _ => Err("write a size of 20 m or more, or WEST,SOUTH,EAST,NORTH in degrees".into()),
        }
    }
}

/// Whether these edges enclose some of the Earth.
pub(super) fn is_box([west, south, east, north]: [f64; 4]) -> bool {
    let rises = |low: f64, high: f64, most: f64| -most <= low && low < high && high <= most;
    rises(west, east, 180.0) && rises(south, north, 90.0)
}
