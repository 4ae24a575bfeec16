//! The functions of assets/web/host.js.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// `wake` asks for a frame.
    pub fn connect(wake: JsValue);
    #[wasm_bindgen(js_name = takeReports)]
    pub fn take_reports() -> String;
    pub fn show(screen: &str);
    pub fn announce(words: &str);
    pub fn address() -> String;
    pub fn copy(text: &str);
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();

    /// Settles once the question is answered in full, or stopped.
    pub fn think(question: &str, deliver: &JsValue) -> js_sys::Promise;
    #[wasm_bindgen(js_name = stopThinking)]
    pub fn stop_thinking();

    #[wasm_bindgen(catch)]
    pub fn read(name: &str) -> Result<Option<String>, js_sys::Error>;
    #[wasm_bindgen(catch)]
    pub fn write(name: &str, text: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(catch, js_name = setAside)]
    pub fn set_aside(name: &str) -> Result<String, js_sys::Error>;
    #[wasm_bindgen(catch)]
    pub fn append(line: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(catch, js_name = readLog)]
    pub fn read_log() -> Result<String, js_sys::Error>;
    pub fn download(name: &str, text: &str);
}
