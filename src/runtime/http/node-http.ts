/** An `import` reads every export, and `WebSocket` among them would load all of undici before a first request. */
export const http: typeof import('node:http') = process.getBuiltinModule('node:http');
