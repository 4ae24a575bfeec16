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
    /// The link that the page was opened with.
    #[wasm_bindgen(js_name = takeLink)]
    pub fn take_link() -> Option<String>;
    /// The id of the game that this tab showed before a reload.
    #[wasm_bindgen(js_name = ownGame)]
    pub fn own_game() -> Option<String>;
    pub fn copy(text: &str);
    pub fn share(link: &str);
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();

    /// `tell` gets each socket's events, the timer's, and the tab's hiding and showing.
    #[wasm_bindgen(js_name = listenToNetwork)]
    pub fn listen_to_network(tell: JsValue);
    #[wasm_bindgen(js_name = openSocket)]
    pub fn open_socket(id: u32, url: &str);
    #[wasm_bindgen(js_name = sendOnSocket)]
    pub fn send_on_socket(id: u32, text: &str);
    #[wasm_bindgen(js_name = closeSocket)]
    pub fn close_socket(id: u32);
    #[wasm_bindgen(js_name = setTimer)]
    pub fn set_timer(milliseconds: Option<u32>);
    /// Puts these words in the tab's title. A hidden tab also chimes.
    #[wasm_bindgen(js_name = setCall)]
    pub fn set_call(words: Option<&str>, volume: u8);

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
