import { anyOf, plainName } from '../../words.ts';

// The names that APIs give to the parts of paging. Analysis reads them in specs, and the scan in replies.

const ROW = '(?:items?|results?|records?|rows?|entries|elements|hits|objects)';

export const PAGE_INPUT = anyOf(`
  (?:pagination|paging)?page(?:number|num|no|nr|index|idx)? (?:current|start|requested)page(?:number)? pg pageid`);
export const OFFSET_INPUT = anyOf(`
  (?:page|pagination|paging|start|${ROW})?offset (?:filter)?skip(?:count|${ROW})? start(?:index|at|position|pos|${ROW})
  first${ROW} pagestart(?:index)? fromindex`);
export const CURSOR_INPUT = anyOf(`
  (?:next|page|pagination|paging|start|after|nextpage)?(?:cursor|marker) cursor(?:mark|id|token) pageafter
  (?:next|page|nextpage|pagination|paging|continuation|continue|skip|scroll|resumption|start|offset)(?:token|key)
  continuation continue nextpage(?:id)? scrollid bookmark pageinfo exclusivestartkey searchafter`);
export const LAST_ID_INPUT = anyOf(
  'start(?:ing)?after(?:id)? (?:after|max|since|last|lastseen|from|start|min)id idafter idgt',
);
export const SIZE_INPUT = anyOf(`
  (?:page|pagination|paging|filter|${ROW})?limit (?:pagination|paging)?page(?:size|len|length) (?:${ROW}|count|num|max)?perpage
  max(?:imum)?(?:${ROW}|pagesize|count|keys) (?:num|numberof)${ROW} top take (?:batch|pagination)size rpp`);

/** Whether a query parameter of this name can only choose a page. */
export function isPagingName(name: string): boolean {
  const plain = plainName(name);
  const patterns = [PAGE_INPUT, OFFSET_INPUT, CURSOR_INPUT, LAST_ID_INPUT, SIZE_INPUT];
  return plain === 'after' || patterns.some((pattern) => pattern.test(plain));
}

/** What a field beside the rows says of paging. `count` and `cursor` may speak of this page alone. */
export type Signal = 'next' | 'cursor' | 'total' | 'count' | 'pages' | 'more' | 'last' | 'partial';

const SIGNALS: [Signal, RegExp][] = [
  [
    'next',
    anyOf(`
      (?:odata|pagination|links?)?next(?:page|records|results)?(?:link|url|uri|href|path|token|cursor|marker|key|id)?
      next(?:continuationtoken|cursormark|offset|start|startindex|pagenumber|range|batch|max(?:id)?) (?:end|after)cursor
      continuation(?:token)? continue(?:token)? resumptiontoken lastevaluatedkey after(?:url)? scrollid`),
  ],
  [
    'cursor',
    anyOf('(?:page|pagination|paging)?(?:cursor|marker) (?:page|pagination|paging|skip)token bookmark'),
  ],
  [
    'pages',
    anyOf(
      'pagetotal (?:pagination)?(?:total|num|nb|numberof|noof)pages(?:count)? (?:pagination)?pages?count pages',
    ),
  ],
  [
    'total',
    anyOf(`
      (?:pagination|wp)?total(?:count|size|number|num|found|matches|available)? total(?:numberof|num)?${ROW}(?:count)?
      ${ROW}total odatacount numfound nbhits (?:full|overall|all)count recordsfiltered`),
  ],
  ['count', anyOf(`(?:pagination)?(?:${ROW})?count num(?:berof)?${ROW}`)],
  [
    'more',
    anyOf(
      `(?:has|is)?more(?:${ROW}|pages?|data)?(?:available|incollection)? hasnext(?:page)? (?:is)?truncated`,
    ),
  ],
  ['last', anyOf('(?:is)?last(?:page)? done endof(?:list|stream|records|results)')],
  ['partial', anyOf('incomplete(?:results|search)? timedout (?:is)?partial(?:results?)?')],
];

export function signalOf(name: string): Signal | undefined {
  const plain = plainName(name);
  return SIGNALS.find(([, pattern]) => pattern.test(plain))?.[0];
}

/** Objects beside the rows that hold facts about the page. */
export const PAGING_HOLDER = anyOf(`
  (?:response|result|search|list|page)?meta(?:data)? pag(?:ing|ination|er|e|es)(?:info|data|details|context|metadata)?
  links? cursors? headers? range info next(?:page)? total summary navigation pageable continuation`);

/** Where a link or a token stands inside an object such as `next: {href}`. */
export const NEXT_VALUE = anyOf('href ur[li] link path after cursor token offset page');

/** Keys that hold rows whatever the rows are. */
export const ROWS_KEY = anyOf(`
  ${ROW} data values? list content entry entities resources docs documents edges nodes collection payload response
  body members? hydramember features matches (?:search|page)results? (?:data|result|item)(?:list|set)`);

/** Objects that only wrap what an API returns. */
export const WRAPPER_KEY = anyOf(
  'data results? response payload body content embedded d hits page list collection feed message output \\w+(?:response|result|list)',
);

/** Arrays that stand beside rows and are not rows. */
export const SIDE_KEY = anyOf(`
  (?:validation)?errors? warnings? (?:error|info|status)?messages? notices links included includes facets aggregations
  sort(?:s|ing|by)? order(?:by)? filters? columns fields headers schemas unreachables? failed\\w+ suggestions`);

/** Fields that say how the request went or which page this is, and so nothing of an item. */
const BOOKKEEPING_KEY = anyOf(`
  ok success(?:ful)? status(?:code|message|text)? (?:error|result|response|return|err)?(?:code|msg|message) errors?
  kind object type etag self(?:link|url|uri)? href ur[li] odata\\w+ context (?:api)?version request(?:id)? traceid
  correlationid took (?:response|execution|query|server)?time(?:stamp|ms)? ts debug inputs? apitimestamp time(?:exec|server) elapsed\\w* duration query q result
  (?:has)?prev(?:ious)?\\w* (?:first|last)(?:page)?(?:id|ur[li]|link)? size start end from to before empty number
  (?:sort|order)\\w* total\\w+ \\w+count length max returned\\w* current\\w* title schema disclaimer throttle\\w+ \\w*error\\w* message\\w+ status\\w+ copyright attribution\\w* nextsynctoken`);

export function isBookkeeping(name: string): boolean {
  const plain = plainName(name);
  return (
    BOOKKEEPING_KEY.test(plain) ||
    PAGING_HOLDER.test(plain) ||
    isPagingName(name) ||
    signalOf(name) !== undefined
  );
}

/** Fields that identify a row, best first. */
export const ID_KEYS = [
  'id',
  'Id',
  'ID',
  '_id',
  'uuid',
  'UUID',
  'guid',
  'uid',
  'sid',
  'gid',
  'objectId',
  '@id',
  'sha',
];
