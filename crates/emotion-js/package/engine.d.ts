// Stands in for the generated engine.js when index.js is type-checked. It is not packed.
export * from "./types.js";
export default function init(options: { module_or_path: URL | Promise<BufferSource> }): Promise<unknown>;
