import type { LintSettings, RuleLevels } from '../config/lint.ts';
import { InputError } from '../model/diagnostic.ts';
import { quotedHint } from '../runtime/nearest.ts';
import { pathMatcher } from '../runtime/selection.ts';
import { RULE_IDS } from './registry.ts';

function checkLevels(levels: RuleLevels, key: string): void {
  const unknown = Object.keys(levels).find((id) => !RULE_IDS.includes(id));
  if (unknown === undefined) return;
  const hint = quotedHint(unknown, RULE_IDS);
  throw new InputError(`The config's ${key} names "${unknown}", which is no rule.${hint}`);
}

export function checkRuleIds({ rules, overrides }: LintSettings): void {
  checkLevels(rules, 'lint.rules');
  for (const [index, override] of overrides.entries())
    checkLevels(override.rules, `lint.overrides[${index}].rules`);
}

/** What the config sets each rule to, for a path or for the spec as a whole. */
export function configuredLevels(settings: LintSettings): (path?: string) => RuleLevels {
  checkRuleIds(settings);
  const overrides = settings.overrides.map(({ paths, rules }) => ({
    matchers: paths.map(pathMatcher),
    rules,
  }));

  return (path) => {
    if (path === undefined) return settings.rules;
    const matching = overrides.filter(({ matchers }) => matchers.some((matches) => matches(path)));
    return Object.assign({}, settings.rules, ...matching.map(({ rules }) => rules));
  };
}

export function unmatchedGlobs({ overrides }: LintSettings, paths: string[]): string[] {
  return overrides.flatMap((override) => override.paths).filter((glob) => !paths.some(pathMatcher(glob)));
}
