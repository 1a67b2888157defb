//! What differs between a desktop and a browser tab, apart from where files are kept.
//!
//! In a browser these call the functions that the page keeps in `window.switchback`.

/// A page cannot quit, and has no files but those that it is handed.
pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");

#[cfg(target_arch = "wasm32")]
pub use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::*;

#[cfg(not(target_arch = "wasm32"))]
mod desktop {
    use crate::level::Source;

    const PROBE: &str = "SWITCHBACK_PROBE";

    pub fn ask_for_level() {}

    pub fn take_level() -> Option<(String, Vec<u8>)> {
        None
    }

    pub fn offer_level(_: &Source) {}

    pub fn when_hidden(_: impl Fn() -> bool + 'static) {}

    pub fn ask_for_text(_: &str) -> Option<String> {
        None
    }

    pub fn is_probed() -> bool {
        std::env::var_os(PROBE).is_some()
    }

    /// Prints a line on stdout, for a script that drives the window.
    pub fn publish(line: &str) {
        use std::io::Write;
        // A script that has stopped reading is no reason to stop the game.
        writeln!(std::io::stdout(), "{line}").ok();
    }
}

#[cfg(target_arch = "wasm32")]
mod browser {
    use js_sys::{Array, Function, Reflect, Uint8Array};
    use wasm_bindgen::closure::Closure;
    use wasm_bindgen::{JsCast, JsValue};

    use crate::level::Source;

    fn call(name: &str, arguments: &[JsValue]) -> Option<JsValue> {
        let page = Reflect::get(&js_sys::global(), &"switchback".into()).ok()?;
        let function: Function = Reflect::get(&page, &name.into()).ok()?.dyn_into().ok()?;
        function.apply(&page, &arguments.iter().collect()).ok()
    }

    /// Opens the browser's file chooser.
    pub fn ask_for_level() {
        call("askForLevel", &[]);
    }

    /// The name and bytes of a file that the player chose or dropped on the page.
    pub fn take_level() -> Option<(String, Vec<u8>)> {
        let file: Array = call("takeLevel", &[])?.dyn_into().ok()?;
        Some((file.get(0).as_string()?, Uint8Array::new(&file.get(1)).to_vec()))
    }

    /// Hands the player a level as a download.
    pub fn offer_level(source: &Source) {
        call("offerLevel", &[source.name.as_str().into(), (&*source.text).into()]);
    }

    /// A line typed in the browser's own prompt, which brings up a touch screen's keyboard.
    pub fn ask_for_text(text: &str) -> Option<String> {
        call("askForText", &[text.into()])?.as_string()
    }

    /// Has the page call `save` when it is hidden or closed. If that fails, the browser asks first.
    pub fn when_hidden(save: impl Fn() -> bool + 'static) {
        call("whenHidden", &[Closure::<dyn Fn() -> bool>::new(save).into_js_value()]);
    }

    pub fn is_probed() -> bool {
        call("isProbed", &[]).is_some_and(|answer| answer.is_truthy())
    }

    pub fn publish(line: &str) {
        call("publish", &[line.into()]);
    }
}
