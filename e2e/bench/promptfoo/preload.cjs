// Loaded into each measured process.
const { writeFileSync } = process.getBuiltinModule('node:fs');

// With telemetry off, promptfoo still posts an event to say so.
Object.defineProperty(globalThis, 'fetch', {
  value: () => Promise.reject(new Error('The benchmark makes no requests.')),
  configurable: true,
  writable: true,
});

process.on('exit', () => {
  writeFileSync(process.env.BENCH_USAGE_FILE, JSON.stringify(process.resourceUsage()));
});
