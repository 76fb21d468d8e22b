import packed from "../../generated/kata.wasm.gz?url&inline";

async function compile(): Promise<WebAssembly.Module> {
  // The page may fetch nothing, not even a data address.
  const binary = atob(packed.slice(packed.indexOf(",") + 1));
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** Compiled once, for every worker. */
export const library = compile();
