// What a query should give, worked out the slow and obvious way, with no code of the product's.

/** How each field of the random rows is read for comparing. */
export const FIELDS = {
  id: Number,
  status: String,
  price: (text) => Math.round(Number(text) * 100),
  at: Date.parse,
  'buyer.city': String,
  'lines.sku': String,
  'lines.qty': Number,
};

function valuesAt(row, path) {
  const step = (values, key) => values.flatMap((value) => value[key] ?? []);
  return path.split('.').reduce(step, [row]);
}

function holds(row, { field, op, value }) {
  const values = valuesAt(row, field).map((one) => FIELDS[field](one));
  if (op === 'exists') return values.length > 0 === value;
  const operands = [value].flat().map((one) => FIELDS[field](one));
  if (op === 'eq' || op === 'in') return values.some((one) => operands.includes(one));
  if (op === 'ne' || op === 'not_in') return !values.some((one) => operands.includes(one));
  const [operand] = operands;
  const tests = {
    gt: (one) => one > operand,
    gte: (one) => one >= operand,
    lt: (one) => one < operand,
    lte: (one) => one <= operand,
    contains: (one) => one.includes(operand.toLowerCase()),
    starts_with: (one) => one.startsWith(operand.toLowerCase()),
  };
  return values.some(tests[op]);
}

export function plainMatches(rows, { where, where_any }) {
  return rows.filter(
    (row) =>
      where.every((one) => holds(row, one)) &&
      (where_any.length === 0 || where_any.some((one) => holds(row, one))),
  );
}

const ascending = (a, b) => Number(a > b) - Number(a < b);

export function plainSorted(rows, order_by) {
  const compareOn = (entry, pair) => {
    const field = entry.replace(/^-/, '');
    const direction = field === entry ? 1 : -1;
    const [a, b] = pair.map((row) => {
      const values = valuesAt(row, field).map((one) => FIELDS[field](one));
      return values.sort((x, y) => direction * ascending(x, y))[0];
    });
    return a === undefined || b === undefined
      ? (a === undefined) - (b === undefined)
      : direction * ascending(a, b);
  };
  return rows.toSorted((...pair) => order_by.map((entry) => compareOn(entry, pair)).find(Boolean) ?? 0);
}

export const METRICS = ['sum:price', 'min:lines.qty', 'median:lines.qty', 'count_distinct:buyer.city'];

function keysOf(row, dimension) {
  const keys =
    dimension === 'at:month'
      ? valuesAt(row, 'at').map((at) => new Date(at).toISOString().slice(0, 7))
      : valuesAt(row, dimension);
  return keys.length > 0 ? [...new Set(keys)] : [null];
}

export function plainGroups(rows, [dimension, ...others], key = {}) {
  if (dimension) {
    const keys = [...new Set(rows.flatMap((row) => keysOf(row, dimension)))];
    return keys.flatMap((value) => {
      const members = rows.filter((row) => keysOf(row, dimension).includes(value));
      return plainGroups(members, others, { ...key, [dimension]: value });
    });
  }
  const column = (field) => rows.flatMap((row) => valuesAt(row, field));
  const quantities = column('lines.qty').sort(ascending);
  const middle = (quantities.length - 1) / 2;
  return [
    {
      ...key,
      count: rows.length,
      'sum:price': column('price').reduce((sum, text) => sum + FIELDS.price(text), 0) / 100,
      'min:lines.qty': quantities[0] ?? null,
      'median:lines.qty':
        middle < 0 ? null : (quantities[Math.floor(middle)] + quantities[Math.ceil(middle)]) / 2,
      'count_distinct:buyer.city': new Set(column('buyer.city')).size,
    },
  ];
}
