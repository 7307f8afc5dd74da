//! Accounts and join tokens, through the public API.

mod issuer;
mod join;
mod jwt;
mod keys;
mod names;
