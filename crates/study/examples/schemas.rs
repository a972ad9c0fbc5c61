//! Writes the JSON Schemas to `static/schemas/`.

fn main() -> std::io::Result<()> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../static/schemas");
    std::fs::create_dir_all(&folder)?;
    for (name, schema) in affectarium_study::schemas() {
        std::fs::write(folder.join(name), format!("{schema:#}\n"))?;
    }
    Ok(())
}
