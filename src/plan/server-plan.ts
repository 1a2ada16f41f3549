import type { Facts } from '../analysis/facts.ts';
import type { Config } from '../config/schema.ts';
import { InputError } from '../model/diagnostic.ts';
import { toolsOf } from '../runtime/catalogue.ts';
import { quotedHint } from '../runtime/nearest.ts';
import { mainAreas } from '../runtime/plan/areas.ts';
import type { CatalogueEntry } from '../runtime/plan/operation.ts';
import { effectsAmong } from '../runtime/plan/operation.ts';
import type { ServerPlan } from '../runtime/plan/plan.ts';
import { clip } from '../runtime/text.ts';
import { unaccented } from '../runtime/words.ts';

const MAX_NAME_LENGTH = 40;
const MAX_DESCRIPTION_LENGTH = 4000;

/** A name that can start a variable's and a package's: `Café Orders 2.0` is `cafe-orders-2-0`. */
export function serverName(title: string): string {
  const slug = unaccented(title)
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '');
  const name = /^[a-z]/.test(slug) ? slug : `api-${slug}`;
  return name.slice(0, MAX_NAME_LENGTH).replace(/-$/, '');
}

/** `entries` are those before the selection: a pin on a tool that is left out lists nothing, and is no mistake. */
export function checkPinned(pinned: string[], entries: CatalogueEntry[]): void {
  if (pinned.length === 0) return;
  const names = new Set(entries.flatMap(toolsOf).map((tool) => tool.name));
  const unknown = pinned.find((name) => !names.has(name));
  if (unknown === undefined) return;
  throw new InputError(`The config pins "${unknown}", which is not a tool.${quotedHint(unknown, names)}`);
}

/** The server in direct mode. The mode is settled afterwards, because it depends on how the tools list. */
export function planServer(
  facts: Facts,
  config: Config,
  entries: CatalogueEntry[],
  name: string,
): ServerPlan {
  const { api, auth } = facts;
  return {
    name: serverName(name),
    title: api.title,
    version: api.version,
    description: api.description && clip(api.description, MAX_DESCRIPTION_LENGTH),
    mode: 'direct',
    schemaProfile: config.schemaProfile,
    structuredOutput: config.structuredOutput || undefined,
    areas: mainAreas(entries),
    effects: effectsAmong(entries),
    pinned: config.pin.length > 0 ? [...new Set(config.pin)] : undefined,
    prompts: config.prompts.length > 0 ? config.prompts : undefined,
    baseUrl: facts.baseUrl,
    securitySchemes: auth.schemes,
    security: auth.security,
  };
}
