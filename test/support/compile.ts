import { compile } from '../../src/cli/compile.ts';
import { workspace } from './workspace.ts';

/** Compiles in this process. `spec` is an object or a file, and `config` an object or YAML text. */
export function compileSpec(spec, { config, flags, remembered, space = workspace() } = {}) {
  const file = typeof spec === 'string' ? spec : space.write('spec.json', spec);
  const configName = typeof config === 'string' ? 'config.yaml' : 'config.json';
  return compile(file, { ...flags, config: config && space.write(configName, config) }, remembered);
}
