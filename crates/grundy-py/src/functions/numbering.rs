//! Numbers the positions of a game function, so that the engines never touch a Python object.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

/// How deep in nested tuples types are compared. Below that, `==` alone decides.
const DEEPEST_TYPED: usize = 16;

const SMALL: u64 = 1 << 22;

#[derive(Default)]
pub struct Numbering {
    keys: Vec<Py<PyAny>>,
    /// For each small whole number, one more than its number here; 0 if it has none.
    small: Vec<u32>,
    /// Larger ones, and short tuples of them, which are told apart without their objects.
    coded: HashMap<u64, u32>,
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
        let natural = natural(key);
        if let Some(size @ ..SMALL) = natural {
            return match self.small.get(size as usize) {
                Some(&successor @ 1..) => Ok(successor - 1),
                _ => self.add_small(key, size as usize),
            };
        }
        if let Some(code) = natural.or_else(|| packed(key)) {
            if let Some(&number) = self.coded.get(&code) {
                return Ok(number);
            }
            let number = self.add(key)?;
            self.coded.insert(code, number);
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

    fn add_small(&mut self, key: &Bound<'_, PyAny>, size: usize) -> PyResult<u32> {
        if self.small.len() <= size {
            // Fresh zeros cost nothing until they are touched.
            let mut larger = vec![0; (size + 1).next_power_of_two()];
            larger[..self.small.len()].copy_from_slice(&self.small);
            self.small = larger;
        }
        let number = self.add(key)?;
        self.small[size] = number + 1;
        Ok(number)
    }

    fn add(&mut self, key: &Bound<'_, PyAny>) -> PyResult<u32> {
        let number = u32::try_from(self.keys.len() + 1)
            .map(|count| count - 1)
            .map_err(|_| PyOverflowError::new_err("a game can have at most 2**32 positions"))?;
        self.keys.push(key.clone().unbind());
        Ok(number)
    }
}

/// An `int` from 0 to 2^63 - 1.
#[inline]
pub fn natural(key: &Bound<'_, PyAny>) -> Option<u64> {
    let whole = key.is_exact_instance_of::<PyInt>().then(|| key.extract::<i64>().ok())??;
    whole.try_into().ok()
}

/// A tuple of 1 to 7 naturals that share 60 bits, under its length and a bit that no natural has.
#[inline]
fn packed(key: &Bound<'_, PyAny>) -> Option<u64> {
    const WIDTHS: [u32; 7] = [60, 30, 20, 15, 12, 10, 8];
    let items = key.cast_exact::<PyTuple>().ok()?.iter_borrowed();
    let length = items.len();
    let (width, mut code) = (*WIDTHS.get(length.checked_sub(1)?)?, 0);
    for item in items {
        code = code << width | natural(&item).filter(|number| number >> width == 0)?;
    }
    Some(1 << 63 | (length as u64) << 60 | code)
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
