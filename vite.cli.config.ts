import { defineConfig } from 'vite';

// The command is bundled with its libraries: it starts faster and installs nothing else.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/goldsheet.ts',
    outDir: 'dist/cli',
    target: 'node20',
    // One flat folder, so that a path relative to a module means the same in every chunk.
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
