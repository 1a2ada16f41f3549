import { ToolError } from '../errors.ts';
import { clip, nearest } from '../words.ts';

export type Path = readonly (string | number)[];

export interface Problem {
  path: Path;
  /** The rest of a sentence that starts with the path, as in `must be an integer, not "many".` */
  message: string;
  /** What a value of the wrong type should have been. */
  expected?: string;
  /** The value is not one of those listed, which is how a union's other branches usually fail. */
  unlisted?: boolean;
}

const MAX_PROBLEMS_SHOWN = 5;
const MAX_CHOICES_SHOWN = 12;

export function shown(value: unknown): string {
  if (Array.isArray(value)) return 'an array';
  const json = JSON.stringify(value) ?? 'nothing';
  return json.startsWith('{') ? 'an object' : clip(json, 60);
}

export function wrongType(path: Path, expected: string, value: unknown): Problem {
  return { path, expected, message: `must be ${expected}, not ${shown(value)}.` };
}

export function unlisted(path: Path, choices: readonly unknown[], value: unknown): Problem {
  const listed = choices.slice(0, MAX_CHOICES_SHOWN).map(shown).join(', ');
  const more = choices.length > MAX_CHOICES_SHOWN ? ` or ${choices.length - MAX_CHOICES_SHOWN} more` : '';
  const words = choices.filter((choice) => typeof choice === 'string');
  const suggestion = typeof value === 'string' && words.length > 1 ? nearest(value, words) : undefined;
  const hint = suggestion === undefined ? '' : ` The nearest is ${shown(suggestion)}.`;
  const lead = choices.length > 1 ? 'one of ' : '';
  return { path, unlisted: true, message: `must be ${lead}${listed}${more}, not ${shown(value)}.${hint}` };
}

export function unknownName(path: Path, validNames: string[]): Problem {
  const suggestion = nearest(String(path.at(-1)), validNames);
  const hint = suggestion === undefined ? 'None is taken.' : `The nearest is ${suggestion}.`;
  return { path, message: `is an unknown ${path.length > 1 ? 'field' : 'argument'}. ${hint}` };
}

function spelled(path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${clip(step, 70)}`));
  return steps.join('').slice(1) || 'The arguments';
}

export function argumentError(problems: Problem[]): ToolError {
  const lines = problems
    .slice(0, MAX_PROBLEMS_SHOWN)
    .map(({ path, message }) => `${spelled(path)} ${message}`);
  if (problems.length > MAX_PROBLEMS_SHOWN) lines.push('There are more problems.');
  return new ToolError(lines.join('\n'));
}
