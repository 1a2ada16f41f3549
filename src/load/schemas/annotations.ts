import type { Schema, XmlHints } from '../../runtime/schema/schema.ts';
import { isObject, type JsonObject } from '../../runtime/values.ts';
import { flagOf, stringOf } from '../openapi/fields.ts';

/** Adds a keyword that describes a value and does not constrain it. Any other keyword is passed over. */
export function annotate(schema: Schema, keyword: string, value: unknown): void {
  switch (keyword) {
    case 'title':
    case 'description':
      if (typeof value === 'string') schema[keyword] = value;
      break;
    case 'readOnly':
    case 'writeOnly':
    case 'deprecated':
      if (flagOf(value)) schema[keyword] = true;
      break;
    case 'xml':
      if (isObject(value)) schema.xml = readXml(value);
  }
}

function readXml(raw: JsonObject): XmlHints {
  const xml: XmlHints = {};
  for (const key of ['name', 'namespace', 'prefix'] as const) {
    const text = stringOf(raw[key]);
    if (text) xml[key] = text;
  }
  // OpenAPI 3.2 says all three with `nodeType`. An array that is an element wraps its items.
  if (flagOf(raw.attribute) || raw.nodeType === 'attribute') xml.attribute = true;
  if (flagOf(raw.wrapped) || raw.nodeType === 'element') xml.wrapped = true;
  if (flagOf(raw['x-ms-text']) || raw.nodeType === 'text' || raw.nodeType === 'cdata') xml.text = true;
  return xml;
}
