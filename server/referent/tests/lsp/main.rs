//! The language server, end to end.

mod editor;
mod long_texts;
mod navigation;
mod neovim;
mod robustness;
