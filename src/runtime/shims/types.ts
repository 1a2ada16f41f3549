export const OPERATORS = [
  'eq',
  'ne',
  'gt',
  'gte',
  'lt',
  'lte',
  'in',
  'not_in',
  'contains',
  'starts_with',
  'exists',
] as const;
export const METRICS = ['sum', 'avg', 'min', 'max', 'median', 'p95', 'count_distinct'] as const;
export const BUCKETS = ['day', 'week', 'month', 'year'] as const;

export type Operator = (typeof OPERATORS)[number];
export type MetricName = (typeof METRICS)[number];
export type Bucket = (typeof BUCKETS)[number];

type KeyOf<Row> = Row extends readonly (infer Element)[]
  ? KeyOf<Element>
  : Row extends object
    ? Extract<keyof Row, string>
    : string;

/** A dotted path into a row. Its first key is checked here, and the rest when the call runs. */
export type FieldPath<Row = unknown> = KeyOf<Row> | `${KeyOf<Row>}.${string}`;

export type Operand = string | number | boolean | null;

export type Condition<Row = unknown> = { field: FieldPath<Row> } & (
  | { op: 'eq' | 'ne'; value: Operand }
  | { op: 'gt' | 'gte' | 'lt' | 'lte' | 'contains' | 'starts_with'; value: string | number }
  | { op: 'in' | 'not_in'; value: readonly Operand[] }
  | { op: 'exists'; value?: boolean }
);

export interface FilterArguments<Row = unknown> {
  /** All must hold. */
  where?: readonly Condition<Row>[];
  /** At least one must hold. */
  where_any?: readonly Condition<Row>[];
}

export interface ListArguments<Row = unknown> extends FilterArguments<Row> {
  select?: readonly FieldPath<Row>[];
  order_by?: readonly (FieldPath<Row> | `-${FieldPath<Row>}`)[];
  limit?: number;
  cursor?: string;
}

/** What `select` makes of a row: its values, keyed by path. */
export type Selected<Row, Path extends string> = {
  [Key in Path]: Key extends keyof Row ? Row[Key] : unknown;
};

/** How much of a collection a result stands on. */
export interface Coverage {
  complete: boolean;
  /** How many rows match. Only there when it is the true total. */
  matched?: number;
  scanned: number;
  /** What every page held apart from its rows and paging, such as a currency, by dotted path. */
  beside?: Record<string, unknown>;
  /** Which budget, fault or default kept rows out of the scan. */
  stopped?: string;
  notes?: string[];
}

export interface ListResult<Row = unknown> extends Coverage {
  items: Row[];
  next_cursor?: string;
}

export interface AggregateArguments<Row = unknown> extends FilterArguments<Row> {
  group_by?: readonly (FieldPath<Row> | `${FieldPath<Row>}:${Bucket}`)[];
  metrics?: readonly `${MetricName}:${FieldPath<Row>}`[];
  /** `count`, or entries of `group_by` and `metrics`, with `-` first for descending. */
  order_by?: readonly string[];
  limit?: number;
}

/** A count, with one key for each entry of `group_by` and `metrics`. */
export interface Group {
  count: number;
  [key: string]: unknown;
}

export interface AggregateResult extends Coverage {
  groups: Group[];
  groups_omitted?: number;
}

/** Arguments beside `each` apply to every element. */
export type BatchArguments<Arguments, Data = unknown> = Partial<Arguments> & {
  each: readonly Partial<Arguments>[];
  select?: readonly FieldPath<Data>[];
  /** Only for writes. */
  dry_run?: boolean;
};

export interface BatchEntry<Data = unknown> {
  /** `unknown` is a write that may have happened. */
  outcome: 'done' | 'failed' | 'unknown' | 'not_attempted';
  data?: Data;
  status?: number;
  error?: string;
  /** On a dry run, what would be sent. */
  request?: unknown;
}

export interface BatchResult<Data = unknown> {
  results: BatchEntry<Data>[];
  succeeded: number;
  failed: number;
  unknown?: number;
  not_attempted?: number;
  notes?: string[];
}
