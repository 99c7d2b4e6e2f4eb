//! Pools that grow, for more cars or a larger picture than a board could hold.

use std::ops::{Deref, DerefMut};

use nightdrive::{Memory, Pool};

/// Memory without limit.
#[derive(Debug)]
#[non_exhaustive]
pub struct Heap;

impl Memory for Heap {
    type Vehicles<T> = Growing<T>;
    type Shapes<T> = Growing<T>;
    type Town<T> = Growing<T>;
    type City<T> = Growing<T>;
    type Grid<T> = Growing<T>;
}

/// A pool on the heap.
#[derive(Debug)]
pub struct Growing<T>(Vec<T>);

impl<T> Pool<T> for Growing<T> {
    const EMPTY: Self = Self(Vec::new());
    const CAPACITY: usize = usize::MAX;

    fn add(&mut self, item: T) -> bool {
        self.0.push(item);
        true
    }

    fn shorten(&mut self, length: usize) {
        self.0.truncate(length);
    }
}

impl<T> Deref for Growing<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Growing<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
