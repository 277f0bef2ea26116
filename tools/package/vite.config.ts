// Bundles the command line and the package's entry points. Libraries are bundled in, in their platform-neutral builds.
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  build: {
    outDir: 'dist/lib',
    target: 'es2023',
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
    lib: {
      formats: ['es'],
      entry: {
        cli: 'src/cli/main.ts',
        index: 'src/hosts/index.ts',
        msw: 'src/hosts/msw/index.ts',
        node: 'src/hosts/node/index.ts',
        playwright: 'src/hosts/playwright/index.ts',
      },
    },
    rolldownOptions: {
      external: [/^node:/, /^@kubernetes\//, '@playwright/test', 'msw', 'ws'],
      // Reading the code is most of the time that `serve` takes to start.
      output: { minify: true, comments: false },
    },
  },
});
