import { suppliedPaths } from '../plan/inputs.ts';
import type { OperationPlan } from '../plan/operation.ts';
import type { BodyPlan } from '../plan/request.ts';
import { shapeOf } from '../schema/flatten.ts';
import { typeOf } from '../schema/keywords.ts';
import { memoize } from '../values.ts';
import { type Check, conform } from './conform.ts';
import { parseJsonText } from './exact-integer.ts';
import { changesToFixed } from './fixed.ts';
import { missing, type Path } from './problems.ts';

/** The paths in a body that the server fills, and those that lead to them, each as JSON. */
const suppliedFields = memoize((operation: OperationPlan) => {
  const paths = suppliedPaths(operation).flatMap((path) => path.map((_, index) => path.slice(0, index + 1)));
  return new Set(paths.map((path) => JSON.stringify(['body', ...path])));
});

export function checkBody(given: unknown, plan: BodyPlan, operation: OperationPlan, check: Check): unknown {
  const { format, schema, fixed, guarded } = plan;
  if (given === undefined && !plan.required) return undefined;
  const isXmlText = format === 'xml' && typeof given === 'string' && given.trimStart().startsWith('<');
  // No fixed or paging value could be set or guarded in it.
  if (isXmlText && !guarded && suppliedFields(operation).size === 0) return given;
  const type = typeOf(shapeOf(schema, check.schemas));
  // A search needs no body of its caller when that holds only paging, nor a write when all of it is fixed.
  const mayBeOmitted = type === 'object' && (operation.effect === 'read' || fixed !== undefined);
  if (given === undefined && !mayBeOmitted) {
    check.problems.push(missing(['body']));
    return undefined;
  }

  const parsed = typeof given === 'string' && type === undefined ? parseJsonText(given) : undefined;
  const supplied = suppliedFields(operation);
  const isSupplied = (path: Path) =>
    supplied.has(JSON.stringify(typeof path[1] === 'number' ? path.toSpliced(1, 1) : path));
  const body = conform(parsed ?? given ?? {}, schema, ['body'], { ...check, bodyFormat: format, isSupplied });
  if ((fixed || guarded) && format !== 'binary' && check.problems.length === 0) {
    check.problems.push(...changesToFixed(body, plan, check.schemas));
  }
  return body;
}
