//! Routines that the compiler calls, in forms that are 3 KiB smaller than its own, which are unrolled for every case.

mod division;
mod memcmp;
mod memmove;
mod memset;
