//! Words and lists.

use super::Take;
use crate::error::{Error, Result};
use crate::rules::code::{OMITTED, Operation};
use crate::rules::kinds::Kind;
use crate::rules::machine::Machine;
use crate::rules::memory::{admit, length, letter, range, span};
use crate::ruleset::moves::Visit;

/// The letters of a word or a board, as typed.
pub(in crate::rules) fn letters_of(text: &str) -> Result<&[u8]> {
    match text.chars().find(|letter| !matches!(letter, ' '..='~')) {
        None => Ok(text.as_bytes()),
        Some(odd) => Err(Error::input(format!("a word or a board cannot hold {odd:?}"))
            .with_hint("use the letters, digits and signs of ASCII")),
    }
}

/// The place that `index` names among `count`. A negative one counts from the end.
pub(in crate::rules) fn place(index: i128, count: i128, is_word: bool) -> Result<i128> {
    let place = if index < 0 { index + count } else { index };
    let (what, items) = if is_word { ("word", "letters") } else { ("list", "items") };
    let outside = || Error::input(format!("index {index} is outside a {what} of {count} {items}"));
    (0..count).contains(&place).then_some(place).ok_or_else(outside)
}

/// The first place, the step and the count of a slice, by Python's rules.
fn sliced(length: usize, [from, to, step]: [i128; 3]) -> Result<(i128, i128, usize)> {
    let (length, step) = (length as i128, if step == OMITTED { 1 } else { step });
    if step == 0 {
        return Err(Error::input("the step of a slice cannot be 0"));
    }
    let (step, [least, most]) = match step > 0 {
        true => (step.min(length + 1), [0, length]),
        false => (step.max(-length - 1), [-1, length - 1]),
    };
    let bound = |given: i128, omitted: i128| match given {
        _ if given == OMITTED => omitted,
        ..0 => (given + length).max(least),
        _ => given.min(most),
    };
    let (start, end) = if step > 0 { (least, most) } else { (most, least) };
    let (from, to) = (bound(from, start), bound(to, end));
    let reach = ((to - from) * step.signum()).max(0) as usize;
    Ok((from, step, reach.div_ceil(step.unsigned_abs() as usize)))
}

fn count_of(given: i128, is_word: bool) -> Result<usize> {
    let count = usize::try_from(given.max(0)).unwrap_or(usize::MAX);
    admit(is_word, count).map(|()| count)
}

impl<'a> Machine<'a> {
    pub(super) fn on_sequence(&mut self, operation: &Operation, given: &[i128]) -> Result<i128> {
        let (first, memory, meter) = (given[0], &self.memory, self.meter);
        let count = length(first);
        Ok(match *operation {
            Operation::Letter => {
                letter(memory.word(first)[place(given[1], count as i128, true)? as usize])
            }
            Operation::Join => self.join(first)?,
            Operation::Repeat(is_word) => {
                let total = count_of((count as i128).saturating_mul(given[1]), is_word)?;
                self.picked(is_word, first, total, |index| index % count)?
            }
            Operation::Slice(is_word) => match sliced(count, [given[1], given[2], given[3]])? {
                (.., whole) if whole == count && given[3] == OMITTED => first,
                (from, 1, taken) if count > 1 => {
                    let start = range(first).start + from as usize;
                    let part = start..start + taken;
                    if is_word { memory.stretch(part) } else { span(part) }
                }
                (from, step, taken) => {
                    self.picked(is_word, first, taken, |i| (from + step * i as i128) as usize)?
                }
            },
            Operation::PutAt(true) => {
                let at = place(given[1], count as i128, true)? as usize;
                let new = self.one_letter(given[2])?;
                let start = self.memory.letters.len();
                self.memory.afford(count, meter)?;
                self.memory.push_word(first);
                self.memory.letters[start + at] = new;
                self.memory.stretch(start..start + count)
            }
            Operation::PutAt(false) => {
                let at = place(given[1], count as i128, false)? as usize;
                let copy = self.picked(false, first, count, |index| index)?;
                self.memory.items[range(copy).start + at] = given[2];
                copy
            }
            Operation::IsStretch => (self.stretches(given[1], first, 1)? > 0).into(),
            Operation::CountStretches => self.stretches(first, given[1], usize::MAX)? as i128,
            Operation::CountItems(ref kind) => {
                meter.tick(count as u64 / 16)?;
                let same = |&item: &i128| memory.same(kind, item, given[1], meter).map(i128::from);
                memory.list(first).iter().map(same).sum::<Result<_>>()?
            }
            Operation::Sorted(ref kind) => self.sorted(first, kind)?,
            Operation::Extreme(greatest, ref kind) => {
                let none = || Error::input("an empty list has no least or greatest item");
                let (&best, others) = memory.list(first).split_first().ok_or_else(none)?;
                others.iter().try_fold(best, |best, &item| {
                    let order = memory.compare(kind, item, best, meter)?;
                    Ok::<_, Error>(if order.is_gt() == greatest { item } else { best })
                })?
            }
            _ => return self.apply(operation, given),
        })
    }

    #[inline]
    pub(super) fn one_letter(&self, word: i128) -> Result<u8> {
        let several = || Error::input(format!("expected one letter, found {}", length(word)));
        (length(word) == 1).then_some(word as u8).ok_or_else(several)
    }

    fn join(&mut self, words: i128) -> Result<i128> {
        let total = self.memory.list(words).iter().map(|&word| length(word) as i128).sum();
        self.memory.afford(count_of(total, true)?, self.meter)?;
        let start = self.memory.letters.len();
        range(words).for_each(|index| self.memory.push_word(self.memory.items[index]));
        Ok(self.memory.stretch(start..self.memory.letters.len()))
    }

    /// A word or a list of `count` items, each from the place in `source` that `pick` gives.
    fn picked(
        &mut self,
        is_word: bool,
        source: i128,
        count: usize,
        pick: impl Fn(usize) -> usize,
    ) -> Result<i128> {
        let memory = &mut self.memory;
        memory.afford(if is_word { count } else { 16 * count }, self.meter)?;
        for index in (0..count).map(pick) {
            match is_word {
                true => memory.letters.push(memory.word(source)[index]),
                false => memory.items.push(memory.list(source)[index]),
            }
        }
        Ok(match is_word {
            true => memory.stretch(memory.letters.len() - count..memory.letters.len()),
            false => span(memory.items.len() - count..memory.items.len()),
        })
    }

    /// How often `part` lies in `word` without overlapping itself, up to `most`.
    fn stretches(&self, word: i128, part: i128, most: usize) -> Result<usize> {
        self.meter.tick(length(word) as u64 / 64)?;
        Ok(match (self.memory.word(word), self.memory.word(part)) {
            (word, [one]) => word.iter().filter(|&letter| letter == one).take(most).count(),
            (word, part) => {
                let [word, part] = [word, part].map(|it| str::from_utf8(it).unwrap_or_default());
                word.matches(part).take(most).count()
            }
        })
    }

    fn sorted(&mut self, list: i128, kind: &Kind) -> Result<i128> {
        let copy = self.picked(false, list, length(list), |index| index)?;
        self.meter.tick(length(list) as u64)?;
        if kind.is_number() {
            self.memory.items[range(copy)].sort_unstable();
            return Ok(copy);
        }
        // A sort cannot be stopped, so a heap that is sifted by hand does the work.
        let mut items = self.memory.list(copy).to_vec();
        let is_less = |a, b| self.memory.compare(kind, a, b, self.meter).map(|it| it.is_lt());
        let sift = |heap: &mut [i128], mut parent: usize| -> Result<()> {
            while let Some(&left) = heap.get(2 * parent + 1) {
                let right = heap.get(2 * parent + 2).map(|&right| is_less(left, right));
                let child = 2 * parent + 1 + usize::from(right.transpose()? == Some(true));
                if !is_less(heap[parent], heap[child])? {
                    break;
                }
                heap.swap(std::mem::replace(&mut parent, child), child);
            }
            Ok(())
        };
        (0..items.len() / 2).rev().try_for_each(|parent| sift(&mut items, parent))?;
        for end in (1..items.len()).rev() {
            items.swap(0, end);
            sift(&mut items[..end], 0)?;
        }
        self.memory.items[range(copy)].copy_from_slice(&items);
        Ok(copy)
    }

    /// Ascending. There are none of 0, so that a game of divisors needs no rule for its end.
    pub(super) fn divisors(&mut self, number: i128, take: &mut Take<'_, 'a>) -> Visit {
        let refuse = |_| Error::input("`divisors` takes a number from 0 to 2**64 - 1");
        let mut rest = u64::try_from(number).map_err(refuse)?;
        let (mut divisors, mut prime) = (Vec::from_iter((rest > 0).then_some(1u64)), 2);
        let mut is_new = true;
        while rest > 1 {
            self.meter.tick(1)?;
            let is_large = std::mem::take(&mut is_new) && rest > 1 << 16;
            if prime > rest / prime || is_large && primal_check::miller_rabin(rest) {
                prime = rest;
            }
            let known = divisors.len();
            while rest.is_multiple_of(prime) {
                let last = divisors.len() - known;
                divisors.extend_from_within(last..);
                divisors[last + known..].iter_mut().for_each(|divisor| *divisor *= prime);
                (rest, is_new) = (rest / prime, true);
            }
            prime += 1 + prime % 2;
        }
        divisors.sort_unstable();
        divisors.into_iter().try_for_each(|divisor| take(self, divisor.into()))
    }

    /// Each with its largest part first, from `[n]` down to all ones.
    pub(super) fn partitions(&mut self, total: i128, take: &mut Take<'_, 'a>) -> Visit {
        if total < 0 {
            return Ok(());
        }
        let mut parts = Vec::from_iter((total > 0).then_some(total));
        loop {
            self.lend(|machine| machine.memory.add_list(&parts, machine.meter), take)?;
            let Some(last) = parts.iter().rposition(|&part| part > 1) else { return Ok(()) };
            let (size, mut rest) = (parts[last] - 1, parts.drain(last..).sum::<i128>());
            while rest > 0 {
                parts.push(size.min(rest));
                rest -= size;
            }
        }
    }

    /// Every word or list of `count` items from `source`, in the order of a dictionary.
    pub(super) fn sequences(
        &mut self,
        is_word: bool,
        source: i128,
        count: i128,
        take: &mut Take<'_, 'a>,
    ) -> Visit {
        if count < 0 || count > 0 && length(source) == 0 {
            return Ok(());
        }
        let (count, mut lease) = (count_of(count, is_word)?, self.meter.lease());
        lease.grow(8 * count as u64)?;
        let mut digits = vec![0; count];
        loop {
            self.lend(|machine| machine.picked(is_word, source, count, |at| digits[at]), take)?;
            let goes_on = digits.iter_mut().rev().any(|digit| {
                *digit = (*digit + 1) % length(source);
                *digit > 0
            });
            if !goes_on {
                return Ok(());
            }
        }
    }
}
