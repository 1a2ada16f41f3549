import { pagingInputs } from '../../plan/collection.ts';
import { isArgument } from '../../plan/request.ts';
import { plainName } from '../../words.ts';
import type { Sheet } from './sheet.ts';
import type { PageSource } from './source.ts';
import { isPagingName, SIZE_INPUT } from './vocabulary.ts';

const withoutLastSlash = (path: string) => path.replace(/\/$/, '');

/** The URL to ask for in order to follow a sheet's next link, unless that leads off the API. */
export function followable({ hints, url }: Sheet, source: PageSource): string | undefined {
  if (hints.link === undefined || !URL.canParse(hints.link, url)) return undefined;
  const link = new URL(hints.link, url);
  const own = source.ownUrl();
  const [linkPath, ownPath] = [withoutLastSlash(link.pathname), withoutLastSlash(own.pathname)];
  const lacksBasePath = linkPath !== '' && linkPath !== ownPath && ownPath.endsWith(linkPath);
  if (link.origin === own.origin && !lacksBasePath) return link.href;

  // Behind a proxy, an API writes links to the address that it believes it has.
  if (link.search === '' || !(lacksBasePath || linkPath.endsWith(ownPath))) return undefined;
  if (link.origin !== own.origin)
    source.notes.add("Next links name another origin, so their query was sent to the API's own.");
  own.search = link.search;
  return own.href;
}

/** The names in a query that neither the caller could have set nor are known to choose a page. */
function strangeNames(query: URLSearchParams, source: PageSource): string[] {
  const own = source.ownUrl().searchParams;
  const { parameters = [] } = source.operation;
  const paging = pagingInputs(source.paging).flatMap((input) => (input.in === 'query' ? input.name : []));
  const isFree = (name: string) =>
    paging.includes(name) ||
    parameters.some(
      (parameter) => parameter.in === 'query' && parameter.name === name && isArgument(parameter),
    ) ||
    (isPagingName(name) && !parameters.some((parameter) => parameter.name === name && !parameter.paging));
  const strange = [...query].filter(([name, value]) => !isFree(name) && !own.getAll(name).includes(value));
  return [...new Set(strange.map(([name]) => name))];
}

/** Whether the API's own first link shows `name` to be what chooses the page: it has nothing else that could. */
function isPositionIn(first: Sheet, name: string, source: PageSource): boolean {
  const link = followable(first, source);
  if (link === undefined || source.ownUrl().searchParams.has(name)) return false;
  const query = new URL(source.call.withoutSecrets(link)).searchParams;
  const hasOtherPosition = [...query.keys()].some(
    (key) => isPagingName(key) && !SIZE_INPUT.test(plainName(key)),
  );
  const isSamePath = new URL(link).pathname === source.ownUrl().pathname;
  return isSamePath && !hasOtherPosition && strangeNames(query, source).join('&') === name;
}

/**
 * The operation's own URL with a query that came from a cursor, unless that holds anything but paging and
 * the caller's own filters. A cursor never supplies an origin or a path.
 */
export async function urlWithQuery(
  text: string,
  source: PageSource,
  firstSheet: () => Promise<Sheet>,
): Promise<string | undefined> {
  const query = new URLSearchParams(text);
  const [strange, ...others] = strangeNames(query, source);
  if (others.length > 0 || (strange !== undefined && !isPositionIn(await firstSheet(), strange, source)))
    return undefined;

  // A query in the spec's path, such as `?action=list`, is part of what the operation is.
  const url = source.ownUrl();
  const inPath = new URLSearchParams(/\?([^#]*)/.exec(source.operation.path)?.[1]);
  for (const name of inPath.keys()) query.set(name, url.searchParams.get(name) ?? '');
  url.search = query.toString();
  return url.href;
}
