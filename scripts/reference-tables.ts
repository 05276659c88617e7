import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';
import { program } from '../src/cli/program.js';
import { SETTINGS } from '../src/settings/settings.js';

const PAGE = 'docs/reference.md';

const inCode = (words: string[]): string => words.map((word) => `\`${word}\``).join(', ');
const sentence = (text: string): string => text.replace(/^./, (first) => first.toUpperCase()).replace(/\.$/, '');

function settingRows(): string[][] {
  return Object.entries(SETTINGS).map(([name, setting]) => [
    inCode([name]),
    inCode(setting.default.split('\n').filter(Boolean)),
    sentence(setting.description),
  ]);
}

function outputRows(): string[][] {
  const outputs: Record<string, { description: string }> = parse(readFileSync('action.yml', 'utf8')).outputs;
  return Object.entries(outputs).map(([name, { description }]) => [inCode([name]), description.replace(/\.$/, '')]);
}

function commandRows(): string[][] {
  return program().commands.map((command) => [
    inCode([`${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim()]),
    sentence(command.description()),
    inCode(command.options.flatMap(({ long, argChoices }) => `${long} ${argChoices?.join('|') ?? ''}`.trim())),
  ]);
}

function table(heading: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;
  return `${line(heading)}${'|---'.repeat(heading.length)}|\n${rows.map(line).join('')}`;
}

/** Fills each `<!-- generated: name -->` of the reference from the source. */
export function writeReferenceTables(): void {
  const tables: Record<string, string> = {
    settings: table(['Setting', 'Default', 'Meaning'], settingRows()),
    outputs: table(['Output', 'Meaning'], outputRows()),
    commands: table(['Command', 'Does', 'Flags'], commandRows()),
  };
  const page = readFileSync(PAGE, 'utf8').replace(
    /(<!-- generated: (\w+) -->\n).*?(?=<!-- end -->)/gs,
    (_, opening, name) => `${opening}${tables[name]}\n`,
  );
  writeFileSync(PAGE, page);
}
