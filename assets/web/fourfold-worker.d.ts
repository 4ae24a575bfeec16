// What wasm-bindgen makes of src/worker.rs.

export function initSync(options: { module: WebAssembly.Module }): void;

export class Engine {
  setBook(bytes: Uint8Array): void;
  think(question: string, deliver: (answer: string) => void): void;
}
