//! Puts a module's functions in the order of their names. The copies of a generic function then lie side by side, where
//! gzip finds what they share.

use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload,
    TypeRef,
};

/// Imported functions come first, and stay where they are.
struct Order {
    imports: u32,
    /// Each of the module's own functions by its old position among them, in the new order.
    old: Vec<usize>,
    /// The new position of each.
    new: Vec<u32>,
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        Ok(index.checked_sub(self.imports).map_or(index, |own| self.imports + self.new[own as usize]))
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        types: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types: Vec<u32> = types.into_iter().collect::<Result<_, _>>()?;
        self.old.iter().for_each(|&old| _ = out.function(types[old]));
        Ok(())
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, bodies: CodeSectionReader) -> Result<(), Error> {
        let bodies: Vec<_> = bodies.into_iter().collect::<Result<_, _>>()?;
        self.old.clone().into_iter().try_for_each(|old| self.parse_function_body(out, bodies[old].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}

/// The same module in that order, and without its names.
pub fn by_name(module: &[u8]) -> Result<Vec<u8>> {
    let (mut imports, mut functions) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(all) => {
                imports = all.into_imports().flatten().filter(|it| matches!(it.ty, TypeRef::Func(_))).count()
                    as u32;
            }
            Payload::CodeSectionEntry(body) => functions.push(("", body.as_bytes())),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(names) = section.as_known() else { continue };
                let maps = names
                    .into_iter()
                    .filter_map(|it| if let Ok(Name::Function(map)) = it { Some(map) } else { None });
                for named in maps.flatten().flatten().filter(|named| named.index >= imports) {
                    functions[(named.index - imports) as usize].0 = named.name;
                }
            }
            _ => {}
        }
    }
    let mut old = Vec::from_iter(0..functions.len());
    old.sort_by_key(|&at| (without_hash(functions[at].0), functions[at].1.len()));
    let mut new = vec![0; old.len()];
    old.iter().zip(0..).for_each(|(&old, position)| new[old] = position);
    let mut ordered = Module::new();
    Order { imports, old, new }.parse_core_module(&mut ordered, Parser::new(0), module)?;
    Ok(ordered.finish())
}

fn without_hash(name: &str) -> &str {
    name.rsplit_once("::h").filter(|(_, hash)| hash.len() == 16).map_or(name, |(name, _)| name)
}
