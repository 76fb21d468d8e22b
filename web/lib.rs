//! The library's [`kata::Session`], for the page's worker. `src/engine/protocol.ts` lists the questions.

use js_sys::Function;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Session(kata::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.put(name, bytes);
    }

    pub fn edit(&mut self, name: &str, text: &str) {
        self.0.edit(name, text);
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub fn download(&self, name: &str) -> Option<Vec<u8>> {
        self.0.download(name)
    }

    pub fn ask(
        &mut self,
        question: &str,
        #[wasm_bindgen(unchecked_param_type = "(notice: string) => void")] notify: Function,
    ) -> Result<String, JsError> {
        let notify = move |notice: &str| drop(notify.call1(&JsValue::NULL, &notice.into()));
        Ok(self.0.ask(question, notify)?)
    }
}
