#!/usr/bin/env node
import { CommanderError } from 'commander';
import { explain } from '../support/refusal.js';
import { EXIT, tell } from './output.js';
import { program } from './program.js';

// A reader such as `head` may close the pipe early. The exit code still stands.
process.stdout.on('error', (fault: NodeJS.ErrnoException) => {
  if (fault.code === 'EPIPE') return;
  tell(`review-rounds: could not write the output: ${fault.message}`);
  process.once('exit', () => {
    process.exitCode = EXIT.error;
  });
});

// Standard error carries no result, and its failure cannot be told to anyone.
process.stderr.on('error', () => undefined);

program()
  .parseAsync()
  .catch((thrown: unknown) => {
    if (!(thrown instanceof CommanderError)) tell(`review-rounds: ${explain(thrown)}`);
    process.exitCode = thrown instanceof CommanderError && thrown.exitCode === 0 ? EXIT.pass : EXIT.error;
  });
