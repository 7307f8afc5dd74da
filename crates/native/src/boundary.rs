//! How text and failures cross to C. No panic does.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

thread_local! {
    static ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's last call failed. It is empty if none has, and is good until the next that fails.
#[unsafe(no_mangle)]
pub extern "C" fn tickhost_error() -> *const c_char {
    ERROR.with_borrow(|error| error.as_ptr())
}

/// What `call` gives, or else false, zero or null, with the reason kept for [`tickhost_error`].
pub(crate) fn guard<T: Default>(call: impl FnOnce() -> Result<T>) -> T {
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        Err(format!("the game panicked: {}", tickhost_core::panic_message(&*panic)).into())
    });
    outcome.unwrap_or_else(|error| {
        ERROR.set(c_string(&error.to_string()));
        T::default()
    })
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// An argument that may not be null.
pub(crate) fn given<T>(argument: Option<T>, name: &str) -> Result<T> {
    Ok(argument.ok_or_else(|| format!("`{name}` is NULL"))?)
}

/// The text of an argument, which must be null or end in a zero.
pub(crate) unsafe fn optional_text<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    Ok(text.transpose().map_err(|_| format!("`{name}` is not UTF-8"))?)
}

/// The same, where null is a mistake.
pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    given(unsafe { optional_text(text, name) }?, name)
}
