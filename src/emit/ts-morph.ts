import { createRequire } from 'node:module';

// An `import` would first scan its megabytes of CommonJS for export names, which adds half to the time it takes.
export const tsMorph: typeof import('ts-morph') = createRequire(import.meta.url)('ts-morph');
