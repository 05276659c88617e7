// Loaded before a measured program. On exit it reports the peak memory.
const { existsSync, readFileSync, writeSync } = require('node:fs');

/** On Linux, `maxRSS` starts at the size of the process that started this one. */
function peakKiB() {
  const status = '/proc/self/status';
  const own = existsSync(status) && /^VmHWM:\s*(\d+)/m.exec(readFileSync(status, 'utf8'));
  return own ? Number(own[1]) : process.resourceUsage().maxRSS;
}

process.on('exit', () => {
  writeSync(2, `\nprobe ${JSON.stringify({ peakMiB: peakKiB() / 1024 })}\n`);
});
