//! Makes a bundle lighter without changing what it does.

use std::io::Write;

use anyhow::{Result, ensure};
use lzma_rust2::{LzmaOptions, LzmaWriter};

/// Gives the module's imports short names, here and in the script. Those of wasm-bindgen end in a hash.
pub fn shorten_imports(script: &str, wasm: &[u8]) -> Result<(String, Vec<u8>)> {
    let mut module = walrus::ModuleConfig::new().generate_producers_section(false).parse(wasm)?;
    let mut script = script.to_owned();
    for (number, import) in module.imports.iter_mut().enumerate() {
        let key = format!(" {}:", import.name);
        ensure!(script.matches(&key).count() == 1, "the bindings don't define {} once", import.name);
        import.name = format!("_{number}");
        script = script.replace(&key, &format!(" {}:", import.name));
    }
    Ok((script, module.emit_wasm()))
}

/// Without indentation, empty lines, or lines that are only comment. It suits our own scripts and styles, and the
/// bindings, none of which has a string that spans lines.
pub fn strip(source: &str) -> String {
    let mut in_comment = false;
    let kept = |line: &&str| {
        let comment = in_comment || line.starts_with("/*") && !line.contains("*/ ");
        in_comment = comment && !line.ends_with("*/");
        !(comment || line.is_empty() || line.starts_with("//"))
    };
    source.lines().map(str::trim).filter(kept).flat_map(|line| [line, "\n"]).collect()
}

/// As a `.lzma` file that `affectarium-unpack` reads.
pub fn pack(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut options = LzmaOptions::with_preset(6);
    (options.lc, options.lp, options.pb) = (affectarium_unpack::CONTEXT_BITS, 0, 0);
    (options.nice_len, options.depth_limit) = (273, 200);
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    let (packed, mut back) = (writer.finish()?, vec![0; bytes.len()]);
    ensure!(
        affectarium_unpack::unpack(&packed, &mut back).is_some() && back == bytes,
        "a bundle does not unpack"
    );
    Ok(packed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_packed_unpacks_and_damage_is_harmless() {
        let text = include_bytes!("../../../static/schemas/study.schema.json");
        for sample in [&text[..], &[0; 70_000], b"a", b""] {
            assert!(pack(sample).unwrap().len() < sample.len() / 4 + 30);
        }
        let (packed, mut out) = (pack(text).unwrap(), vec![0; text.len()]);
        for at in (14..packed.len() - 10).step_by(97) {
            let mut damaged = packed.clone();
            damaged[at] ^= 0x55;
            assert!(affectarium_unpack::unpack(&damaged, &mut out).is_none() || out != text, "{at}");
        }
        assert_eq!(affectarium_unpack::unpack(&packed[..9], &mut out), None);
    }

    #[test]
    fn stripping_keeps_code_beside_a_comment() {
        let source =
            "// a\n/**\n * b\n */\n  let c = 1; // d\n\n/** @type {E} */ (f).g();\n/* h */\n*, ::before {}";
        assert_eq!(strip(source), "let c = 1; // d\n/** @type {E} */ (f).g();\n*, ::before {}\n");
    }
}
