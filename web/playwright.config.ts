import { defineConfig } from "@playwright/test";

const port = process.env.PORT ?? "4713";
const folder = "/some/folder/";
const baseURL = `http://127.0.0.1:${port}${folder}`;

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  // Tests wait for conditions. These limits only keep a failure from hanging.
  timeout: 300_000,
  expect: { timeout: 90_000 },
  use: { baseURL, launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" } },
  webServer: {
    command: `npm run serve -- --host 127.0.0.1 --port ${port} --strictPort --base ${folder}`,
    url: baseURL,
  },
});
