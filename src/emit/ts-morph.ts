import { createRequire, enableCompileCache } from 'node:module';

// It holds all of TypeScript, and is not part of the command's own compiled code.
enableCompileCache();

// An `import` would first scan its megabytes of CommonJS for export names, which adds half to the time it takes.
export const tsMorph: typeof import('ts-morph') = createRequire(import.meta.url)('ts-morph');
