use super::host;
use crate::app::thinking::Outbox;
use crate::session::Question;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::JsFuture;

/// Here a task runs on the page's own thread, so it only waits: the worker does the thinking.
#[derive(Default)]
pub struct Brain;

impl Brain {
    pub fn think(&mut self, question: Question, outbox: Outbox) -> impl Future<Output = ()> + use<> {
        let deliver = Closure::<dyn Fn(String)>::new(move |answer: String| {
            outbox.send(serde_json::from_str(&answer).expect("the worker is built with the page"));
        });
        let thought = host::think(&serde_json::to_string(&question).expect("plain data"), deliver.as_ref());
        async move {
            JsFuture::from(thought).await.ok();
            drop(deliver);
        }
    }

    pub fn stop(&mut self) {
        host::stop_thinking();
    }
}
