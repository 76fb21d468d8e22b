import packed from "../../generated/kata.wasm.gz?url&inline";
import { fromBase64 } from "../base64";

async function compile(): Promise<WebAssembly.Module> {
  // The page may fetch nothing, not even a data address.
  const bytes = fromBase64(packed.slice(packed.indexOf(",") + 1));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** Compiled once, for every worker. */
export const library = compile();
