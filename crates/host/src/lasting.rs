//! Bytes that stay where they are for ever, as a board's flash does.

use std::sync::{Mutex, PoisonError};

/// A map's survey is read in place, as words.
const ALIGNMENT: usize = 4;

/// A copy of a board's map, for [`Engine::set_map`](nightdrive::Engine::set_map). It is never freed, so the same bytes
/// are copied only once.
pub fn as_in_flash(bytes: &[u8]) -> &'static [u8] {
    static COPIES: Mutex<Vec<&'static [u8]>> = Mutex::new(Vec::new());
    let mut copies = COPIES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(copy) = copies.iter().find(|copy| **copy == bytes) {
        return copy;
    }
    let space = vec![0; bytes.len() + ALIGNMENT].leak();
    let start = space.as_ptr().addr().wrapping_neg() % ALIGNMENT;
    let copy = &mut space[start..][..bytes.len()];
    copy.copy_from_slice(bytes);
    copies.push(copy);
    copy
}
