//! One module for each command.

pub mod attest;
pub mod check;
pub mod convert;
pub mod inspect;
mod inspect_image;
pub mod keygen;
pub mod manual;
pub mod mu;
pub mod pubkey;
pub mod sign;
pub mod sign_image;
pub mod signed_message;
pub mod speed;
pub mod verify;
pub mod verify_image;
