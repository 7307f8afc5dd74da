//! See [`tickhost_fuzz::recordings`].
#![no_main]

libfuzzer_sys::fuzz_target!(
    init: tickhost_fuzz::sow("recordings", tickhost_fuzz::recordings::seeds()),
    |bytes: &[u8]| {
        _ = tickhost_fuzz::recordings::run(bytes);
    }
);
