// Calls the tools of public specs with schema-valid arguments, and has an independent validator judge each request.
// Usage: npm run bench:validator -- [--specs 80] [--seed 12] [--verbose]
import { readFileSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { compile } from '../../src/cli/compile.ts';
import { credentialVariable } from '../../src/runtime/http/credential-variables.ts';
import { parseFlags } from '../../src/runtime/options/command-line.ts';
import { resolveRunOptions } from '../../src/runtime/options/resolve.ts';
import { operationKey } from '../../src/runtime/plan/operation.ts';
import { Service } from '../../src/runtime/service.ts';
import { LOCAL_CALLER } from '../../src/runtime/tools/tool.ts';
import { directorySpecs, oneForEachProvider } from '../support/corpus.mjs';
import { figure, printHeader, printRow } from '../support/report.mjs';
import { sampleOf, shuffled } from '../support/sampling.mjs';
import { argumentsFor, NoValidValue, seedValues } from './arguments.mjs';
import { causeOf } from './causes.mjs';
import { startExpress } from './express.mjs';
import { EXPRESS, judgeOf, PRISM } from './judges.mjs';
import { onPrismCrash, startPrism } from './prism.mjs';

const CREDENTIAL = '3f2b8a1c-5d4e-4f6a-9b7c-0e1d2c3b4a59';
const TARGET = { share: 0.99, operations: 1000, specs: 50 };
const OPERATIONS_A_SPEC = 30;
// Prism inlines every reference, which takes minutes on the largest specs.
const MAX_SPEC_BYTES = 600_000;

const { values: flags } = parseArgs({
  options: {
    specs: { type: 'string', default: '80' },
    seed: { type: 'string', default: '12' },
    verbose: { type: 'boolean' },
  },
});

function chooseSpecs() {
  const small = directorySpecs().filter(({ file }) => statSync(file).size <= MAX_SPEC_BYTES);
  const nameOf = ({ name }) => name;
  const specs = oneForEachProvider(shuffled(small, flags.seed, nameOf), nameOf);
  return sampleOf(specs, Number(flags.specs), flags.seed);
}

async function openService({ api, facts, plan }, url, extensions) {
  const { name, securitySchemes } = plan.server;
  // Where a spec allows only anonymous calls, Prism refuses one that logs in.
  const isAnonymous = api.security?.length === 1 && Object.keys(api.security[0]).length === 0;
  const unset = isAnonymous ? facts.auth.neverApplied : [];
  const schemes = Object.keys(securitySchemes).filter((scheme) => !unset.includes(scheme));
  const variables = schemes.map((scheme) => credentialVariable(name, scheme));
  const env = Object.fromEntries(variables.map((variable) => [variable, CREDENTIAL]));
  const options = resolveRunOptions(parseFlags(['--base-url', url, '--max-requests', '1']), env, name);
  return Service.open({ plan, options, env, extensions });
}

let callInFlight;
onPrismCrash((error) => callInFlight?.abort(error));

/** The text of a call's result, or Prism's crash as its objection. */
async function call(service, tool, args) {
  callInFlight = new AbortController();
  const { signal } = callInFlight;
  try {
    const { texts } = await service.callTool(tool, args, { caller: LOCAL_CALLER, signal });
    if (!signal.aborted) return { result: texts[0] };
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return { objections: [{ message: `it crashed (${signal.reason.message})` }] };
}

async function* trialsOf({ name, file }) {
  const text = readFileSync(file, 'utf8');
  // Prism would fetch such a reference.
  if (/"\$ref":\s*"[^#]/.test(text)) return;
  const prism = await startPrism(JSON.parse(text)).catch(() => undefined);
  if (!prism) return yield { spec: name, unread: true };
  const express = await startExpress(JSON.parse(text));

  const compiled = await compile(file);
  const { plan } = compiled;
  let objections;
  const serviceFor = ({ url, objectionsIn }) =>
    openService(compiled, url, {
      afterReply(reply) {
        objections ??= objectionsIn(reply);
      },
    });
  const services = { [PRISM]: await serviceFor(prism), [EXPRESS]: await serviceFor(express) };

  for (const entry of sampleOf(plan.entries(), OPERATIONS_A_SPEC, flags.seed)) {
    const key = operationKey(entry);
    const declared = prism.operations.find(({ method, path }) => `${method.toUpperCase()} ${path}` === key);
    const operation = await plan.operation(entry);
    for (const withOptional of [false, true]) {
      const trial = { spec: name, key, operation };
      try {
        if (!declared) throw new NoValidValue();
        trial.args = argumentsFor(operation, declared, withOptional);
      } catch (error) {
        if (!(error instanceof NoValidValue)) throw error;
        yield trial;
        continue;
      }
      const judge = judgeOf(operation, trial.args);
      if (judge === EXPRESS) express.expect(operation);
      objections = undefined;
      const outcome = await call(services[judge], entry.name, trial.args);
      yield { ...trial, judge, objections, ...outcome };
    }
  }
  for (const opened of [...Object.values(services), prism, express]) await opened.close();
}

seedValues(Number(flags.seed));
const specs = new Set();
const operations = new Set();
const causes = new Map();
const counts = { made: 0, accepted: 0, noArguments: 0, unread: 0 };
const byJudge = { [PRISM]: { made: 0, accepted: 0 }, [EXPRESS]: { made: 0, accepted: 0 } };

for (const spec of chooseSpecs()) {
  for await (const trial of trialsOf(spec)) {
    if (!trial.args) {
      counts[trial.unread ? 'unread' : 'noArguments']++;
      continue;
    }
    specs.add(trial.spec);
    operations.add(`${trial.spec} ${trial.key}`);
    counts.made++;
    byJudge[trial.judge].made++;
    if (trial.objections?.length === 0) {
      counts.accepted++;
      byJudge[trial.judge].accepted++;
      continue;
    }
    const cause = causeOf(trial);
    causes.set(cause, [...(causes.get(cause) ?? []), `${trial.spec} \`${trial.key}\``]);
    if (flags.verbose)
      console.error(
        [cause, trial.spec, trial.key, JSON.stringify(trial.objections ?? trial.result)].join('\t'),
      );
  }
}

printHeader(['Requests', 'Cause of refusal', 'First case']);
for (const [cause, cases] of [...causes].sort(([, one], [, other]) => other.length - one.length)) {
  printRow([cases.length, cause, cases[0]]);
}
const ratio = ({ accepted, made }) =>
  `${figure(accepted)} of ${figure(made)} (${((accepted / made) * 100).toFixed(2)}%)`;
console.log(`
${figure(operations.size)} operations of ${specs.size} specs.
Requests accepted: ${ratio(counts)}
  by ${PRISM}: ${ratio(byJudge[PRISM])}
  by ${EXPRESS}: ${ratio(byJudge[EXPRESS])}
Not tried: ${counts.noArguments} calls with no valid arguments found, ${counts.unread} specs that Prism can't read.`);
const isLargeEnough = operations.size >= TARGET.operations && specs.size >= TARGET.specs;
process.exitCode = isLargeEnough && counts.accepted / counts.made >= TARGET.share ? 0 : 1;
