import { Session } from 'node:inspector/promises';
import { afterAll, beforeAll } from 'vitest';

/** For a test file: gives a function that says how often each function was called during some work, as V8 counts it. */
export function countingCalls() {
  const session = new Session();
  beforeAll(async () => {
    session.connect();
    await session.post('Profiler.enable');
    await session.post('Profiler.startPreciseCoverage', { callCount: true });
  });
  afterAll(() => session.disconnect());
  return async (work) => {
    await session.post('Profiler.takePreciseCoverage');
    await work();
    const { result } = await session.post('Profiler.takePreciseCoverage');
    return result.flatMap(({ url, functions }) =>
      functions.map(({ functionName, ranges }) => ({ url, functionName, count: ranges[0].count })),
    );
  };
}

export const totalOf = (calls) => calls.reduce((sum, { count }) => sum + count, 0);
