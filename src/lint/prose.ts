import type { Operation } from '../model/api.ts';

const DENIAL =
  /\b(no|not|non|cannot|without|lacks?|never|neither|nor|unsupported|planned|client-side|by the client)\b|n['’]t\b/i;

/** The sentences of the summary and description that mention something and don't deny it. */
export function affirmations({ summary, description }: Operation, mention: RegExp): string[] {
  const prose = `${summary ?? ''}\n${description ?? ''}`;
  if (!mention.test(prose)) return [];
  return prose.split(/[.\n]/).filter((sentence) => mention.test(sentence) && !DENIAL.test(sentence));
}

export function proseAffirms(operation: Operation, mention: RegExp): boolean {
  return affirmations(operation, mention).length > 0;
}
