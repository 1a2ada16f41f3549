import type { JsonObject } from '../runtime/values.ts';
import { apiFolder } from './code/api-folder.ts';
import { readOwnFile, readOwnFolder } from './installation.ts';
import { projectDependencies } from './package-json.ts';
import type { ProjectFile } from './project-file.ts';
import { renderTemplate, scaffolding } from './scaffolding.ts';
import { templateData } from './template-data.ts';
import type { WholePlan } from './whole-plan.ts';

/** Where the runtime is in Shimwright, and where in a project. */
export const RUNTIME = 'src/runtime';
export const VENDOR = 'vendor/';

/** What a plan becomes. It depends on nothing but the plan and this version of Shimwright. */
export interface Project {
  /** By path, with forward slashes. */
  files: Map<string, ProjectFile>;
  /** Apart from the files, because it is merged with what the project's owners made of it. */
  packageJson: JsonObject;
  dependencies: Record<string, string>;
}

export function emitProject(plan: WholePlan): Project {
  const runtime = readOwnFolder(RUNTIME, '.ts');
  const dependencies = projectDependencies(runtime.values());
  const data = templateData(plan, dependencies);

  const files = scaffolding(data);
  for (const [path, text] of apiFolder(plan)) files.set(`src/api/${path}`, { text, role: 'code' });
  for (const [path, text] of runtime) files.set(VENDOR + path, { text, role: 'code' });
  files.set(`${VENDOR}LICENSE`, { text: readOwnFile('LICENSE'), role: 'code' });
  return {
    files: new Map([...files].sort(([a], [b]) => (a < b ? -1 : 1))),
    packageJson: JSON.parse(renderTemplate('package.json', data)),
    dependencies,
  };
}
