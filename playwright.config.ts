import { defineConfig } from '@playwright/test';
import { findChromium } from './tools/test/browsers.ts';

export default defineConfig({
  testDir: 'test/browser',
  outputDir: process.env.KUBERACE_SITE ? `${process.env.KUBERACE_SITE}-results` : 'test-results',
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium() },
  },
});
