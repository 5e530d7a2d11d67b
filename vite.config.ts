import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'app',
  publicDir: '../public',
  // Relative addresses let the built app run from any folder of any host.
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: { outDir: '../dist/app', emptyOutDir: true, reportCompressedSize: false },
});
