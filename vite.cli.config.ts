import { copyFileSync } from 'node:fs';
import { defineConfig, type Plugin, type UserConfig } from 'vite';

// Each is bundled with its libraries: it starts faster, and only the optional SQLite is installed beside it.
function bundle(entry: string, outDir: string, format: 'es' | 'cjs'): UserConfig {
  const ending = format === 'es' ? 'js' : 'cjs';
  return {
    publicDir: false,
    // libsql is native code.
    ssr: { noExternal: true, external: ['libsql'] },
    build: {
      ssr: entry,
      outDir,
      target: 'node20',
      license: { fileName: 'licenses.md' },
      reportCompressedSize: false,
      rolldownOptions: {
        // The app loads each reader on demand. Here `grading` below groups two of them on purpose.
        checks: { ineffectiveDynamicImport: false },
        output: {
          format,
          entryFileNames: `[name].${ending}`,
          // One flat folder, so that a path relative to a module means the same in every chunk.
          chunkFileNames: `[name]-[hash].${ending}`,
          // Node takes a millisecond or two for each file, and `eval` would else start with some 70.
          codeSplitting: {
            groups: [
              // Without the entry, whose top-level await would hold up whatever imports its chunk.
              { name: 'start', tags: ['$initial'], test: (id) => !id.endsWith(entry) },
              {
                name: 'grading',
                test: /src[\\/](cli[\\/]gating[\\/]eval|.*[\\/]read-(json|csv))\.ts$/,
              },
            ],
          },
          // Without white space there is less to read at every start; names stay, for stack traces.
          minify: { mangle: false, compress: false },
          // Jest refuses `import()`.
          dynamicImportInCjs: false,
        },
      },
    },
  };
}

const withTypes: Plugin = {
  name: 'library-types',
  writeBundle: () => copyFileSync('src/library/api.d.ts', 'dist/library/index.d.cts'),
};

// The library is CommonJS, which both `import` and Jest's `require` load with no set-up.
export default defineConfig(({ mode }) =>
  mode === 'library'
    ? { ...bundle('src/library/index.ts', 'dist/library', 'cjs'), plugins: [withTypes] }
    : bundle('src/cli/goldsheet.ts', 'dist/cli', 'es'),
);
