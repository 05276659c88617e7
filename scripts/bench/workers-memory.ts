import { readFileSync } from 'node:fs';
import { must } from './measure.js';

function privateMiB(pid: string): number {
  return Number(/^RssAnon:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
}

/**
 * Samples the memory of a process's children, on Linux. It leaves out Node's own code, which they share with their
 * parent. The function that it returns stops it, and gives the peak of their sum in MiB.
 */
export function watchWorkersMemory(parent: number): () => number {
  let peak = 0;
  const timer = setInterval(() => {
    try {
      const children = readFileSync(`/proc/${parent}/task/${parent}/children`, 'utf8').match(/\d+/g) ?? [];
      peak = Math.max(
        peak,
        children.map(privateMiB).reduce((sum, each) => sum + each, 0),
      );
    } catch {
      // One of them has just ended.
    }
  }, 100);
  return () => {
    clearInterval(timer);
    must(peak > 0, "the workers' memory could not be read from /proc");
    return peak;
  };
}
