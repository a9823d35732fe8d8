//! Puts a module's functions in the order of their names, and drops the names.
//!
//! The instances of a generic function then stand together, within gzip's window of 32 KB.

use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

pub fn by_name(module: &[u8]) -> anyhow::Result<Vec<u8>> {
    let (mut imported, mut names) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => names = vec![""; functions.count() as usize],
            Payload::CustomSection(section) => {
                let KnownCustom::Name(subsections) = section.as_known() else { continue };
                for subsection in subsections {
                    let Name::Function(namings) = subsection? else { continue };
                    for naming in namings {
                        let naming = naming?;
                        if let Some(own) = naming.index.checked_sub(imported) {
                            names[own as usize] = naming.name;
                        }
                    }
                }
            }
            _ => {}
        }
    }
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_key(|&function| names[function]);
    let mut indexes: Vec<u32> = (0..imported + names.len() as u32).collect();
    for (&function, index) in order.iter().zip(imported..) {
        indexes[imported as usize + function] = index;
    }
    let mut sorted = Module::new();
    Sorter { order, indexes }.parse_core_module(&mut sorted, Parser::new(0), module)?;
    Ok(sorted.finish())
}

struct Sorter {
    /// The module's own functions, counted from 0, in their new order.
    order: Vec<usize>,
    /// The new index of every function, the imported ones first.
    indexes: Vec<u32>,
}

impl Reencode for Sorter {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.indexes[function as usize])
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &function in &self.order {
            out.function(types[function]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        out: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut order = self.order.clone().into_iter();
        order.try_for_each(|function| self.parse_function_body(out, bodies[function].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}
