// Stands in for the generated engine.js when the package's scripts are type-checked. It is not packed.
export * from "./types.js";
export default function init(options: { module_or_path: URL | Promise<BufferSource> }): Promise<{ memory: WebAssembly.Memory }>;
export function numberName(name: string): number;
export function slateAddress(): number;
