//! Writes the JSON Schemas to `static/schemas/`, and their bare shapes to `src/shapes.json`.

fn main() -> std::io::Result<()> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../static/schemas");
    std::fs::create_dir_all(&folder)?;
    for (name, schema) in affectarium_study::schemas() {
        std::fs::write(folder.join(name), format!("{schema:#}\n"))?;
    }
    let shapes = affectarium_study::shapes();
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/shapes.json"), format!("{shapes}\n"))
}
