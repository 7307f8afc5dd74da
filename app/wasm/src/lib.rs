//! The WASM module of the page.

pub mod landscape;

tickhost_wasm::export_games!(tickhost_city::City, tickhost_wilds::Wilds, tickhost_raid::Raid);
