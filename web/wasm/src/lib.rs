//! What the web page calls. Everything here only passes values between JavaScript and the libraries that the command
//! line uses, so the page has the same pictures, images and error messages.

mod options;
mod player;
#[cfg(feature = "town-file")]
mod town_file;
#[cfg(feature = "workshop")]
mod workshop;
