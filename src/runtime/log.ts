import { jsonLine } from './json-line.ts';

/** Writes one JSON line to standard error. No field may hold a secret, an argument or a result. */
export function log(event: string, fields: Record<string, string | number | undefined> = {}): void {
  process.stderr.write(jsonLine({ time: new Date().toISOString(), event, ...fields }));
}
