import { headlineOf } from '../../render/headline.js';
import { code, paragraph } from '../../render/nodes.js';
import type { CommandRow } from './command.js';

export const check: CommandRow = {
  verb: 'check',
  who: 'anyone',
  usage: '',
  help: 'checks the pull request again.',
  run: (_, { report, layout }) => ({
    blocks: [paragraph('Checked again at ', code(layout.view.commit?.slice(0, 7) ?? ''), `: ${headlineOf(report)}.`)],
  }),
};
