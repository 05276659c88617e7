import { summary } from '@actions/core';
import type { RunResult } from '../bot/run-result.js';
import { renderBlocks, renderMarkdown, SUMMARY_LIMIT } from '../render/markdown.js';
import { heading, link } from '../render/nodes.js';
import { pullRequestView } from '../render/views.js';
import type { Report } from '../report/schema.js';
import { plural } from '../support/text.js';

const WORST_FIRST: Report['gate'][] = ['error', 'blocked', 'pass'];
const MOST_SHOWN = 20;
/** In bytes. One share is left over for the line that counts the rest. */
const SHARE = Math.floor(SUMMARY_LIMIT.size / (MOST_SHOWN + 1));

function rankOf({ report }: RunResult): number {
  return WORST_FIRST.indexOf(report.gate);
}

/**
 * The job summary of a run's results, worst first. It keeps only the first of the worst results whole. Each other one is
 * written into its share at once, so that a recheck of many pull requests holds on to none of their reports.
 */
export class Summary {
  worst: RunResult | undefined;
  count = 0;
  private readonly others: { rank: number; markdown: string }[] = [];

  constructor(readonly repositoryUrl: string) {}

  add(result: RunResult): void {
    const { worst } = this;
    this.count++;
    if (worst && rankOf(worst) <= rankOf(result)) {
      const position = this.others.filter(({ rank }) => rank <= rankOf(result)).length;
      this.addOther(result, position);
      return;
    }
    this.worst = result;
    if (worst) this.addOther(worst, 0);
  }

  markdown(): string {
    if (!this.worst) return '';
    const more = this.count - 1 - this.others.length;
    const others = this.others.map(({ markdown }) => markdown);
    if (more > 0) others.push(`The job's log has ${plural(more, 'more result')}.\n`);
    const rest = others.map((markdown) => `\n${markdown}`).join('');
    return this.renderMarkdown(this.worst, SUMMARY_LIMIT.size - Buffer.byteLength(rest)) + rest;
  }

  async write(): Promise<void> {
    if (process.env.GITHUB_STEP_SUMMARY) await summary.addRaw(this.markdown()).write();
  }

  private addOther(result: RunResult, position: number): void {
    if (position >= MOST_SHOWN - 1) return;
    this.others.splice(position, 0, { rank: rankOf(result), markdown: this.renderMarkdown(result, SHARE) });
    this.others.splice(MOST_SHOWN - 1);
  }

  private renderMarkdown({ number, head, report }: RunResult, size: number): string {
    const title =
      this.count > 1 && number
        ? `${renderBlocks([heading(1, link(`${this.repositoryUrl}/pull/${number}`, `Pull request ${number}`))])}\n`
        : '';
    const view = {
      ...pullRequestView(this.repositoryUrl, head ?? 'HEAD'),
      commit: head,
      whole:
        report === this.worst?.report
          ? 'the file that the output "report" names'
          : 'what "review-rounds check --pr" prints',
    };
    return title + renderMarkdown(report, view, { ...SUMMARY_LIMIT, size: size - Buffer.byteLength(title) - 1 });
  }
}
