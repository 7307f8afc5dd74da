//! Netcode.
