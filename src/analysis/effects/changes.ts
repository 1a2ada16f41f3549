import type { Operation } from '../../model/api.ts';
import { wordSet } from '../../runtime/words.ts';
import { namesOf } from '../operation-names.ts';
import { isPlural } from '../words.ts';
import { DELETE_VERBS, isChangeVerb, READ_VERBS, verbsOf } from './verbs.ts';

/** A verb that shows a change, and where the spec says it. */
export interface Said {
  verb: string;
  place: 'name' | 'path' | 'summary';
}

/** After a verb these may make it part of a noun, as in `/reset-policy` and `deleteStatus`. */
const NOUNS = wordSet(`
  status history log logs policy policies info list preview form options reasons requests count progress result results
  schema template url link date time ons summary eligibility metadata page events fee fees`);
/** Prose often opens with these where nothing is stored: "Send search terms", "Create a ZIP archive". */
const LOOSE_IN_PROSE = wordSet('create send set add edit enable subscribe submit insert save publish');

/** Whether a name's verb is only the first half of a noun. */
function isInNoun(words: string[], verb: string, operation: Operation): boolean {
  const rest = words.slice(words.indexOf(verb) + 1);
  if (DELETE_VERBS.has(verb) && rest.some((word) => /^(status|preview|progress)$/.test(word))) return true;
  const takesValue = operation.parameters.some((parameter) => parameter.in === 'query' && parameter.required);
  return NOUNS.has(rest.at(-1) ?? '') && !takesValue && !/^(set|clear|flush|delete|remove|purge)$/.test(verb);
}

function changesSaid(operation: Operation): Said[] {
  const { words, id, path, summary } = verbsOf(operation);
  const { segment } = namesOf(operation);
  const said: Said[] = [];
  const changes = (verb: string | undefined): verb is string => verb !== undefined && !READ_VERBS.has(verb);
  // A name that opens with its verb is a command, whatever follows.
  if (changes(id) && ((id === words[0] && !DELETE_VERBS.has(id)) || !isInNoun(words, id, operation))) {
    said.push({ verb: id, place: 'name' });
  }
  // `/edit` is by convention the form, not the change.
  if (changes(path) && path !== 'edit' && !isInNoun(segment, path, operation))
    said.push({ verb: path, place: 'path' });
  // "Create a ZIP archive" does not bear out `/archive`.
  const isLoose = LOOSE_IN_PROSE.has(summary ?? '') && !said.some(({ verb }) => isChangeVerb(verb));
  if (changes(summary) && !isLoose) said.push({ verb: summary, place: 'summary' });
  return said;
}

/** What shows that a GET changes something. A reply that is a list of objects speaks against it. */
export function findChange(operation: Operation, returnsRows: () => boolean): Said | undefined {
  const said = changesSaid(operation);
  const [first] = said;
  if (!first) return undefined;
  const { words, id = '', summary = '' } = verbsOf(operation);
  const plain =
    said.find(({ verb }) => DELETE_VERBS.has(verb)) ?? said.find(({ verb }) => isChangeVerb(verb));
  const isCommand = first.place === 'name' && id === words[0];
  const isSaidTwice = said.length > 1;

  // `UpdateGroups_Get` at `/UpdateGroups` is no command.
  if (READ_VERBS.has(summary)) return isCommand && isSaidTwice && id !== 'update' ? plain : undefined;
  if (READ_VERBS.has(id))
    return isSaidTwice || (plain && outweighsId(plain, operation, returnsRows)) ? plain : undefined;
  if (isCommand && isChangeVerb(id)) return plain;
  if (isSaidTwice) return returnsRows() ? plain : (plain ?? first);
  return !returnsRows() && isEnoughAlone(first, operation) ? first : undefined;
}

/** An id made from the method and the path starts with `get` whatever the operation does. */
function outweighsId({ verb, place }: Said, operation: Operation, returnsRows: () => boolean): boolean {
  const { segment } = namesOf(operation);
  if (place !== 'path') return false;
  const isChosenByQuery = !segment.includes(verb) && verb !== 'logout';
  const isBareAction = verbsOf(operation).id === 'get' && segment.length === 1 && verb !== 'update';
  return isChosenByQuery || (isBareAction && !returnsRows());
}

const ACT_ON_ITEM = /\}\/(start|stop|pause|resume|close|restore|accept|decline|confirm)\/?$/;

/** Whether a verb that only one place says, and none contradicts, shows a change. */
function isEnoughAlone({ verb, place }: Said, operation: Operation): boolean {
  if (place === 'summary') {
    const noun = namesOf(operation).segment.at(-1);
    return isChangeVerb(verb) && !isPlural(noun) && noun !== 'all';
  }
  if (isChangeVerb(verb)) return true;
  if (place === 'path') return ACT_ON_ITEM.test(operation.path);
  // `startScan`, but not `startTime` or `transferRequests`.
  const [, ...object] = verbsOf(operation).words;
  return object.length > 0 && !isPlural(object.at(-1)) && !NOUNS.has(object.at(-1) ?? '');
}

/** What shows that a write deletes something. `cancelDelete` and `updatePurgeSettings` do not. */
export function findDeletion(operation: Operation): Said | undefined {
  const { words, id, path, summary } = verbsOf(operation);
  const deletes = (verb: string | undefined): verb is string => DELETE_VERBS.has(verb ?? '');
  if (id !== undefined && id === words[0] && isChangeVerb(id) && !deletes(id)) return undefined;
  if (deletes(summary)) return { verb: summary, place: 'summary' };
  const isAboutSettings = /^(update|set|create)$/.test(summary ?? '');
  if (deletes(id) && (id === words[0] || !isAboutSettings)) return { verb: id, place: 'name' };
  return deletes(path) && !isAboutSettings ? { verb: path, place: 'path' } : undefined;
}
