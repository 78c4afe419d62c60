//! The language server, end to end.

mod abuse;
mod actions;
mod corrections;
mod diagnostics;
mod editor;
mod extras;
mod formats;
mod locales;
mod long_texts;
mod manuscript;
mod navigation;
mod neovim;
#[path = "../program/mod.rs"]
mod program;
mod robustness;
mod shipped;
mod translations;
