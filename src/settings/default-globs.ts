// Nearly every run uses these globs, and compiling them would take a tenth of a usual `check`. So each comes with what
// it means for a path that has no empty, `.` or `..` step. A test holds that to the compiled glob.

type NameTest = (name: string, path: string) => boolean;

const INCLUDE: Record<string, NameTest> = {
  '**/*{feedback,review}*.{json,html}': (name) => /\.(json|html)$/i.test(name) && /feedback|review/i.test(name),
  '**/{feedback,reviews}/**/*.json': (name, path) => /\.json$/i.test(name) && /(^|\/)(feedback|reviews)\//i.test(path),
  '**/*test-gap*.json': (name) => /\.json$/i.test(name) && /test-gap/i.test(name),
};

const EXCLUDE: Record<string, NameTest> = {
  '**/node_modules/**': (_, path) => /(^|\/)node_modules(\/|$)/i.test(path),
  '**/letmeshowyousomething/**': (_, path) => /(^|\/)letmeshowyousomething(\/|$)/i.test(path),
};

const TESTS = new Map(Object.entries({ ...INCLUDE, ...EXCLUDE }));

export const DEFAULT_INCLUDE = Object.keys(INCLUDE);
export const DEFAULT_EXCLUDE = Object.keys(EXCLUDE);

export function isDefaultGlob(glob: string): boolean {
  return TESTS.has(glob);
}

/** Undefined for any other glob, and for an odd path. */
export function matchesDefaultGlob(glob: string, path: string): boolean | undefined {
  if (/(^|\/)\.{0,2}(\/|$)/.test(path)) return undefined;
  return TESTS.get(glob)?.(path.slice(path.lastIndexOf('/') + 1), path);
}
