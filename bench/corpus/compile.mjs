import assert from 'node:assert/strict';
import { compile } from '../../src/cli/compile.ts';
import { Catalogue } from '../../src/runtime/catalogue.ts';
import { listTool } from '../../src/runtime/listing/listing.ts';
import { operationKey } from '../../src/runtime/plan/operation.ts';
import { LOCAL_CALLER } from '../../src/runtime/tools/tool.ts';
import { operationsIn } from './specs.mjs';

/** Compiles a spec and lists each of its tools. It throws if an operation has neither a tool nor a reason. */
export async function compileSpec(file) {
  const { api, plan, tools } = await compile(file);
  const operations = operationsIn(file);
  const accountedFor = [...plan.entries(), ...plan.leftOut].map(operationKey);
  assert.deepEqual(
    accountedFor.toSorted(),
    operations.toSorted(),
    'the operations are not those of the spec',
  );
  assert.equal(new Set(tools.map(({ name }) => name)).size, tools.length, 'two tools share a name');

  const catalogue = new Catalogue(plan);
  for (const tool of tools) checkListed(await listTool(tool, catalogue, LOCAL_CALLER));
  return {
    operations: operations.length,
    tools: tools.length,
    leftOut: plan.leftOut,
    flaws: api.allDiagnostics().length,
  };
}

function checkListed({ name, description, inputSchema }) {
  assert.match(name, /^[a-z_][a-z0-9_]{0,45}$/, `${name} is not a legal tool name`);
  assert.ok(description, `${name} has no description`);
  assert.equal(inputSchema.type, 'object', `${name} does not take an object`);
  for (const argument of Object.keys(inputSchema.properties ?? {})) {
    assert.match(argument, /^[A-Za-z_]\w{0,63}$/, `${name} has the illegal argument name ${argument}`);
  }
  for (const argument of inputSchema.required ?? []) {
    assert.ok(inputSchema.properties[argument], `${name} requires ${argument}, which it does not list`);
  }
}
