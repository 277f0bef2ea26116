import { defineConfig } from '@playwright/test';

const port = Number(process.env.PORT ?? 4180);

export default defineConfig({
  // Only the app needs serving. Each test brings its own cluster.
  webServer: { command: `npx vite preview --outDir . --host 127.0.0.1 --port ${port} --strictPort`, port },
  use: { baseURL: `http://127.0.0.1:${port}`, launchOptions: { executablePath: process.env.KUBERACE_CHROMIUM } },
});
