import type { Operation } from '../model/api.ts';

const DENIAL = /\b(no|not|non|cannot|without|lacks?|never|neither|nor|unsupported)\b|n['’]t\b/i;

/** Whether the summary or description mentions something, in a sentence that doesn't deny it. */
export function proseAffirms({ summary, description }: Operation, mention: RegExp): boolean {
  const prose = `${summary ?? ''}\n${description ?? ''}`;
  if (!mention.test(prose)) return false;
  return prose.split(/[.\n]/).some((sentence) => mention.test(sentence) && !DENIAL.test(sentence));
}
