//! Where bytes are kept: in files, or in the browser's storage under keys that look like paths.
//!
//! Both modules offer the same items, and nothing else in `store` knows which is in use.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod files;

#[cfg(target_arch = "wasm32")]
pub use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use files::*;
