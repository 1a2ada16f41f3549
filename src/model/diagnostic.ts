import { UsageError } from '../runtime/errors.ts';
import type { Location } from './location.ts';

/** A flaw in a spec that did not stop the rest from compiling. */
export interface Diagnostic {
  severity: 'error' | 'warning';
  message: string;
  location: Location;
}

/** A spec, overlay or config that can't be used. The message names the file, the line if known, and the cause. */
export class InputError extends UsageError {}
