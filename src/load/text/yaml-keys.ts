import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE } from 'js-yaml';
import type { KeyVisitor } from './keys.ts';

/** Walks the keys in a YAML text's parser events. It does not follow aliases or merges. */
export function walkYamlKeys(text: string, events: Event[], root: KeyVisitor): void {
  let next = 0;

  /** The next event in a collection, or nothing at its end. */
  function nextEntry(): Event | undefined {
    const event = events[next++];
    return event?.type === EVENT_ID.POP ? undefined : event;
  }

  function visit(event: Event | undefined, visitor: KeyVisitor | undefined): void {
    if (!event || event.type === EVENT_ID.SCALAR || event.type === EVENT_ID.ALIAS) return;
    for (let index = 0, entry = nextEntry(); entry; index++, entry = nextEntry()) {
      if (event.type === EVENT_ID.DOCUMENT) {
        visit(entry, visitor);
      } else if (event.type === EVENT_ID.SEQUENCE) {
        visit(entry, visitor?.(String(index), startOf(entry) ?? event.start));
      } else if (event.type === EVENT_ID.MAPPING) {
        const inner =
          entry.type === EVENT_ID.SCALAR
            ? visitor?.(getScalarValue(text, entry), startOf(entry) ?? event.start)
            : undefined;
        visit(entry, undefined);
        visit(nextEntry(), inner);
      }
    }
  }

  while (next < events.length) visit(nextEntry(), root);
}

function startOf(event: Event): number | undefined {
  if ('start' in event) return event.start;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
  if (event.type !== EVENT_ID.SCALAR || event.valueStart < 0) return undefined;
  const isQuoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
  return isQuoted ? event.valueStart - 1 : event.valueStart;
}
