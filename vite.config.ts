import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { bundledCommand } from './scripts/bundled-command.js';

export default defineConfig({
  root: 'app',
  publicDir: '../public',
  // Relative addresses let the built app run from any folder of any host.
  base: './',
  plugins: [react(), bundledCommand()],
  worker: { format: 'es' },
  build: { outDir: '../dist/app', emptyOutDir: true, reportCompressedSize: false },
});
