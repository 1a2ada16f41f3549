import { timeNode } from './measure.mjs';

/** The last thing that each report says. */
export const SUMMARIES = {
  text: /^Checked [\d,]+ operations?: .* (Passed|Failed)/m,
  html: /^<\/html>$/m,
  redocly: /Validation failed with \d+ error|Your API description is valid/,
};

/** A linter exits with 1 both on finding errors and on a crash, so only its summary shows that it finished. */
export async function timeLinter(args, summary, options) {
  const run = await timeNode(args, { ...options, allowed: [0, 1] });
  if (!summary.test(run.stdout) && !summary.test(run.stderr))
    throw new Error(`${args[0]} printed no summary: ${run.stderr.slice(-400)}`);
  return run;
}
