//! Numbers the positions of a game function, so that the engines never touch a Python object.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

/// How deep in nested tuples types are compared. Below that, `==` alone decides.
const DEEPEST_TYPED: usize = 16;

#[derive(Default)]
pub struct Numbering {
    keys: Vec<Py<PyAny>>,
    integers: HashMap<i64, u32>,
    /// Every other key, as its hash and its number.
    others: HashTable<(u64, u32)>,
    /// Python's hashes have poor high bits, which the table relies on.
    mixer: DefaultHashBuilder,
}

impl Numbering {
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn key<'py>(&self, py: Python<'py>, number: u32) -> Bound<'py, PyAny> {
        self.keys[number as usize].bind(py).clone()
    }

    #[inline]
    pub fn number(&mut self, key: &Bound<'_, PyAny>) -> PyResult<u32> {
        if key.is_exact_instance_of::<PyInt>()
            && let Ok(integer) = key.extract::<i64>()
        {
            if let Some(&number) = self.integers.get(&integer) {
                return Ok(number);
            }
            let number = self.add(key)?;
            self.integers.insert(integer, number);
            return Ok(number);
        }
        let hash = self.mixer.hash_one(key.hash()?);
        for &(other, number) in self.others.iter_hash(hash) {
            if other == hash && same(self.keys[number as usize].bind(key.py()), key, 0)? {
                return Ok(number);
            }
        }
        let number = self.add(key)?;
        self.others.insert_unique(hash, (hash, number), |&(hash, _)| hash);
        Ok(number)
    }

    fn add(&mut self, key: &Bound<'_, PyAny>) -> PyResult<u32> {
        let number = u32::try_from(self.keys.len())
            .map_err(|_| PyOverflowError::new_err("a game can have at most 2**32 positions"))?;
        self.keys.push(key.clone().unbind());
        Ok(number)
    }
}

/// Equal, and of the same types. A function can tell 1 from 1.0 and `True`, so its moves from one
/// must not be taken for its moves from another.
fn same(one: &Bound<'_, PyAny>, other: &Bound<'_, PyAny>, depth: usize) -> PyResult<bool> {
    if one.is(other) {
        return Ok(true);
    } else if one.get_type_ptr() != other.get_type_ptr() {
        return Ok(false);
    }
    match (one.cast_exact::<PyTuple>(), other.cast_exact::<PyTuple>()) {
        (Ok(one), Ok(other)) if depth < DEEPEST_TYPED => {
            for (item, counterpart) in one.iter_borrowed().zip(other.iter_borrowed()) {
                if !same(&item, &counterpart, depth + 1)? {
                    return Ok(false);
                }
            }
            Ok(one.len() == other.len())
        }
        _ => one.eq(other),
    }
}
