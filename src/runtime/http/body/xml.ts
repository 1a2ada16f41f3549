import { RequestError } from '../../errors.ts';
import { flatten, shapeOf } from '../../schema/flatten.ts';
import type { Schema, SchemaSource, XmlHints } from '../../schema/schema.ts';
import { clip } from '../../text.ts';
import { type JsonObject, valueAt } from '../../values.ts';
import { isRecord, textOf } from '../styles.ts';

const NAME = /^[\p{L}_][\p{L}\p{N}_.-]*(:[\p{L}_][\p{L}\p{N}_.-]*)?$/u;
const NOT_IN_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/u;
const IN_TEXT = /[&<>\r]/g;
const IN_ATTRIBUTE = /[&<>"\t\n\r]/g;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** A value as an XML document, spelled as the schema's XML Objects say. */
export function encodeXml(
  value: unknown,
  schema: Schema,
  schemas: SchemaSource,
  fallbackName = 'root',
): string {
  const shape = shapeOf(schema, schemas);
  const name = shape.xml?.name ?? nameOfSchema(schema) ?? fallbackName;
  // A document has one root, so an array there is always wrapped.
  const root = Array.isArray(value)
    ? element(name, shape.xml, '', itemsOf(value, nameOfSchema(shape.items) ?? 'item', shape, schemas))
    : elementsOf(value, name, schema, schemas);
  return `<?xml version="1.0" encoding="UTF-8"?>${root}`;
}

function nameOfSchema(schema: Schema | undefined): string | undefined {
  const name = schema?.$ref ?? schema?.allOf?.[0]?.$ref;
  return name !== undefined && NAME.test(name) ? name : undefined;
}

function elementsOf(value: unknown, key: string, schema: Schema, schemas: SchemaSource): string {
  if (value === null || value === undefined) return '';
  const shape = shapeOf(schema, schemas);
  const { xml } = shape;
  const name = xml?.name ?? key;
  if (Array.isArray(value)) {
    const items = itemsOf(value, xml?.wrapped ? name : key, shape, schemas);
    return xml?.wrapped ? element(name, xml, '', items) : items;
  }
  if (!isRecord(value)) return element(name, xml, '', escaped(value, IN_TEXT));

  const { attributes, content } = fieldsOf(value, shape, schemas);
  return element(name, xml, attributes, content);
}

function fieldsOf(value: JsonObject, { properties = {}, xml }: Schema, schemas: SchemaSource) {
  const attributes = new Set<string>();
  let content = '';
  // XML schemas fix the order of elements, so the spec's order comes before the caller's.
  for (const key of new Set([...Object.keys(properties), ...Object.keys(value)])) {
    const field = valueAt(value, [key]);
    if (field === null || field === undefined) continue;
    const schema = (Object.hasOwn(properties, key) && properties[key]) || {};
    const hints = flatten(schema, schemas).xml;
    if (hints?.attribute) {
      if (hints.prefix) attributes.add(namespaceOf(hints));
      attributes.add(attribute(qualified(hints.name ?? key, hints), field));
    } else {
      content += hints?.text ? escaped(field, IN_TEXT) : elementsOf(field, key, schema, schemas);
    }
  }
  // The element declares its own namespace.
  attributes.delete(namespaceOf(xml));
  return { attributes: [...attributes].join(''), content };
}

function itemsOf(items: unknown[], key: string, array: Schema, schemas: SchemaSource): string {
  return items.map((item) => elementsOf(item, key, array.items ?? {}, schemas)).join('');
}

function element(name: string, hints: XmlHints | undefined, attributes: string, content: string): string {
  const tag = qualified(name, hints);
  return `<${tag}${namespaceOf(hints)}${attributes}>${content}</${tag}>`;
}

function namespaceOf(hints: XmlHints | undefined): string {
  if (!hints?.namespace) return '';
  return attribute(hints.prefix ? qualified(hints.prefix, { prefix: 'xmlns' }) : 'xmlns', hints.namespace);
}

function attribute(name: string, value: unknown): string {
  return ` ${name}="${escaped(value, IN_ATTRIBUTE)}"`;
}

function qualified(name: string, hints: XmlHints | undefined): string {
  const tag = hints?.prefix && !name.includes(':') ? `${hints.prefix}:${name}` : name;
  if (NAME.test(tag)) return tag;
  throw new RequestError(
    `The body's ${JSON.stringify(clip(tag, 60))} can't be an XML name.`,
    'not_attempted',
  );
}

function escaped(value: unknown, special: RegExp): string {
  const text = textOf(value);
  if (NOT_IN_XML.test(text)) {
    throw new RequestError("The body holds a control character, which XML can't carry.", 'not_attempted');
  }
  return text.replace(special, (mark) => ENTITIES[mark] ?? `&#${mark.charCodeAt(0)};`);
}
