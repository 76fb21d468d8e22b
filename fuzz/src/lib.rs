//! The claims that the property tests make, exported for the fuzz targets.

#[path = "../../tests/it/support/claims.rs"]
mod claims;

pub fn bowling(text: &str) {
    claims::bowling(text);
}

pub fn poker(text: &str) {
    claims::poker(text);
}

pub fn table(text: &str) {
    claims::table(text);
}

pub fn word(text: &str) {
    claims::word(text);
}

pub fn script(text: &str) {
    claims::script(text);
}

pub fn sheet(bytes: &[u8]) {
    claims::sheet(bytes);
}

pub fn render(bytes: &[u8]) {
    claims::render(bytes);
}
