import { describe, expect, test } from 'vitest';
import { planScan } from '../../src/test-gaps/plan.js';
import { runBot, startGitHub } from '../support/harness.js';
import { gapsOf } from '../support/scans.js';

const CART_TEST = { 'test/cart.test.ts': 'total();' };

describe('a symbol that tested code uses is no gap', () => {
  test.each([
    [
      'in its own file, through a private helper',
      CART_TEST,
      {
        'src/cart.ts':
          'export function total() { return sum(); }\nconst sum = () => tax();\nexport function tax() {}\nexport function idle() { spare(); }\nexport function spare() {}',
      },
      ['important idle', 'important spare'],
    ],
    [
      'in an unchanged file that imports it, under any name',
      {
        ...CART_TEST,
        'src/cart.ts':
          "import { tax as vat, spare } from './rates.js';\nexport const total = () => vat();\nexport const idle = () => spare();",
      },
      { 'src/rates.ts': 'export function tax() {}\nexport function spare() {}' },
      ['important spare'],
    ],
    [
      'in Python, where naming a class vouches for its constructor but not for its methods',
      {
        'tests/test_cart.py': 'Cart()',
        'shop/cart.py':
          'from .rates import tax, spare\nclass Cart:\n    def __init__(self):\n        tax()\n    def idle(self):\n        spare()\n',
      },
      { 'shop/rates.py': 'def tax():\n    pass\ndef spare():\n    pass\n' },
      ['important spare'],
    ],
    [
      'in Kotlin, which needs no import',
      { 'src/test/CartTest.kt': 'total()', 'src/main/Cart.kt': 'fun total() = tax()' },
      { 'src/main/Rates.kt': 'fun tax() = 1\nfun spare() = 2' },
      ['important spare'],
    ],
  ])('%s', (_, base, change, gaps) => expect(gapsOf(base, change)).toEqual(gaps));

  test.each([
    [
      'an export list',
      { 'test/cart.test.js': 'module.exports; total();' },
      { 'src/cart.js': 'function total() {}\nfunction tax() { tax(); }\nmodule.exports = { total, tax };' },
      'important tax',
    ],
    [
      'a comment',
      CART_TEST,
      { 'src/cart.ts': 'export function total() { /* tax() */ }\nexport function tax() {}' },
      'important tax',
    ],
    [
      "another module's symbol of that name",
      { ...CART_TEST, 'src/cart.ts': "import { tax } from './other';\nexport const total = () => tax();" },
      { 'src/rates.ts': 'export function tax() {}' },
      'important tax',
    ],
    [
      'an importer without tests',
      { 'src/cart.ts': "import { tax } from './rates';\nexport const total = () => tax();" },
      { 'src/rates.ts': 'export function tax() {}' },
      'important tax',
    ],
  ])('but %s is no use of it', (_, base, change, gap) => expect(gapsOf(base, change)).toEqual([gap]));
});

test('a renamed or changed symbol is not listed, and a different function is new', () => {
  const source = (type, name) => `class ${type}:\n    def ${name}(self):\n        return self.${name}() + 1\n`;
  const renamed = `${source('Basket', 'amount')}def other():\n    return 2\n`;
  expect(gapsOf({ 'shop/cart.py': source('Cart', 'a') }, { 'shop/cart.py': renamed })).toEqual(['important other']);
  expect(gapsOf({ 'a.ts': 'export const a = 1' }, { 'a.ts': 'export const a = 2' })).toEqual([]);
});

test.each([
  [
    'src/main/Cart.kt',
    'class Cart {\n  companion object Factory {\n    fun empty() = Cart()\n  }\n  inner class Line {\n    fun price() = 1\n  }\n  private class Hidden {\n    fun no() = 1\n  }\n}',
    ['Cart', 'Cart.empty', 'Cart.Line.price'],
  ],
  [
    'Sources/Shop/Cart.swift',
    'public class Cart {\n  public class func empty() {}\n  public struct Line {\n    public func price() {}\n  }\n  struct Hidden {\n    public func no() {}\n  }\n}',
    ['Cart', 'Cart.empty', 'Cart.Line.price'],
  ],
  [
    'shop/cart.py',
    'class Cart:\n    class Line:\n        def price(self):\n            pass\n    class _Hidden:\n        def no(self):\n            pass\n',
    ['Cart', 'Cart.Line.price'],
  ],
])('the functions of nested types are seen in %s', (path, text, symbols) => {
  expect(gapsOf({}, { [path]: text })).toEqual(symbols.map((symbol) => `important ${symbol}`));
});

test.each([
  [
    'app/src/main/Crate.kt',
    'class Crate {\n  class Lid {\n    fun lift() = hinge()\n    fun seal() = 2\n    fun hinge() = 3\n  }\n}',
  ],
  [
    'Sources/Farm/Crate.swift',
    'public struct Crate {\n  public struct Lid {\n    public func lift() { hinge() }\n    public var seal: Int { 2 }\n    public func hinge() {}\n  }\n}',
  ],
  [
    'farm/crate.py',
    'class Crate:\n    class Lid:\n        def lift(self):\n            self.hinge()\n        def seal(self):\n            pass\n        def hinge(self):\n            pass\n',
  ],
])('in a nested type of %s, a declaration is no use and a call is one', (path, text) => {
  const tests = { [path.replace(/.*\./, 'tests/packing.')]: 'Crate.Lid().lift()' };
  expect(gapsOf(tests, { [path]: text })).toEqual(['important Crate.Lid.seal']);
});

describe('a test that the change does not touch', () => {
  const change = { 'src/dates.js': 'export function weekday() {}\nexport function season() {}' };

  test('counts whatever it is called, for its code and not for its titles', () => {
    const tests = { 'e2e/calendar.js': "test('in any season', () => weekday());" };
    expect(gapsOf(tests, change)).toEqual(['important season']);
  });

  test('counts for what it reaches through a source with no test of its own', () => {
    const base = {
      'e2e/flows.js': 'plan();',
      'src/plan.js': "import { season } from './dates.js';\nexport const plan = () => season();",
    };
    expect(gapsOf(base, change)).toEqual(['important weekday']);
  });

  test('counts for a member only if it names the type too', () => {
    const gaps = (text) =>
      gapsOf({ 'tests/flows.py': text }, { 'a.py': 'class Pen:\n    def fill(self):\n        pass' });
    expect([gaps('Cup().fill()'), gaps('Pen().fill()')]).toEqual([['important Pen', 'important Pen.fill'], []]);
  });

  test('is found among 3,000 with at most 12 more requests', async () => {
    const requestsWith = async (tests) => {
      const github = await startGitHub();
      github.pushTo('main', { 'README.md': 'A farm.', ...tests });
      const pull = github.openPull({ 'farm/dates.js': change['src/dates.js'] });
      const { report } = await runBot(github, pull.event(), { 'test-gaps': 'true' });
      return { symbols: report.testGaps[0].gaps.map(({ symbol }) => symbol), requests: github.requests.length };
    };
    const others = Array.from({ length: 3000 }, (_, n) => [`test/a${n}.js`, `// ${n}`.padEnd(8000)]);
    const none = await requestsWith({});
    const many = await requestsWith({ ...Object.fromEntries(others), 'test/farm/year.js': 'weekday();' });
    expect([none.symbols, many.symbols]).toEqual([['weekday', 'season'], ['season']]);
    expect(many.requests - none.requests).toBeLessThanOrEqual(12);
  });
});

test("Android's flavours have test folders, and a flavour's own folder is none", () => {
  const gaps = gapsOf(
    {},
    {
      'app/src/free/Ads.kt': 'fun showAd() = 1\nfun hideAd() = 2',
      'app/src/testimonials/Quotes.kt': 'fun quote() = 1',
      'app/src/testFree/Checks.kt': 'fun checks() = hideAd()',
      'app/src/androidTestFreeDebug/Robot.kt': 'fun tap() = 1',
    },
  );
  expect(gaps).toEqual(['important showAd', 'important quote']);
});

test.each([
  ['src/main/Wiring.kt', '@Module(includes = [Net::class])\nobject Wiring {\n  @Provides fun clock() = Clock()\n}'],
  ['src/main/Koin.kt', 'fun farmModule() = module { single { Barn() } }'],
  ['src/app.module.ts', '@Module({ providers: [Barn] })\nexport class AppModule {}'],
  ['farm/wiring.py', 'class Wiring(containers.DeclarativeContainer):\n    barn = 1'],
  ['src/main/Clocks.kt', 'class FakeClock : Clock {\n  override fun now() = 1\n}'],
  ['src/main/MockData.kt', 'fun cows() = 1'],
  ['src/barn.mock.ts', 'export const barn = 1'],
  ['src/fakeBarn.js', 'export const barn = 1'],
  ['farm/fake_barn.py', 'def barn():\n    return 1'],
  ['src/testHelpers.ts', 'export const barn = 1'],
  ['src/test_utils/barn.js', 'export const barn = 1'],
  ['core/testing/src/main/Rules.kt', 'class Rule'],
  ['core/network-test/src/main/Server.kt', 'class Server'],
])('%s is wiring or serves tests, and is not reported', (path, text) => {
  expect(gapsOf({}, { [path]: text })).toEqual([]);
});

test.each(['src/contest/Prize.kt', 'src/ab-test/Prize.kt', 'src/main/Fakery.kt', 'src/main/PrizeModule.kt'])(
  '%s only looks like it',
  (path) => expect(gapsOf({}, { [path]: 'class Mockingbird' })).toEqual(['important Mockingbird']),
);

test('a Swift initialiser is named by its type, and a stored property is no symbol', () => {
  const members = [
    'public required init?(kilos: Int) {}',
    'public var isHeavy: Bool {\n kilos > 9\n }',
    'public var tag = ""',
    'public var kilos: Int { didSet {} }',
    'public let id: Int',
  ];
  const change = { 'Sources/Farm/Bale.swift': `public class Bale {\n${members.join('\n')}\n}` };
  expect(gapsOf({}, change)).toEqual(['important Bale', 'important Bale.init', 'important Bale.isHeavy']);
  expect(gapsOf({ 'Tests/Barn.swift': 'Bale(kilos: 1)' }, change)).toEqual(['important Bale.isHeavy']);
});

test('members that no test would name are left to coverage', () => {
  const change = {
    'a.js': 'export class Gate {\n  shut() {}\n}',
    'a.py': 'class Gate:\n    def __len__(self):\n        return 1',
  };
  expect(gapsOf({ 'test/b.js': 'Gate', 'test/b.py': 'Gate' }, change)).toEqual([]);
});

test('of hundreds of tests with one name, each source is paired first with that of its own package', () => {
  const paths = Array.from({ length: 300 }, (_, n) => `packages/p${n}/src/utils.ts`);
  const tests = paths.map((path) => path.replace('src/utils', 'test/utils.test'));
  const { sources } = planScan(paths, new Set([...paths, ...tests]), () => false);
  expect(sources.map((source) => source.tests[0])).toEqual(tests);
});
