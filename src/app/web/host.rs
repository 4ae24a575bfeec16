//! The functions of assets/web/host.js.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// `wake` asks for a frame, and `bindings` is the table of keys.
    pub fn connect(wake: JsValue, bindings: &str);
    #[wasm_bindgen(js_name = takeReports)]
    pub fn take_reports() -> String;
    pub fn show(screen: &str);
    pub fn announce(words: &str);
    pub fn address() -> String;
    pub fn copy(text: &str);
    pub fn share(link: &str);
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();

    /// Keeps a WebSocket open to this address, or to none.
    pub fn dial(url: Option<&str>);
    /// The first message of each connection.
    #[wasm_bindgen(js_name = setGreeting)]
    pub fn set_greeting(text: Option<&str>);
    pub fn send(text: &str);

    /// Settles once the question is answered in full, or stopped.
    pub fn think(question: &str, deliver: &JsValue) -> js_sys::Promise;
    #[wasm_bindgen(js_name = stopThinking)]
    pub fn stop_thinking();

    /// Keys and texts by turns, with null for a key that was removed.
    #[wasm_bindgen(catch, js_name = readChanges)]
    pub fn read_changes(wanted: Vec<String>) -> Result<Vec<JsValue>, js_sys::Error>;
    #[wasm_bindgen(js_name = markChangesRead)]
    pub fn mark_changes_read();
    #[wasm_bindgen(catch)]
    pub fn write(key: &str, text: Option<&str>) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(catch, js_name = keepDamaged)]
    pub fn keep_damaged(text: &str) -> Result<String, js_sys::Error>;
    #[wasm_bindgen(catch, js_name = readFormat1)]
    pub fn read_format_1(name: &str) -> Result<Option<String>, js_sys::Error>;
    #[wasm_bindgen(catch, js_name = removeFormat1)]
    pub fn remove_format_1(name: &str) -> Result<(), js_sys::Error>;

    pub fn download(name: &str, text: &str);
    /// The page reports when the file has been read, cut just past `limit`.
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file(limit: usize);
    #[wasm_bindgen(catch, js_name = takeFile)]
    pub fn take_file() -> Result<Vec<u8>, js_sys::Error>;
}
