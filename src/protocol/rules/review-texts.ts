import type { JsonPath } from '../../support/json.js';
import { mayHoldSecret, secretKindsIn } from '../../support/secrets.js';
import type { FindingCode, Problem } from '../finding.js';
import { warning } from '../finding.js';
import { LIMITS } from '../limits.js';
import { nameOf } from '../reading/schema-messages.js';

const FILL_IN = '[[fill in:';

/** Calls `visit` with every text and key but picture data. `at` is reused, so whoever keeps it copies it. */
function eachText(value: unknown, at: (string | number)[], visit: (text: string, at: JsonPath) => void): void {
  if (typeof value === 'string' && !(at.at(-1) === 'src' && value.startsWith('data:'))) visit(value, at);
  if (typeof value !== 'object' || value === null) return;
  for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    at.push(key);
    if (typeof key === 'string') visit(key, at);
    eachText(member, at, visit);
    at.pop();
  }
}

/** Finds secrets and template markers in any value, even one that breaks the schema. */
export function textWarnings(review: unknown): Problem[] {
  const json = JSON.stringify(review ?? null);
  if (!mayHoldSecret(json) && !json.includes(FILL_IN)) return [];
  const problems: Problem[] = [];
  const warn = (code: FindingCode, at: JsonPath, words: string): void => {
    problems.push(warning(code, [...at], `${nameOf(at)} ${words}`));
  };
  eachText(review, [], (text, at) => {
    if (problems.length > LIMITS.findingsPerFile) return;
    for (const kind of secretKindsIn(text))
      warn(
        'no-secrets',
        at,
        `holds what looks like ${kind}. Remove it. If it is real, revoke it too: git keeps old versions.`,
      );
    if (text.includes(FILL_IN))
      warn('nothing-left-to-fill-in', at, `still has the marker "${FILL_IN}". Write the text that it stands for.`);
  });
  return problems;
}
