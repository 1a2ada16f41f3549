// A resource name alternates collections and ids, as in `projects/p/topics/t`. Its form is `projects/*/topics/*`.
import type { Operation, Parameter } from '../model/api.ts';

const WORD = /^[a-z][a-zA-Z]*$/;
const PLACEHOLDER = /\{[^{}]*\}|<[^<>]*>|\[[^[\]]*\]/g;
const NAME_IN_PROSE = /(?<![\w/.*-])[a-z][a-zA-Z]*(s\/|\/(?=\*))[\w/*.~:@%-]*/g;
const AFTER_VERSION = /\/v\d\w*\/$/;
const USUAL_NAME = /^\+?(name|parent|resource)$/;
const STANDARD_METHOD = /^(get|delete|patch|update)$/;

/** The form in a template such as `{name=shelves/*}`, or in a pattern such as `^shelves/[^/]+$`. */
export function declaredForms({ name, schema }: Parameter): string[] | undefined {
  const inTemplate = /=(\w+\/.*)/.exec(name)?.[1];
  if (inTemplate) return [inTemplate];
  const pattern = schema.pattern?.replaceAll('\\/', '/').replace(/^\^|\$$/g, '') ?? '';
  if (!/^[(?:]*[a-z][a-z|]*\)?\//i.test(pattern)) return undefined;
  const simple = pattern.replace(/\[[^\]]*\]/g, (set) => (/^\[[^^].*\//.test(set) ? '.' : '_'));
  if (/[(|]/.test(simple)) return ['**'];
  const formOf = (segment: string) => (/\.[*+{]/.test(segment) ? '**' : '*');
  const segments = simple.split('/').map((segment) => (WORD.test(segment) ? segment : formOf(segment)));
  return [segments.join('/')];
}

/** The forms of a parameter that its description or its operation's id shows to be a resource name. */
export function describedForms(
  parameter: Parameter,
  { path, operationId = '' }: Operation,
): string[] | undefined {
  const { name, description = '' } = parameter;
  const [head = '', tail = ''] = path.split(`{${name}}`);
  // In `/topics/{topic}`, the value is only the last part of the name that the description gives.
  const isSpelledOut = (collection = '') =>
    head.includes(`/${collection}/{`) || head.endsWith(`/${collection}/`);
  const followsVersion = AFTER_VERSION.test(head);
  const isCalledOne = name.startsWith('+') || /\bresource name/i.test(description);
  if (!head.endsWith('/') || !(followsVersion || isCalledOne || USUAL_NAME.test(name))) return undefined;

  const stated = formsIn(description, isCalledOne || USUAL_NAME.test(name));
  if (stated.some((form) => form.split('/').some(isSpelledOut))) return undefined;
  // Google's ids list the collections between the service and the method: `pubsub.projects.topics.get`.
  const [, ...collections] = operationId.split('.');
  const method = collections.pop() ?? '';
  const kind = collections.at(-1);
  const isImplied = followsVersion && (isCalledOne || (kind !== undefined && !/id$/i.test(name)));
  if (stated.length === 0 && !isImplied) return undefined;

  // The segments after a parent settle the endpoint, and its description often gives the child's form.
  if (tail.includes('/')) return ['**'];
  // Such a method, unlike `getSettings`, acts on the last collection of its id.
  const actsOnKind = isImplied && kind !== undefined && STANDARD_METHOD.test(method);
  const isStated = stated.some((form) =>
    form
      .split('/')
      .slice(-2)
      .includes(kind ?? ''),
  );
  if (actsOnKind && !isStated) return [...stated, ...formsOfKind(kind)];
  if (stated.length === 0) return ['**'];
  // A description often leaves out one of the parents that the resource can have.
  const hasFormInId = isImplied && (actsOnKind || tail !== '') && kind?.endsWith('s');
  return hasFormInId ? [...new Set([...stated, formOfCollections(collections)])] : stated;
}

function formOfCollections(collections: string[]): string {
  return collections.map((name) => (name.endsWith('s') ? `${name}/*` : name)).join('/');
}

function formsOfKind(kind: string): string[] {
  const isOnlyOne = !kind.endsWith('s') || /settings$/i.test(kind);
  return [`${kind}/*`, `**/${kind}/*`, ...(isOnlyOne ? [`**/${kind}`] : [])];
}

/** Without a placeholder, `users/groups` is taken for an example of a name only when one is expected. */
function formsIn(description: string, takesExamples: boolean): string[] {
  const prose = description.replace(PLACEHOLDER, (text) => (/path/i.test(text) ? '**' : '*'));
  const unwrapped = prose.replace(/(?<=s\/)\s(?=\*)|(?<=\*\/)\s(?=\w+\/)/g, '');
  const written = unwrapped
    .match(NAME_IN_PROSE)
    ?.filter((text) => takesExamples || /\*|\/[A-Z_]{2}/.test(text));
  return [...new Set(written?.map(formOfWritten))];
}

function formOfWritten(written: string): string {
  const form: string[] = [];
  const withoutFullStop = written.replace(/[.:]$/, '').replace(/\*\/$/, '*');
  for (const segment of withoutFullStop.split('/')) {
    const isId = form.at(-1)?.endsWith('s') || !WORD.test(segment);
    form.push(isId && segment !== '**' ? '*' : segment);
  }
  return form.join('/');
}
