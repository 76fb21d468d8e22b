import { rename } from "node:fs/promises";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig({
  plugins: [
    viteSingleFile(),
    { name: "name-the-page", writeBundle: () => rename("dist/index.html", "dist/kata.html") },
  ],
  build: { modulePreload: false },
});
