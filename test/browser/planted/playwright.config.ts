import { defineConfig } from '@playwright/test';

export default defineConfig({
  testMatch: 'failing.ts',
  use: { launchOptions: { executablePath: process.env.KUBERACE_CHROMIUM } },
});
