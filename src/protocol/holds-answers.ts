import { decode } from '../support/decode.js';
import { readDocument } from './read.js';

/** What is left of answers in a file too broken to be read. A Git LFS pointer may stand for any. */
const TRACES =
  /letmeshowyousomething\\?\/feedback|"responses"\s*:\s*\[|const\s+SEED\s*=\s*\{|^version https:\/\/git-lfs\./i;

/** Whether a file holds a reviewer's answers, valid or not. */
export function holdsAnswers(path: string, content: Uint8Array): boolean {
  // The Markdown export cannot be read, so only its name tells.
  if (/(^|[/\\.])feedback\.md$/i.test(path)) return true;
  const document = readDocument({ path, content, named: true }, 0);
  if (!document) return false;
  if (document.kind !== 'faulty') return document.kind === 'feedback';
  if (document.role) return document.role === 'feedback';
  const isUnansweredPage = document.findings.some(({ code }) => code === 'nothing-answered');
  return !isUnansweredPage && TRACES.test(decode(content).text);
}
