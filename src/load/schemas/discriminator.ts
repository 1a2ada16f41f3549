import { childLocation } from '../../model/location.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import { objectOf, stringOf } from '../openapi/fields.ts';
import { textAt } from '../text/spelling.ts';
import type { WrittenSchema } from './scope.ts';

export function readDiscriminator(
  written: WrittenSchema,
  branches: Schema[] | undefined,
): Schema['discriminator'] {
  const { raw, location, scope } = written;
  // In Swagger 2.0 it is only the property's name.
  const propertyName = stringOf(raw.discriminator) ?? stringOf(objectOf(raw.discriminator).propertyName);
  if (!propertyName) return undefined;

  const mapping = new Map<string, string>();
  for (const [value, target] of Object.entries(objectOf(objectOf(raw.discriminator).mapping))) {
    if (typeof target !== 'string') continue;
    const place = childLocation(location, 'discriminator', 'mapping', value);
    const reference = scope.referenceTo(target, place);
    if ('problem' in reference)
      scope.diagnostics.warn(place, `No subtype is known for "${value}": ${reference.problem}.`);
    else mapping.set(value, reference.$ref);
  }
  const mapped = new Set(mapping.values());
  for (const [value, name] of implicitMapping(written, branches)) {
    if (!mapped.has(name) && !mapping.has(value)) mapping.set(value, name);
  }
  return mapping.size > 0 ? { propertyName, mapping: Object.fromEntries(mapping) } : { propertyName };
}

/** A subtype that the mapping leaves out goes by its own name, unless an extension gives it another. */
function implicitMapping(
  { scope, owner }: WrittenSchema,
  branches: Schema[] | undefined,
): [string, string][] {
  if (branches) return branches.flatMap(({ $ref }) => ($ref === undefined ? [] : [[$ref, $ref]]));
  if (owner === undefined) return [];
  return scope.subtypesOf(owner).map(({ name, value }) => {
    const raw = objectOf(value);
    return [textAt(raw, 'x-discriminator-value') ?? textAt(raw, 'x-ms-discriminator-value') ?? name, name];
  });
}
