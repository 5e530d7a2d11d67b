import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { bundledCommand } from './scripts/bundled-command.js';
import { pagePolicy } from './src/core/services/content-policy.ts';

// In the page itself, so that it holds on any static host. Hot reloading needs inline scripts.
const contentPolicy: Plugin = {
  name: 'content-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: pagePolicy } },
  ],
};

const installable = VitePWA({
  injectRegister: false,
  manifest: {
    name: 'Goldsheet',
    short_name: 'Goldsheet',
    theme_color: '#ffffff',
    icons: [192, 512].map((size) => ({
      src: `icon-${size}.png`,
      sizes: `${size}x${size}`,
      type: 'image/png',
    })),
  },
  workbox: {
    // Everything but what is the server's to answer.
    globPatterns: ['**/*'],
    globIgnores: ['relay.json', 'folder.json'],
    maximumFileSizeToCacheInBytes: 8 * 2 ** 20,
    navigateFallback: null,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
  },
});

export default defineConfig({
  root: 'app',
  publicDir: '../public',
  // Relative addresses let the built app run from any folder of any host.
  base: './',
  plugins: [react(), bundledCommand(), contentPolicy, installable],
  worker: {
    format: 'es',
    // Workers share modules: what one loads only on demand, another needs from the start.
    rolldownOptions: { checks: { ineffectiveDynamicImport: false } },
  },
  build: {
    outDir: '../dist/app',
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // The largest chunk is the command that "For CI" exports; a test bounds what loads at the start.
    chunkSizeWarningLimit: 3000,
    reportCompressedSize: false,
  },
});
