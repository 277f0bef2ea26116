import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { release, WORKER_FILE } from './tools/site/release.ts';

/** Hot reloading needs an inline script, which the page's content security policy forbids. */
const relaxedInDevelopment: Plugin = {
  name: 'kuberace:relaxed-in-development',
  apply: 'serve',
  transformIndexHtml: (html) => html.replace(/<meta\s+http-equiv="Content-Security-Policy"[^>]*>/, ''),
};

export default defineConfig({
  base: './',
  plugins: [react(), relaxedInDevelopment, release()],
  resolve: {
    alias: [
      {
        find: 'tough-cookie',
        replacement: fileURLToPath(new URL('src/hosts/service-worker/no-cookies.ts', import.meta.url)),
      },
    ],
  },
  optimizeDeps: { entries: ['index.html', 'service-worker.ts'] },
  worker: {
    format: 'es',
    rolldownOptions: {
      output: {
        // A service worker controls only its own folder, and browsers look for updates under the same name.
        entryFileNames: ({ name }) => (name === 'service-worker' ? WORKER_FILE : 'assets/[name]-[hash].js'),
      },
    },
  },
  // Monaco is one large chunk, loaded after the first paint.
  build: { outDir: 'dist/site', emptyOutDir: true, chunkSizeWarningLimit: 5000, reportCompressedSize: false },
});
