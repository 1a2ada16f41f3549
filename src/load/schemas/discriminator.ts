import { childLocation, type Location } from '../../model/diagnostic.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import { objectOf, stringOf } from '../openapi/fields.ts';
import { textAt } from '../text/spelling.ts';
import type { SchemaScope } from './normalise.ts';

/** The schema that has the discriminator. */
interface Holder {
  branches: Schema[] | undefined;
  owner: string | undefined;
  location: Location;
}

export function readDiscriminator(raw: unknown, holder: Holder, scope: SchemaScope): Schema['discriminator'] {
  // In Swagger 2.0 it is only the property's name.
  const propertyName = stringOf(raw) ?? stringOf(objectOf(raw).propertyName);
  if (!propertyName) return undefined;

  const mapping = new Map<string, string>();
  for (const [value, target] of Object.entries(objectOf(objectOf(raw).mapping))) {
    const location = childLocation(holder.location, 'discriminator', 'mapping', value);
    const name = typeof target === 'string' ? scope.referenceTo(target, location)?.$ref : undefined;
    if (name !== undefined) mapping.set(value, name);
  }
  const mapped = new Set(mapping.values());
  for (const [value, name] of implicitMapping(holder, scope)) {
    if (!mapped.has(name) && !mapping.has(value)) mapping.set(value, name);
  }
  return mapping.size > 0 ? { propertyName, mapping: Object.fromEntries(mapping) } : { propertyName };
}

/** A subtype that the mapping leaves out goes by its own name, unless an extension gives it another. */
function implicitMapping({ branches, owner }: Holder, scope: SchemaScope): [string, string][] {
  if (branches) return branches.flatMap(({ $ref }) => ($ref === undefined ? [] : [[$ref, $ref]]));
  if (owner === undefined) return [];
  return scope.subtypesOf(owner).map(({ name, value }) => {
    const raw = objectOf(value);
    return [textAt(raw, 'x-discriminator-value') ?? textAt(raw, 'x-ms-discriminator-value') ?? name, name];
  });
}
