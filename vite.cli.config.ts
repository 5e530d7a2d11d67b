import { defineConfig } from 'vite';

// The command is bundled with its libraries: it starts faster and installs nothing else.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/goldsheet.ts',
    outDir: 'dist/cli',
    target: 'node20',
    license: { fileName: 'licenses.md' },
    // One flat folder, so that a path relative to a module means the same in every chunk.
    // Without white space there is less to read at every start; names stay, for stack traces.
    rolldownOptions: {
      output: { chunkFileNames: '[name]-[hash].js', minify: { mangle: false, compress: false } },
    },
  },
});
