// One collection behind any paging style, with the quirks that real APIs have.
import { answer, jsonAnswer } from '../support/mock-api.ts';
import {
  arrayOf,
  boolean,
  inHeader,
  inQuery,
  integer,
  number,
  objectOf,
  operation,
  string,
} from '../support/specs.ts';

export const STYLES = {
  page: { position: 'page' },
  offset: { position: 'offset' },
  /** Its `offset` counts pages. */
  pageAsOffset: { position: 'offset' },
  cursor: { position: 'cursor', fields: { next_cursor: string } },
  lastId: { position: 'starting_after' },
  nextUrl: { fields: { next: string } },
  linkHeader: {},
};

export const ENVELOPES = {
  bare: { wrap: (rows) => rows, schema: (rows) => rows },
  keyed: { wrap: (data, rest) => ({ data, ...rest }), schema: (data, rest) => objectOf({ data, ...rest }) },
  nested: {
    wrap: (items, meta) => ({ result: { items }, meta }),
    schema: (items, meta) => objectOf({ result: objectOf({ items }), meta: objectOf(meta) }),
  },
  several: {
    wrap: (parts, rest) => ({ warnings: [], parts, ...rest }),
    schema: (parts, rest) => objectOf({ warnings: arrayOf(string), parts, ...rest }),
  },
  unknown: { wrap: (parts, rest) => ({ parts, ...rest }), schema: () => ({}) },
};

const partSchema = objectOf({ id: integer, bin: string, weight: number });

/** The method and the operation for a scenario. */
export function operationFor({ style, envelope, place, hasSize }, name) {
  const { position, fields = {} } = STYLES[style];
  const inputs = [
    ...(position ? [[position, style === 'cursor' ? string : integer]] : []),
    ...(hasSize ? [['limit', integer]] : []),
  ];
  const returns = ENVELOPES[envelope].schema(arrayOf(partSchema), fields);
  if (place === 'body' && position) {
    const accepts = objectOf({ filter: string, exact: boolean, ...Object.fromEntries(inputs) });
    return ['POST', operation(name, { returns, accepts })];
  }
  const declare = place === 'header' && position ? inHeader : inQuery;
  return ['GET', operation(name, { returns, parameters: inputs.map((input) => declare(...input)) })];
}

const PAST_THE_END = {
  404: () => jsonAnswer({ message: 'Not found' }, { status: 404 }),
  null: () => null,
};

export const FAULTS = {
  error: () => jsonAnswer({ message: 'Broken' }, { status: 501 }),
  login: () => answer('<html><body>Please sign in</body></html>', { type: 'text/html' }),
  errorAsSuccess: () => ({ error: 'Session expired' }),
  cutOff: () => answer('[{"id": 1, "bin": "a"}, {"id"', { type: 'application/json' }),
};

function startOf(scenario, given, size, stride) {
  const { style, rows, first = 0, belowFirst, ignoresPosition, pastTheEnd } = scenario;
  if (given === undefined || ignoresPosition) return 0;
  if (style === 'cursor') return Number(atob(given));
  if (style === 'lastId') return rows.findIndex((row) => row.id === Number(given)) + 1;
  if (style === 'nextUrl' || style === 'linkHeader') return Number(given);
  if (given < first) return belowFirst === 'alias' ? 0 : undefined;
  if (style === 'offset') return given - first;
  const start = (given - first) * stride;
  const lastStart = Math.max(Math.ceil(rows.length / size) - 1, 0) * size;
  return pastTheEnd === 'repeat' && start >= rows.length ? lastStart : start;
}

function statedTotal({ total, rows }, page, size) {
  const totals = {
    exact: rows.length,
    low: rows.length >> 1,
    pages: Math.ceil(rows.length / size),
    ofPage: page.length,
  };
  return totals[total];
}

/** Answers one request as the scenario's API would. */
export function answerFor(scenario, request) {
  const { style, rows, cap, hasSize, overCap, fault, pastTheEnd } = scenario;
  const input = { ...request.headers, ...request.query, ...(request.text && JSON.parse(request.text)) };
  const asked = hasSize && input.limit !== undefined ? Number(input.limit) : Math.min(cap, 20);
  if (asked > cap && overCap === 'refuse') return jsonAnswer({ message: 'Bad request' }, { status: 400 });
  const size = asked > cap && overCap === 'reset' ? Math.min(cap, 20) : Math.min(asked, cap);
  const start = startOf(
    scenario,
    input[STYLES[style].position ?? 'at'],
    size,
    overCap === 'skip' ? asked : size,
  );
  if (start === undefined) return jsonAnswer({ message: 'No such page' }, { status: 400 });
  if (fault && start <= fault.row && fault.row < start + size) return FAULTS[fault.kind]();
  if (start >= rows.length && start > 0 && PAST_THE_END[pastTheEnd]) return PAST_THE_END[pastTheEnd]();

  return pageReply(scenario, request, start, size);
}

function pageReply(scenario, request, start, size) {
  const { style, rows, hasSize, envelope, saysHasMore } = scenario;
  const page = rows.slice(start, start + size);
  const end = start + page.length;
  const hasMore = end < rows.length;
  const link = hasMore ? `${request.path}?at=${end}${hasSize ? `&limit=${size}` : ''}` : null;
  const total = statedTotal(scenario, page, size);
  const fields = {
    total,
    has_more: saysHasMore ? hasMore : undefined,
    ...(style === 'cursor' && { next_cursor: hasMore ? btoa(end) : null }),
    ...(style === 'nextUrl' && { next: link && request.origin + link }),
  };
  const headers = {
    ...(style === 'linkHeader' && link && { link: `<${link}>; rel="next"` }),
    ...(envelope === 'bare' && total !== undefined && { 'x-total-count': total }),
  };
  return jsonAnswer(ENVELOPES[envelope].wrap(page, fields), { headers });
}
