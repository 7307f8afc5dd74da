//! See [`tickhost_fuzz::snapshots`].
#![no_main]

libfuzzer_sys::fuzz_target!(
    init: tickhost_fuzz::sow("snapshots", tickhost_fuzz::snapshots::seeds()),
    |bytes: &[u8]| {
        _ = tickhost_fuzz::snapshots::run(bytes);
    }
);
