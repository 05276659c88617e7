import { describe, expect, test } from 'vitest';
import { planScan } from '../../src/test-gaps/plan.js';
import { runBot, startGitHub } from '../support/harness.js';
import { gapsOf } from '../support/scans.js';

const CART_TEST = { 'test/cart.test.ts': 'total();' };

describe('a symbol that tested code uses is a suggestion', () => {
  test.each([
    [
      'in its own file, through a private helper',
      CART_TEST,
      {
        'src/cart.ts':
          'export function total() { return sum(); }\nconst sum = () => tax();\nexport function tax() {}\nexport function idle() { spare(); }\nexport function spare() {}',
      },
      ['important idle', 'important spare', 'suggestion tax'],
    ],
    [
      'in an unchanged file that imports it, under any name',
      {
        ...CART_TEST,
        'src/cart.ts':
          "import { tax as vat, spare } from './rates.js';\nexport const total = () => vat();\nexport const idle = () => spare();",
      },
      { 'src/rates.ts': 'export function tax() {}\nexport function spare() {}' },
      ['blocking spare', 'suggestion tax'],
    ],
    [
      'in Python, where naming a class vouches for its constructor but not for its methods',
      {
        'tests/test_cart.py': 'Cart()',
        'shop/cart.py':
          'from .rates import tax, spare\nclass Cart:\n    def __init__(self):\n        tax()\n    def idle(self):\n        spare()\n',
      },
      { 'shop/rates.py': 'def tax():\n    pass\ndef spare():\n    pass\n' },
      ['blocking spare', 'suggestion tax'],
    ],
    [
      'in Kotlin, which needs no import',
      { 'src/test/CartTest.kt': 'total()', 'src/main/Cart.kt': 'fun total() = tax()' },
      { 'src/main/Rates.kt': 'fun tax() = 1\nfun spare() = 2' },
      ['blocking spare', 'suggestion tax'],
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
      'blocking tax',
    ],
    [
      'an importer without tests',
      { 'src/cart.ts': "import { tax } from './rates';\nexport const total = () => tax();" },
      { 'src/rates.ts': 'export function tax() {}' },
      'blocking tax',
    ],
  ])('but %s is no use of it', (_, base, change, gap) => expect(gapsOf(base, change)).toEqual([gap]));
});

test('a rename is a suggestion, of a class too, and a different function is new', () => {
  const source = (type, name) => `class ${type}:\n    def ${name}(self):\n        return self.${name}() + 1\n`;
  const renamed = `${source('Basket', 'amount')}def other():\n    return 2\n`;
  expect(gapsOf({ 'shop/cart.py': source('Cart', 'a') }, { 'shop/cart.py': renamed })).toEqual([
    'blocking other',
    'suggestion Basket',
    'suggestion Basket.amount',
  ]);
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
  expect(gapsOf({}, { [path]: text })).toEqual(symbols.map((symbol) => `blocking ${symbol}`));
});

test('the comment folds suggestions, unless they alone block', async () => {
  const github = await startGitHub();
  github.pushTo('main', {
    ...CART_TEST,
    'src/cart.ts': "import { tax } from './rates';\nexport const total = () => tax();",
  });
  const pull = github.openPull({ 'src/rates.ts': 'export function tax() {}' });
  await runBot(github, pull.event(), { 'test-gaps': 'true' });
  expect(pull.report).toMatch(/<summary>Suggestions \(1\)<\/summary>.*`tax`.*<\/details>/s);
  await runBot(github, pull.event(), { 'test-gaps': 'true', 'test-gap-threshold': 'suggestion' });
  expect([pull.report.includes('`tax`'), pull.report.includes('<details>')]).toEqual([true, false]);
});

test('of hundreds of tests with one name, each source is paired first with that of its own package', () => {
  const paths = Array.from({ length: 300 }, (_, n) => `packages/p${n}/src/utils.ts`);
  const tests = paths.map((path) => path.replace('src/utils', 'test/utils.test'));
  const { sources } = planScan(paths, new Set([...paths, ...tests]), () => false);
  expect(sources.map((source) => source.tests[0])).toEqual(tests);
});
