//! The web page's worker: the engine without Bevy. assets/web/worker.js calls it.

#[cfg(target_family = "wasm")]
mod exports {
    use fourfold::session::Question;
    use fourfold::solver::{Book, Monitor, Solver};
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    #[derive(Default)]
    pub struct Engine(Solver);

    #[wasm_bindgen]
    impl Engine {
        #[wasm_bindgen(constructor)]
        pub fn new() -> Self {
            Self::default()
        }

        #[wasm_bindgen(js_name = setBook)]
        pub fn set_book(&mut self, bytes: Vec<u8>) -> Result<(), JsError> {
            self.0.set_book(Book::from_bytes(bytes)?);
            Ok(())
        }

        /// Questions and answers are JSON. The page stops a search by ending the worker.
        pub fn think(&mut self, question: &str, deliver: &js_sys::Function) -> Result<(), JsError> {
            let question: Question = serde_json::from_str(question)?;
            Ok(question.think(&mut self.0, &Monitor::default(), |answer| {
                deliver
                    .call1(&JsValue::NULL, &serde_json::to_string(&answer).expect("plain data").into())
                    .unwrap_throw();
            })?)
        }
    }
}

fn main() {}
