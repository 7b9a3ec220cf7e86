import { readdirSync } from "node:fs";
import { defineConfig } from "vite";

export default defineConfig({
  // The site works from any folder of any host.
  base: "./",
  appType: "mpa",
  build: {
    rolldownOptions: { input: readdirSync(".").filter((name) => name.endsWith(".html")) },
  },
});
