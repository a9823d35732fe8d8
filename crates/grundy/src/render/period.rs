//! A period and the statistics of its game, as text.

use std::fmt;

use crate::query::period::{Exception, PeriodStatus, Periodicity};
use crate::text::shorten;
use crate::value::Play;
use crate::value::wording::convention;

/// `{}` gives a few lines, and `{:#}` one.
impl fmt::Display for Periodicity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { self.write_line(f) } else { self.write_report(f) }
    }
}

impl Periodicity {
    /// The pattern, as in `period 12 from heap 71`.
    fn pattern(&self) -> Option<String> {
        let (period, preperiod) = (self.period?, self.preperiod?);
        let saltus = self.saltus.filter(|&saltus| saltus > 0);
        let saltus = saltus.map_or(String::new(), |saltus| format!(" and saltus {saltus}"));
        Some(format!("period {period}{saltus} from heap {preperiod}"))
    }

    /// The outcomes of one period.
    fn round(&self) -> Option<String> {
        Some(self.outcomes.as_ref()?.iter().map(ToString::to_string).collect())
    }

    fn write_line(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ruleset, last) = (&self.ruleset, self.last_heap);
        match (self.pattern(), self.status) {
            (Some(pattern), PeriodStatus::Proved) => write!(f, "{ruleset}: {pattern}, proved")?,
            (Some(pattern), _) => {
                write!(f, "{ruleset}: {pattern}, observed up to heap {last} but not proved")?
            }
            (None, _) => write!(f, "{ruleset}: no period found up to heap {last}")?,
        }
        match self.of {
            "outcomes" => write!(
                f,
                "; outcomes{}",
                self.round().map(|it| format!(" {it}")).unwrap_or_default()
            )?,
            _ => write!(f, "; largest value {} at heap {}", self.max_value, self.max_heap)?,
        }
        f.write_str(if self.play == Play::Normal { " (normal play)" } else { " (misère play)" })?;
        if let Some(exceptions) = &self.exceptions {
            write!(
                f,
                "; exceptions at {:?}",
                exceptions.iter().map(|it| it.heap).collect::<Vec<_>>()
            )?;
        }
        self.frequencies.as_ref().map_or(Ok(()), |counts| write!(f, "; frequencies {counts:?}"))
    }

    fn write_report(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ruleset, last) = (shorten(&self.ruleset, 200), self.last_heap);
        match (self.pattern(), self.status) {
            (Some(pattern), PeriodStatus::Proved) => write!(f, "{ruleset} has {pattern}")?,
            (Some(pattern), _) => write!(f, "{ruleset} seems to have {pattern}")?,
            (None, _) => write!(f, "No period of {ruleset} was found up to heap {last}")?,
        }
        if self.of != "nimbers" {
            write!(f, ", in its {}", self.of.replace("misere_", "misère "))?;
        }
        writeln!(f, " ({}).\n", convention(self.play))?;
        match (self.proof, self.status) {
            (Some(proof), _) => writeln!(f, "Status:        proved, by {proof}")?,
            (None, PeriodStatus::Observed) => writeln!(f, "Status:        observed, not proved")?,
            (None, _) if self.windowed => {
                writeln!(f, "Status:        none proved; a windowed run cannot observe one")?
            }
            (None, _) => {}
        }
        writeln!(f, "Heaps:         0 to {last}")?;
        if self.of != "outcomes" {
            writeln!(f, "Largest value: {}, first at heap {}", self.max_value, self.max_heap)?;
            writeln!(f, "Sum of values: {}", self.value_sum)?;
        }
        self.round().map_or(Ok(()), |round| writeln!(f, "One period:    {round}"))?;
        write!(f, "P-positions:   {}", self.p_positions)?;
        if let Some(space) = self.sparse_space {
            write!(f, "\nMask:          {:#b}", space.mask)?;
            if let Some(parity) = space.reversed_parity {
                write!(f, ", reversed at {} heaps", if parity == 0 { "even" } else { "odd" })?;
            }
            write!(f, "\nRare values:   {}", space.rare_heaps)?;
            if let Some(heap) = space.last_rare_heap {
                write!(f, ", the last at heap {heap}")?;
            }
        }
        if let Some(exceptions) = &self.exceptions {
            write!(f, "\nExceptions:    {}", exceptions.len())?;
            exceptions.first().map_or(Ok(()), |_| write!(f, "\n\n Heap  Value"))?;
            for Exception { heap, nimber, outcome } in exceptions {
                write!(
                    f,
                    "\n{heap:>5}  {}",
                    nimber.map_or(outcome.to_string(), |it| it.to_string())
                )?;
            }
        }
        if let Some(counts) = &self.frequencies {
            write!(f, "\n\nValue  Heaps")?;
            for (value, count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
                write!(f, "\n{value:>5}  {count}")?;
            }
        }
        Ok(())
    }
}
