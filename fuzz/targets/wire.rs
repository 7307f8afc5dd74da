//! See [`tickhost_fuzz::wire`].
#![no_main]

libfuzzer_sys::fuzz_target!(
    init: tickhost_fuzz::sow("wire", tickhost_fuzz::wire::seeds()),
    |bytes: &[u8]| {
        _ = tickhost_fuzz::wire::run(bytes);
    }
);
