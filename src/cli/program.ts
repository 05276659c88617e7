import { Command, Option } from 'commander';
import { VERSION } from '../generated/version.js';
import type { SettingName } from '../settings/settings.js';
import { answer } from './commands/answer.js';
import { check, FORMATS } from './commands/check.js';
import { form } from './commands/form.js';
import { importPage } from './commands/import.js';
import { init } from './commands/init.js';
import { printLog } from './commands/log.js';
import { newReview } from './commands/new.js';
import { next } from './commands/next.js';
import { savePictures } from './commands/pictures.js';
import { sync } from './commands/sync.js';
import { testGaps } from './commands/test-gaps.js';
import { wait } from './commands/wait.js';
import { collect, withSettingFlags } from './settings.js';

function withFileFlags(command: Command, settings?: SettingName[]): Command {
  return withSettingFlags(command, settings).option(
    '--chosen <file>',
    'the copy that counts, among copies that differ, or "all" (repeatable)',
    collect,
  );
}

function withPullFlags(command: Command, purpose: string): Command {
  const help = `${purpose}: owner/repo#12 or its URL, or without a value that of this branch`;
  return command
    .addOption(new Option('--pr [pull request]', help).conflicts(['chosen', 'withSiblings']))
    .option('--bot <login>', 'whose receipts count in a pull request (default: whoever set the status)');
}

function withOutFlags(command: Command): Command {
  return command
    .option('--out <file>', 'write to this file, not to standard output')
    .option('--force', 'overwrite the file if it exists, unless it holds answers');
}

/** The first format is the default. */
function formatFlag(help: string, formats: readonly string[]): Option {
  return new Option('--format <format>', help).choices(formats).default(formats[0]);
}

export function program(): Command {
  const root = new Command('review-rounds')
    .description('Checks review feedback, reports it gap-first, and blocks while copies of the answers differ.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('after', '\nExit codes: 0 pass, 1 blocked, 2 could not run, 3 the time to wait is up.');

  withPullFlags(withFileFlags(root.command('check')), 'assess a pull request, and write nothing')
    .description('assess files and folders, or a live pull request')
    .argument('[paths...]', 'files, which are always judged, and folders, which honour .gitignore (default: ".")')
    .addOption(formatFlag('how to print the report', FORMATS))
    .option(
      '--with-siblings',
      'take the paths as a change, and also read the other files of their reviews in the repository',
    )
    .action(check);

  withOutFlags(
    withPullFlags(
      withFileFlags(root.command('next'), ['include', 'exclude', 'choose-when', 'status-context']),
      'draft from a pull request',
    ),
  )
    .description('draft the next round, carrying everything that was left open')
    .argument('<review id>', 'the round that has been answered')
    .argument('[paths...]', 'where its files are (default: ".")')
    .action(next);

  withSettingFlags(root.command('log'), ['include', 'exclude', 'choose-when'])
    .description('tell who answered, what was decided and why, what is still open, and whose turn it is')
    .argument('[paths...]', 'files and folders (default: ".")')
    .addOption(formatFlag('how to print the log', ['text', 'markdown', 'json']))
    .action(printLog);

  withPullFlags(withSettingFlags(root.command('sync')), 'whose receipts to follow')
    .description("write the files that a pull request's receipts call for, and commit nothing")
    .action(sync);

  withPullFlags(withSettingFlags(root.command('wait')), 'the one to wait on')
    .description("wait until it is the author's turn or nobody's, then print what is open and the commands to run")
    .addOption(formatFlag('how to print the report', ['text', 'json']))
    .option('--interval <seconds>', 'how long to pause between two looks', '30')
    .option('--timeout <seconds>', 'when to give up, with exit code 3', '540')
    .action(wait);

  withOutFlags(root.command('new'))
    .description('make a review from a Markdown document')
    .argument('<document.md>', 'a plan, spec, ADR, RFC, checklist or outline')
    .option('--id <id>', "the review's id (default: the file's name, or its folder's for a name such as spec.md)")
    .option(
      '--from <heading>',
      'ask about the subheadings, list entries or rows under this heading (repeatable)',
      collect,
    )
    .action(newReview);

  withOutFlags(root.command('answer'))
    .description('answer a review: one question at a time in a terminal, or as lines on standard input')
    .argument('<review file>', 'the questions')
    .requiredOption('--name <name>', 'who is answering')
    .option('--role <role>', 'what they do, such as Support')
    .action(answer);

  withOutFlags(root.command('form'))
    .description('make a form on which a reviewer taps their answers, as one HTML file')
    .argument('<review file>', 'the questions')
    .action(form);

  withOutFlags(root.command('import'))
    .description('write an answered page as feedback JSON')
    .argument('<page.html>', 'the page that the reviewer sent back')
    .action(importPage);

  root
    .command('pictures')
    .description('save the pictures in a feedback file as image files')
    .argument('<feedback file>', 'a feedback file, or an answered page')
    .requiredOption('--out <folder>', 'where to save them')
    .option('--force', 'overwrite files that exist, unless they hold answers')
    .action(savePictures);

  withOutFlags(root.command('test-gaps'))
    .description('report new and changed symbols that no test runs, or names')
    .requiredOption('--base <git ref>', 'the branch or commit that this work started from')
    .option(
      '--coverage <file>',
      'an lcov, Cobertura or JaCoCo report, to judge by what the tests ran (repeatable)',
      collect,
    )
    .addOption(formatFlag('how to print the gaps; --out is always JSON', ['json', 'text', 'github']))
    .option('--threshold <severity>', 'exit 1 on gaps of this severity and above: blocking, important or suggestion')
    .option('--stack <stack>', 'node, python, ios or android (default: the one with most changed sources)')
    .option('--exclude <glob>', 'sources to leave out (repeatable)', collect)
    .action(testGaps);

  root
    .command('init')
    .description('write the settings file and the workflows, and print the steps that are left')
    .option('--branch <name>', "the branch that pull requests merge into (default: the repository's default branch)")
    .option('--action <owner/repo@ref>', 'where the Action is hosted (default: where this package came from)')
    .option('--reviewers <logins>', 'who is asked to answer, separated by commas (repeatable)', collect)
    .option(
      '--commit',
      "have the bot commit answers and choices to the pull request's branch, with contents: write. Its commit may dismiss approvals",
    )
    .option('--skill', 'also write the skill for coding agents. Where the workflows exist, write only that')
    .option('--force', 'overwrite workflow and skill files that exist. A settings file is always kept')
    .action(init);

  root
    .command('serve')
    .description('run the GitHub App')
    .addHelpText(
      'after',
      '\nIt reads APP_ID, PRIVATE_KEY or PRIVATE_KEY_PATH, WEBHOOK_SECRET, HOST, PORT, PUBLIC_URL, GITHUB_API_URL,\nREDIS_URL, WORKERS, JOB_SECONDS and JOB_MEMORY_MIB.',
    )
    .action(async () => (await import('../app/serve.js')).serve(process.env));

  return root;
}
