import { analyse } from '../../src/analysis/analyse.ts';
import { configSchema } from '../../src/config/schema.ts';
import { loadApi } from '../../src/load/load-api.ts';
import { operation, specOf } from './specs.ts';
import { workspace } from './workspace.ts';

/** What analysis finds in a spec of one operation. `settings` are the config's for it. */
export async function factsOf(key, id, definition = {}, settings = undefined) {
  const api = await loadApi(workspace().write('spec.json', specOf({ [key]: operation(id, definition) })));
  return analyse(api, configSchema.parse(settings ? { operations: { [key]: settings } } : {})).operations[0];
}
