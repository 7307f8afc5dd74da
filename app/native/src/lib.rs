//! The C library for the bundled games.

tickhost_native::export_games!(tickhost_city::City, tickhost_wilds::Wilds, tickhost_raid::Raid);
