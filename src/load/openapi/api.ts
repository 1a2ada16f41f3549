import type { OpenAPIV3_2 } from 'openapi-types';
import type { Api } from '../../model/api.ts';
import { childLocation, pointerKeys } from '../../model/location.ts';
import type { Diagnostics } from '../diagnostics.ts';
import type { SpecFiles } from '../refs/spec-files.ts';
import { SchemaTable } from '../schemas/schema-table.ts';
import type { Document } from '../text/document.ts';
import { findRepeatedKeys } from '../text/keys.ts';
import { textAt } from '../text/spelling.ts';
import { type Context, objectAt } from './context.ts';
import { extensionsOf, listOf, objectOf, stringOf, type Unchecked } from './fields.ts';
import { readOperations } from './operations.ts';
import { readRequirements, readSecuritySchemes } from './security.ts';
import { readServers } from './servers.ts';
import { versionOf } from './version.ts';

/** Only people repeat a key, and a longer file is a program's work. */
const MAX_HAND_WRITTEN_LENGTH = 2_000_000;

export function readApi(
  files: SpecFiles,
  diagnostics: Diagnostics,
  removed: ReadonlySet<string> = new Set(),
): Api {
  const specVersion = versionOf(files.root);
  const root: Context['root'] = {
    value: objectOf(files.root.value),
    location: { file: files.root.file, pointer: '' },
  };
  const schemas = new SchemaTable(files, diagnostics, /^3\.[12]/.test(specVersion));
  const context: Context = {
    root,
    isSwagger: specVersion.startsWith('2'),
    files,
    schemas,
    diagnostics,
    removed,
  };

  reportRepeatedKeys(files.root, diagnostics);
  const written = { value: root.value.info, location: childLocation(root.location, 'info') };
  const info: Unchecked<OpenAPIV3_2.InfoObject> = objectAt(written, context)?.value ?? {};
  const { operations, skipped } = readOperations(context);
  const securitySchemes = readSecuritySchemes(context);
  // Named schemas are read on first use. Only a broken `$ref` is worth reading them all for, to say where it is.
  if (files.hasDoubtfulRefs()) schemas.readAll();

  return {
    source: files.root.file,
    specVersion,
    title: textAt(info, 'title')?.trim() || 'API',
    version: textAt(info, 'version') ?? '',
    description: stringOf(info.description) ?? stringOf(info.summary),
    servers: readServers(root, context) ?? [],
    security: readRequirements(root.value.security),
    securitySchemes,
    tags: listOf(root.value.tags).flatMap(readTag),
    operations,
    skipped,
    schemas,
    extensions: extensionsOf(root.value),
    diagnostics: diagnostics.list(),
    allDiagnostics() {
      schemas.readAll();
      return diagnostics.list();
    },
    sources: files,
  };
}

/** A path, method or schema that is written twice loses the first. */
function reportRepeatedKeys({ file, text, walk }: Document, diagnostics: Diagnostics): void {
  if (text.length > MAX_HAND_WRITTEN_LENGTH) return;
  for (const pointer of findRepeatedKeys(walk, 3)) {
    diagnostics.error(
      { file, pointer },
      `"${pointerKeys(pointer).at(-1)}" is given twice. Only this last one is used.`,
    );
  }
}

function readTag(value: unknown): Api['tags'] {
  const raw: Unchecked<OpenAPIV3_2.TagObject> = typeof value === 'string' ? { name: value } : objectOf(value);
  const name = textAt(raw, 'name');
  const description = stringOf(raw.description) ?? stringOf(raw.summary);
  return name ? [{ name, description, extensions: extensionsOf(raw) }] : [];
}
