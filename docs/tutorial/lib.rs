//! The game as it is at the end of the tutorial.

include!(concat!(env!("OUT_DIR"), "/src/lib.rs"));
