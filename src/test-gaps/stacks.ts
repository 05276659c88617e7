import type { StackName } from '../protocol/schemas/test-gaps.js';

export interface Quote {
  open: string;
  close?: string;
  multiline?: boolean;
  /** A backslash escapes nothing. */
  raw?: boolean;
  /** What opens code inside it. Its last character is the bracket that must be closed. */
  interpolation?: string;
}

export interface Syntax {
  lineComment: string;
  blockComments?: 'flat' | 'nested';
  /** Longer openings first. */
  quotes: Quote[];
  regexLiterals?: boolean;
  blocks: 'braces' | 'indentation';
}

export interface SymbolRule {
  /** The pattern id in a report. A rule without one only leads to its members. */
  kind?: string;
  /** Tried on the start of a statement, without its annotations. Its group `name` is the symbol's. */
  pattern: RegExp;
  annotation?: RegExp;
  /** The rules for what is declared directly inside it. */
  members?: SymbolRule[];
  /** Its members go by the name of the type around it, as in a companion object. */
  isNameless?: boolean;
  /** Tests reach it without naming it, so only coverage can judge it. */
  needsCoverage?: boolean;
}

export interface Stack {
  name: StackName;
  source: RegExp;
  /** Source files that are nobody's product: configuration, declarations, build scripts. */
  notProduct: RegExp;
  /** Tests beyond those in a test folder. */
  test: RegExp;
  /** What a test's name adds to its subject's. */
  testAffix: RegExp;
  /** File names that stand for their folder. */
  entryPoint?: RegExp;
  /** Where a test usually lies: the first of these replacements that matches a source's path, and then the others. */
  testPaths: [RegExp, string][];
  syntax: Syntax;
  /** The first that matches a statement decides. */
  symbols: SymbolRule[];
}

const pattern = (...parts: string[]): RegExp => new RegExp(`^${parts.join('')}`, 'u');
const { raw } = String;

/** The rules for a type's members: its functions, and those of the types inside it, a few levels deep. */
function withNested(functions: SymbolRule[], types: Omit<SymbolRule, 'members'>[], depth = 4): SymbolRule[] {
  if (depth === 0) return functions;
  const members = withNested(functions, types, depth - 1);
  return [...functions, ...types.map((type) => ({ ...type, members }))];
}

export const IDENTIFIER = raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const NAME = `(?<name>${IDENTIFIER})`;
const PUBLIC_NAME = raw`(?<name>\p{L}[\p{L}\p{N}_]*)`;

/** A function, class or constant in JavaScript or TypeScript. */
const JS_DECLARATION = raw`(?:(?:async\s+)?function\b\s*\*?\s*|(?:abstract\s+)?class\s+(?!extends\b)|(?:const|let|var)\s+(?!enum\b))${NAME}`;

/** CommonJS often sets `exports` along with it. */
export const MODULE_EXPORTS = raw`(?:exports\s*=\s*)?module\.exports\s*=\s*(?:exports\s*=\s*)?`;

export const LOCAL_DECLARATION = pattern(JS_DECLARATION);

export const JS_CLASS = pattern(raw`[^({]*\bclass\b`);

/** A method, an accessor, or a field that holds a function. */
export const JS_METHOD: SymbolRule = {
  kind: 'public_method',
  pattern: pattern(
    raw`(?:(?:public|static|override|readonly|async|get|set)\s+){0,4}\*?\s*(?<name>(?!_)${IDENTIFIER}|\[[\w.]+\])`,
    raw`\s*(?:[(<]|(?::[^=]+)?=\s*(?:async\s*)?(?:function\b|<|(?:\([^;]*?\)[^=;]*|\w+\s*)=>))`,
  ),
  needsCoverage: true,
};

const jsExport: SymbolRule = { kind: 'named_export', pattern: pattern(raw`export\s+`, JS_DECLARATION) };

const node: Stack = {
  name: 'node',
  source: /\.[cm]?[jt]sx?$/,
  notProduct:
    /\.(d|min|bundle|config|stories|story|gen|generated|pb)\.[cm]?[jt]sx?$|_pb\.[jt]s$|(^|\/)(\.[^/]*|gulpfile\.\w+|Gruntfile\.\w+)$/,
  test: /(^|[/._-])(test|spec|tests|cy|test-d)\.[cm]?[jt]sx?$/,
  testAffix: /[._-](test|spec|tests|cy|test-d)$|^test[_-]/,
  entryPoint: /^(index|page|route|layout)$/,
  testPaths: [
    [/^(.*)\.(\w+)$/, '$1.test.$2'],
    [/^(.*\/)?(?:src|lib)\/(.*)\.(\w+)$/, '$1test/$2.test.$3'],
    [/^(.*\/)?([^/]*)\.(\w+)$/, '$1__tests__/$2.test.$3'],
  ],
  syntax: {
    lineComment: '//',
    blockComments: 'flat',
    regexLiterals: true,
    blocks: 'braces',
    quotes: [{ open: '`', multiline: true, interpolation: '${' }, { open: '"' }, { open: "'" }],
  },
  symbols: [
    { kind: 'default_export', pattern: pattern(raw`(?:export\s+default\s+|${MODULE_EXPORTS})`, JS_DECLARATION) },
    { ...jsExport, annotation: /@(Ng)?Module\(/, needsCoverage: true },
    jsExport,
    {
      kind: 'named_export',
      pattern: pattern(raw`(?:module\.)?exports\.`, NAME, raw`\s*=(?!=|\s*(?:require\b|void\b|exports\.))`),
    },
  ],
};

const def = pattern(raw`(?:async\s+)?def\s+`, PUBLIC_NAME);
const pythonClass = pattern(raw`class\s+`, PUBLIC_NAME);
/** A signature, and then no more than a docstring, `pass`, `...` or a refusal. */
const PYTHON_STUB = raw`\s*\((?:[^()]|\([^()]*\))*\)[^:]*:[\s"]*(?:pass|\.\.\.|raise NotImplementedError\b.*)?\s*$`;
const specialDef = pattern(raw`(?:async\s+)?def\s+(?<name>__\w+__)\b(?!${PYTHON_STUB})`);
const pythonMethods: SymbolRule[] = [
  { kind: 'public_method', pattern: def },
  { kind: 'public_method', pattern: specialDef, needsCoverage: true },
];

const python: Stack = {
  name: 'python',
  source: /\.py$/,
  notProduct: /(^|\/)(setup|conftest|noxfile|manage|conf)\.py$|_pb2(_grpc)?\.py$|(^|\/)migrations\//,
  test: /(^|\/)(test_[^/]*|[^/]*_tests?|tests)\.py$/,
  testAffix: /^test_|_tests?$/,
  entryPoint: /^__init__$/,
  testPaths: [
    [/^(?:.*\/)?([^/]*)\/__init__\.py$/, 'tests/test_$1.py'],
    [/^(?:.*\/)?(?!__init__)_*([^/]*)$/, 'tests/test_$1'],
    [/^(.*\/)(?!__init__)_*([^/]*)$/, '$1tests/test_$2'],
    [/^__init__\.py$/, 'tests/test_init.py'],
  ],
  syntax: {
    lineComment: '#',
    blocks: 'indentation',
    quotes: [{ open: '"""', multiline: true }, { open: "'''", multiline: true }, { open: '"' }, { open: "'" }],
  },
  symbols: [
    { kind: 'public_func', pattern: def },
    { kind: 'public_class', pattern: pythonClass, members: withNested(pythonMethods, [{ pattern: pythonClass }]) },
  ],
};

const SWIFT_MODIFIERS = raw`(?:(?:final|static|class|mutating|nonmutating|override|dynamic|nonisolated|indirect|distributed|consuming|borrowing|required|convenience)\s+){0,5}`;
const SWIFT_PUBLIC = raw`${SWIFT_MODIFIERS}(?:public|open)\s+${SWIFT_MODIFIERS}`;
/** Functions, initialisers and computed properties. */
const swiftFunctions = (modifiers: string): SymbolRule[] => [
  { kind: 'public_func', pattern: pattern(modifiers, raw`func\s+\x60?`, PUBLIC_NAME) },
  { kind: 'public_init', pattern: pattern(modifiers, raw`(?<name>init)\b`) },
  {
    kind: 'public_var',
    pattern: pattern(modifiers, raw`var\s+\x60?`, PUBLIC_NAME, raw`\x60?\s*:[^={]+\{(?!\s*(?:will|did)Set\b)`),
  },
];
const SWIFT_TYPE = raw`(?:class|struct|enum|actor|protocol)\s+(?!(?:func|var|let)\b)`;
const swiftType = pattern(SWIFT_PUBLIC, SWIFT_TYPE, PUBLIC_NAME);
const swiftMembers = withNested(swiftFunctions(SWIFT_PUBLIC), [{ pattern: swiftType }]);

const ios: Stack = {
  name: 'ios',
  source: /\.swift$/,
  notProduct: /(^|\/)Package(@[^/]*)?\.swift$|\.(generated|pb|grpc)\.swift$/,
  test: /(Tests?|Spec)\.swift$/,
  testAffix: /(Tests?|Spec)$/,
  testPaths: [
    [/^(.*\/)?Sources\/([^/]+)\/(.*)\.swift$/, '$1Tests/$2Tests/$3Tests.swift'],
    [/^([^/]+)\/(?:.*\/)?([^/]*)\.swift$/, '$1Tests/$2Tests.swift'],
    [/^(?:.*\/)?([^/]*)\.swift$/, 'Tests/$1Tests.swift'],
  ],
  syntax: {
    lineComment: '//',
    blockComments: 'nested',
    blocks: 'braces',
    quotes: [
      { open: '#"""', close: '"""#', multiline: true, raw: true },
      { open: '##"', close: '"##', multiline: true, raw: true },
      { open: '#"', close: '"#', raw: true },
      { open: '"""', multiline: true, interpolation: '\\(' },
      { open: '"', interpolation: '\\(' },
    ],
  },
  symbols: [
    ...swiftFunctions(SWIFT_PUBLIC),
    { kind: 'public_type', pattern: swiftType, members: swiftMembers },
    // In a public extension, a function is public unless it says otherwise.
    {
      pattern: pattern(raw`public\s+extension\s+(?:\w+\.)*`, PUBLIC_NAME),
      members: [
        ...swiftMembers,
        ...swiftFunctions(SWIFT_MODIFIERS),
        { pattern: pattern(SWIFT_MODIFIERS, SWIFT_TYPE, PUBLIC_NAME), members: swiftMembers },
      ],
    },
    { pattern: pattern(raw`extension\s+(?:\w+\.)*`, PUBLIC_NAME), members: swiftMembers },
  ],
};

// Public is the default, so a declaration counts if it has none but these modifiers.
const KOTLIN_MODIFIERS = raw`(?:(?:public|open|final|abstract|override|suspend|inline|operator|infix|tailrec|external|actual|data|inner|sealed|enum|value)\s+){0,6}`;
const kotlinFun = pattern(
  KOTLIN_MODIFIERS,
  raw`fun\s+(?!interface\b)(?:<[^(]{0,200}?>\s*)?(?:[\w.]+(?:<[^(]{0,200}>)?\??\.)?`,
  PUBLIC_NAME,
  raw`\s*\(`,
);
const kotlinFunctions: SymbolRule[] = [
  { pattern: kotlinFun, annotation: /@\w*Preview/ },
  { kind: 'composable_fun', pattern: kotlinFun, annotation: /@Composable\b/ },
  { kind: 'public_fun', pattern: kotlinFun },
];
const kotlinClass = pattern(KOTLIN_MODIFIERS, raw`(?:class|object)\s+`, PUBLIC_NAME);
const companion = pattern(KOTLIN_MODIFIERS, raw`(?<name>companion)\s+object\b`);
const kotlinTypes = [{ pattern: kotlinClass }, { pattern: companion, isNameless: true }];
const kotlinMembers = withNested(kotlinFunctions, kotlinTypes);

const android: Stack = {
  name: 'android',
  source: /\.kt$/,
  notProduct: /(^|\/)(buildSrc|build-logic)\//,
  test: /(Tests?|Spec)\.kt$|(^|\/)src\/(test|\w+Test)[A-Z]\w*\//,
  testAffix: /(Tests?|Spec)$/,
  testPaths: [
    [/^(.*\/)?src\/main\/(.*)\.kt$/, '$1src/test/$2Test.kt'],
    [/^(.*\/)?src\/main\/(.*)\.kt$/, '$1src/androidTest/$2Test.kt'],
    [/^(.*\/)?src\/(\w+)Main\/(.*)\.kt$/, '$1src/$2Test/$3Test.kt'],
    [/^(?!(?:.*\/)?src\/\w*[Mm]ain\/)(.*)\.kt$/, '$1Test.kt'],
  ],
  syntax: {
    lineComment: '//',
    blockComments: 'nested',
    blocks: 'braces',
    quotes: [
      { open: '"""', multiline: true, raw: true, interpolation: '${' },
      { open: '"', interpolation: '${' },
      { open: "'" },
      { open: '`', raw: true },
    ],
  },
  symbols: [
    ...kotlinFunctions,
    { kind: 'public_class', pattern: kotlinClass, members: kotlinMembers },
    // An interface's own functions seldom have a body, but those of the types inside it do.
    {
      pattern: pattern(KOTLIN_MODIFIERS, raw`(?:fun\s+)?interface\s+`, PUBLIC_NAME),
      members: kotlinTypes.map((type) => ({ ...type, members: kotlinMembers })),
    },
  ],
};

export const STACKS: readonly Stack[] = [node, python, ios, android];

export const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|e2e|cypress|\w*Tests?|testFixtures)\//;

/** Helpers and fakes for tests, by their folder or their file's name. */
export const TEST_SUPPORT = [
  /(^|\/)(testing|fakes|data-test|setup-?tests|test[-_]?(utils?|helpers?|support|setup|kit|data|doubles))(\/|\.\w+$)/i,
  /[-_]test(ing)?\/src\/|(^|\/)([Ff]ake|[Mm]ock|[Ss]tub)[A-Z_-][^/]*$|\.(fake|mock|stub)s?\.\w+$|Test(Utils?|Helpers?|Support)\//,
];

/** In a declaration, up to its body: a fake, or a module of a dependency-injection framework. */
export const FAKE_OR_WIRING =
  /\b(class|object|struct|actor) (Fake|Mock|Stub)[A-Z]|@(dagger\.)?(Module(?!\(\s*\{)|Provides|Configuration)\b|\bDeclarativeContainer\b|: Assembly\b|= module \{/;

/** Vendored and built code, and what tests and examples are made of. A `build` under `src` is somebody's source. */
export const NOT_OURS = [
  /(^|\/)(node_modules|bower_components|_?vendor(ed)?|externals|third[_-]?party|Pods|Carthage|site-packages|venv|\.[^/]+|_*generated_*|DerivedData)\//i,
  /^((?!src\/)[^/]+\/)*(dist|build|out|coverage|examples?|docs?)\//,
  /(^|\/)_*(fixtures|mocks)_*\//,
];

/** In the comments or the docstring at the top of a file. A sentence that merely speaks of something generated is not enough. */
export const GENERATED =
  /@generated|\bdo not (edit|modify)\b|(^\W{0,10}|\b(this (file|code|class|module) (is|was|has been)|code) )(auto-? ?|automatically )?generated\b/im;

/** What compilers leave in JavaScript. */
export const COMPILED = /^(Object\.defineProperty\(exports, ["']__esModule|\/\/# sourceMappingURL=)/m;
