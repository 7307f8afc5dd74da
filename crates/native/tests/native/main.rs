//! The C functions, called as C would. The app's tests compile the C example.
#![allow(unsafe_code)]

mod calls;
mod header;
