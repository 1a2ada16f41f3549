import { unicodeEscape } from '../../runtime/text.ts';

/** JSON leaves these raw, and a terminal or a CI runner would act on them. */
const ACTIVE_IN_JSON = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]|#(?=#(vso)?\[)/g;

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(ACTIVE_IN_JSON, unicodeEscape)}\n`;
}
