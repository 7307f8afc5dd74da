//! See [`tickhost_fuzz::levels`].
#![no_main]

libfuzzer_sys::fuzz_target!(
    init: tickhost_fuzz::sow("levels", tickhost_fuzz::levels::seeds()),
    |bytes: &[u8]| {
        _ = tickhost_fuzz::levels::run(bytes);
    }
);
