//! See [`tickhost_fuzz::datagrams`].
#![no_main]

libfuzzer_sys::fuzz_target!(
    init: tickhost_fuzz::sow("datagrams", tickhost_fuzz::datagrams::seeds()),
    |bytes: &[u8]| {
        _ = tickhost_fuzz::datagrams::run(bytes);
    }
);
