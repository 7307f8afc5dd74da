//! The WASM module of the page.

tickhost_wasm::export_games!(tickhost_city::City, tickhost_raid::Raid);
