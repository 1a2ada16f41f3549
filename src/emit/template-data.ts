import { toolsOf } from '../runtime/catalogue.ts';
import { CALL_TOOLS, discoveryTools } from '../runtime/discovery/tools.ts';
import { credentialVariables } from '../runtime/http/credential-variables.ts';
import { plainText } from '../runtime/listing/plain-text.ts';
import { variableName } from '../runtime/options/run-options.ts';
import { flagName, optionsByGroup } from '../runtime/options/table.ts';
import { operationKey, type ToolKind } from '../runtime/plan/operation.ts';
import type { ServerPlan } from '../runtime/plan/plan.ts';
import { clip, counted } from '../runtime/text.ts';
import { clientConfigs, neededVariables } from './clients.ts';
import { literal } from './code/literal.ts';
import { memberName } from './encode.ts';
import { ownPackageJson } from './installation.ts';
import { selectionFlags } from './limits.ts';
import { chooseSampleCall } from './sample-call.ts';
import type { WholePlan } from './whole-plan.ts';

/** Beyond this, the README lists areas and not tools. */
const MAX_LISTED_TOOLS = 300;
const MAX_TITLE_LENGTH = 100;
const MAX_DESCRIPTION_LENGTH = 400;

const SHIM_PURPOSES: Partial<Record<ToolKind, string>> = {
  aggregate: 'Count, group and total its rows',
  batch: 'The same for many at once',
};

function optionGroups(server: ServerPlan) {
  return optionsByGroup().map(([name, members]) => ({
    name,
    options: members.map(([option, spec]) => ({
      flag: `--${flagName(option)}`,
      variable: variableName(server.name, option),
      description: spec.description,
      default: String(spec.default ?? ''),
    })),
  }));
}

function sampleCall({ server, operations }: WholePlan) {
  const sample = chooseSampleCall(operations);
  if (!sample) return false;
  const { operation, args } = sample;
  const { name, method, path, effect } = operation;
  const call =
    server.mode === 'direct'
      ? { name, arguments: args }
      : { name: CALL_TOOLS[effect], arguments: { name, args } };
  return {
    name,
    effect,
    // A name with a hyphen needs brackets.
    accessor: memberName(name) === name ? `.${name}` : `[${memberName(name)}]`,
    argumentsLiteral: literal(args).replace(/\n\s*/g, ' '),
    literal: literal({ call, method, path }),
  };
}

/** All that the templates show. What comes from the spec is raw, unless its name ends in `literal`. */
export function templateData(plan: WholePlan, dependencies: Record<string, string>) {
  const { server, entries, areas } = plan;
  const tools = entries.flatMap(toolsOf);
  const title = clip(server.title, MAX_TITLE_LENGTH);
  const packageName = server.name.endsWith('-mcp') ? server.name : `${server.name}-mcp`;
  const entryPath = `/path/to/${packageName}/dist/main.js`;
  return {
    name: server.name,
    packageName,
    packageDescription: `An MCP server for ${title}`,
    nodeVersions: ownPackageJson().engines.node,
    dependencies,
    title,
    version: clip(server.version, MAX_TITLE_LENGTH),
    description: plainText(server.description, MAX_DESCRIPTION_LENGTH),
    variablePrefix: variableName(server.name, ''),
    entryPath,
    clients: clientConfigs(server, entryPath),
    needed: neededVariables(server),
    credentials: credentialVariables(server),
    optionGroups: optionGroups(server),
    selection: selectionFlags(plan.limits),
    hasLists: tools.some(({ kind }) => kind === 'list'),
    toolCount: counted(tools.length, 'tool'),
    discoveryTools: server.mode === 'discovery' ? discoveryTools(server.effects).map(({ name }) => name) : [],
    tools: (tools.length > MAX_LISTED_TOOLS ? [] : tools).map(({ name, kind, entry }) => ({
      name,
      request: operationKey(entry),
      effect: entry.effect,
      purpose: SHIM_PURPOSES[kind] ?? entry.summary ?? '',
    })),
    areas: [...areas].map(([name, operations]) => ({ name, operations: operations.length })),
    sample: sampleCall(plan),
  };
}

export type TemplateData = ReturnType<typeof templateData>;
