import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE } from 'js-yaml';
import type { Wanted } from './position.ts';

/** Finds keys among a YAML text's parser events. What an alias or a merge brings in is placed at the alias. */
export function findYamlOffsets(text: string, events: Event[], root: Wanted): void {
  let next = 0;

  /** The next event in a collection, or nothing at its end. */
  function nextEntry(): Event | undefined {
    const event = events[next++];
    return event?.type === EVENT_ID.POP ? undefined : event;
  }

  function visit(event: Event | undefined, wanted: Wanted | undefined): void {
    if (!event || event.type === EVENT_ID.SCALAR || event.type === EVENT_ID.ALIAS) return;
    for (let index = 0, entry = nextEntry(); entry; index++, entry = nextEntry()) {
      if (event.type === EVENT_ID.DOCUMENT) {
        visit(entry, wanted);
        continue;
      }
      const isPair = event.type === EVENT_ID.MAPPING;
      const child = wanted?.children.get(isPair ? keyOf(entry) : String(index));
      if (child) child.offset = startOf(entry);
      visit(entry, isPair ? undefined : child);
      if (isPair) visit(nextEntry(), child);
    }
  }

  const keyOf = (event: Event): string => (event.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : '');

  while (next < events.length) visit(nextEntry(), root);
}

function startOf(event: Event): number | undefined {
  if ('start' in event) return event.start;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
  if (event.type !== EVENT_ID.SCALAR || event.valueStart < 0) return undefined;
  const isQuoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
  return isQuoted ? event.valueStart - 1 : event.valueStart;
}
