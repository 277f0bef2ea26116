// Bundles the package's entry points and, with `--mode cli`, the command line beside them.
// Libraries are bundled in, in their platform-neutral builds.
import { defineConfig, esmExternalRequirePlugin } from 'vite';

const ENTRY_POINTS = {
  index: 'src/hosts/index.ts',
  msw: 'src/hosts/msw/index.ts',
  node: 'src/hosts/node/index.ts',
  playwright: 'src/explore/playwright/index.ts',
  explore: 'src/explore/index.ts',
};

export default defineConfig(({ mode }) => {
  const isCli = mode === 'cli';
  return {
    publicDir: false,
    logLevel: 'warn',
    // The library that makes certificates requires it.
    plugins: [esmExternalRequirePlugin({ external: ['crypto'] })],
    build: {
      outDir: 'dist/lib',
      emptyOutDir: !isCli,
      target: 'es2023',
      reportCompressedSize: false,
      license: !isCli && { fileName: 'licenses.md' },
      lib: { formats: ['es'], entry: isCli ? { cli: 'src/cli/main.ts' } : ENTRY_POINTS },
      rolldownOptions: {
        external: [/^node:/, /^@kubernetes\//, '@playwright/test', 'msw', 'ws'],
        output: isCli ? { minify: true, comments: false } : {},
      },
      minify: isCli,
    },
  };
});
