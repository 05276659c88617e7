// Loaded before a measured program. On exit it reports the peak memory, and the size of the code that was loaded.
const { existsSync, readFileSync, statSync, writeSync } = require('node:fs');

/** On Linux, `maxRSS` starts at the size of the process that started this one. */
function peakKiB() {
  const status = '/proc/self/status';
  const own = existsSync(status) && /^VmHWM:\s*(\d+)/m.exec(readFileSync(status, 'utf8'));
  return own ? Number(own[1]) : process.resourceUsage().maxRSS;
}

process.on('exit', () => {
  const loaded = Object.keys(require.cache).filter((path) => path !== __filename);
  const codeBytes = loaded.reduce((bytes, path) => bytes + statSync(path).size, 0);
  writeSync(2, `\nprobe ${JSON.stringify({ peakMiB: peakKiB() / 1024, codeKB: codeBytes / 1000 })}\n`);
});
