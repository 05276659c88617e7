import { readdirSync, readFileSync } from 'node:fs';

/** The licence of every package that has code among these bundled files. */
export function licencesOf(bundled: readonly string[]): string {
  const folders = new Set(bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].map((folder) => {
    const manifest = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    // Old packages have a list in place of the field.
    const { name, version, license = manifest.licenses?.[0]?.type, author } = manifest;
    const files = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
      .sort();
    if (files.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
    const texts = files.map((file) => readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r\n', '\n').trim());
    return `${name} ${version} (${license})\n\n${texts.join('\n\n') || `By ${author?.name ?? author}. The package ships no licence file.`}\n`;
  });
  return [...new Set(notices)].sort().join(`\n${'-'.repeat(80)}\n\n`);
}
