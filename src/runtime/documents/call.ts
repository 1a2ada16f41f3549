import { z } from 'zod';
import { checkApiArguments, takeAddedArguments } from '../arguments/check.ts';
import { checkFields, selectFields } from '../query/select.ts';
import { fittedResult } from '../results/fit.ts';
import type { ToolRunner } from '../tools/tool.ts';
import { READ_ARGUMENTS } from './call-definition.ts';
import { readableValue } from './decode.ts';

const readArguments = z.object(READ_ARGUMENTS);

export const runCall: ToolRunner = async (operation, given, call) => {
  const { added, rest } =
    operation.effect === 'read'
      ? takeAddedArguments(readArguments, given, operation)
      : { added: undefined, rest: given };
  const args = checkApiArguments(operation, rest, call.schemas, added && Object.keys(READ_ARGUMENTS));
  let value = await readableValue(await call.send({ operation, args }), operation, call);
  if (added?.select?.length) {
    checkFields(added.select, [value], operation.reply.schema, call.schemas);
    value = selectFields(value, added.select);
  }
  return fittedResult(value, call.limits.maxResultChars, { redact: call.redact });
};
