import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { STACKS } from '../../src/test-gaps/stacks.js';
import { findSymbols } from '../../src/test-gaps/symbols.js';

const stackNamed = (name) => STACKS.find((stack) => stack.name === name);
const found = (name, text) => findSymbols(text, stackNamed(name))?.map(({ kind, symbol }) => `${kind} ${symbol}`);

// Every name that must not be found has "no" in it.
const SAMPLES = {
  node: `
// export function noComment() {}
/* export const noBlock = 1
export class NoBlock {} */
import { noImport } from './x';
const quoted = 'export const noString = 1', pattern = /[/'"{]\\/export/;
const template = \`
export function noTemplate() \${nested(\`}\`)}
\`;
export type NoType = string;
export interface NoInterface { a: 1 }
export const enum NoEnum { A }
export declare function noDeclared(): void;
export namespace NoSpace {
  export function noNested() {}
}
export function View() {
  function noInner() {}
  return <p>Don't {count} stop</p>;
}
export async function* stream() {}
export function twice(a: string): void;
export function twice(a: unknown) {}
@Injectable({ a: 1 })
export abstract class Service { run() {} }
export const limit: number = 5; export let größe = 1
export const _noPrivate = 1;
function local() {}
function noLocal() {}
type NoLocalType = 1;
export { local as renamed, NoLocalType, noImport };
export { noOther } from './other';
export default class Page {}
`,
  python: `
"""
def no_docstring(): pass
"""
# def no_comment(): pass
TEXT = 'def no_string(): pass'

@cache(size=1)
async def fetch(
a,
):
    def no_inner(): pass
    return """
class NoString: pass
"""

def _no_private(): pass

class Cart(Base):
    class Nested:
        def deep(self): pass

    def __init__(self): pass

    @property
    def total(self):
        def no_local(): pass

    @total.setter
    def total(self, value): pass

    def _no_hidden(self): pass

class _NoHidden:
    def no_method(self): pass

if TYPE_CHECKING:
    def no_conditional(): pass
`,
  ios: `
/* /* public func noComment() {} */ public func noNested() {} */
let text = """
public func noString() { \\(call("}"))
"""
let raw = #"public struct NoRaw { \\"#
@available(iOS 15, *)
public final class Cart: Base {
  @MainActor public static func total<T>(of: T) -> Int {
    func noLocal() {}
  }
  open class func make() {}
  func noInternal() {}
  private func noPrivate() {}
  public struct Inner { public func deep() {} }
}
struct NoInternal { public func noMember() {} }
public protocol Priced { func noRequirement() }
public extension Cart {
  func tax() {}
  private func noHelper() {}
}
extension String: Priced {
  public func price() {}
  func noDefault() {}
}
public func format(_ a: Int) {}
public enum Size { case small }
`,
  android: `
package shop
/* /* fun noComment() {} */ fun noNested() {} */
val text = """
fun noString() { \${call("}")}
"""
val brace = '{'
@Composable
fun CartScreen(onPay: () -> Unit = {}) {
  fun noLocal() {}
}
@Preview(showBackground = true) @Composable
fun NoPreview() {}
private fun noPrivate() {}
internal class NoInternal { fun noMember() {} }
interface NoInterface { fun noAbstract() }
fun interface NoFunctional { fun noCall() }
data class Price(val cents: Int)
class Cart @Inject constructor(
  private val store: Store,
) : Base(), Other {
  suspend fun total(): Int =
    1
  protected fun noProtected() {}
  companion object { fun empty() {} }
  class NoInner
}
inline fun <reified T : Any> List<T>.second(): T = this[1]
object Rates { @JvmStatic fun of() = 1 }
`,
};

describe('only public symbols are found', () => {
  test.each([
    [
      'node',
      [
        'named_export View',
        'named_export stream',
        'named_export twice',
        'named_export Service',
        'named_export limit',
        'named_export größe',
        'default_export Page',
        'named_export renamed',
        'public_method Service.run',
      ],
    ],
    [
      'python',
      ['public_func fetch', 'public_class Cart', 'public_method Cart.Nested.deep', 'public_method Cart.total'],
    ],
    [
      'ios',
      [
        'public_type Cart',
        'public_func Cart.total',
        'public_func Cart.make',
        'public_func Cart.Inner.deep',
        'public_type Priced',
        'public_func Cart.tax',
        'public_func String.price',
        'public_func format',
        'public_type Size',
      ],
    ],
    [
      'android',
      [
        'composable_fun CartScreen',
        'public_class Price',
        'public_class Cart',
        'public_fun Cart.total',
        'public_fun Cart.empty',
        'public_fun second',
        'public_class Rates',
        'public_fun Rates.of',
      ],
    ],
  ])('%s', (name, expected) => {
    expect(found(name, SAMPLES[name])).toEqual(expected);
  });

  test('CommonJS', () => {
    const text =
      "const noImport = require('x')\nfunction add() {}\nexports.one = 1\nexports.noPass = require('y')\nmodule.exports = { add, noImport, sub(a) { return a }, plus: add }";
    expect(found('node', text)).toEqual([
      'named_export one',
      'named_export add',
      'named_export sub',
      'named_export plus',
    ]);
  });

  test("what Python's __all__ leaves out is private", () => {
    expect(found('python', "__all__ = [\n  'one',\n]\ndef one(): pass\ndef no(): pass")).toEqual(['public_func one']);
  });
});

test.each([
  ['a header', '// Code generated by a tool. DO NOT EDIT.\nexport const a = 1'],
  ["a compiler's mark", 'Object.defineProperty(exports, "__esModule", { value: true });\nexports.a = 1'],
  ['minified code', `export const a = 1;${'var b=c(d);'.repeat(1000)}`],
])('%s marks a file as generated', (_, text) => {
  expect(found('node', text)).toBeUndefined();
});

test('a huge line of data hides nothing', () => {
  expect(found('node', `const picture = "${'A'.repeat(900_000)}";\nexport const size = 1`)).toEqual([
    'named_export size',
  ]);
});

test.each(STACKS.map(({ name }) => name))('no text crashes or hangs the %s rules', (name) => {
  const pieces = [
    ...'"\'`/\\{}()[]<>@#$;\n ',
    '"""',
    '/*',
    '"${',
    '"\\(',
    '`${',
    '=/[',
    '@a(',
    '@a\n',
    'export ',
    'export {a}\n',
    'public ',
    'fun <',
    'class A {\n',
    'def a(\n',
    'module.exports={',
  ];
  for (const piece of pieces)
    expect(() => findSymbols(piece.repeat(200_000 / piece.length), stackNamed(name))).not.toThrow();
  const sample = SAMPLES[name];
  const damaged = fc
    .tuple(fc.nat(sample.length), fc.nat(30), fc.constantFrom(...pieces))
    .map(([at, cut, piece]) => sample.slice(0, at) + piece + sample.slice(at + cut));
  fc.assert(
    fc.property(damaged, (text) =>
      (findSymbols(text, stackNamed(name)) ?? []).every(
        ({ line, name: word }) => text.includes(word) && line <= text.split('\n').length,
      ),
    ),
    { seed: 20, numRuns: 500 },
  );
});

test.each([
  [
    'ios',
    'public class Cart {\n  public var coupon: String?\n  public func total() {}\n}',
    ['public_type Cart', 'public_func Cart.total'],
  ],
  [
    'android',
    'abstract class Dao {\n  abstract fun find(): User?\n  fun save() {}\n}',
    ['public_class Dao', 'public_fun Dao.find', 'public_fun Dao.save'],
  ],
  ['node', 'export class A extends B<\n  C\n> {\n  go() {}\n}', ['named_export A', 'public_method A.go']],
  ['node', 'n++\nexport function after() {}', ['named_export after']],
  ['node', '/** Returns the auto-generated order id. */\nexport function id() {}', ['named_export id']],
  ['python', '# Parses reports generated by the billing system.\ndef parse(): pass', ['public_func parse']],
  ['python', '"""\n  Shop API\n  Generated by a tool.\n"""\nclass Pet: pass', undefined],
  [
    'node',
    'export const Help = () => <p>Matches src/* files</p>;\nexport const later = 1; /* x */',
    ['named_export Help', 'named_export later'],
  ],
  ['node', 'function Button() {}\nconst state = 1;\nexport default connect(state)(Button);', ['default_export Button']],
  ['node', 'export default async (request, response) => {}', ['default_export default']],
  ['node', 'module.exports = function () {}', ['default_export default']],
  ['node', "import Other from './other';\nexport default memo(Other);", []],
])('%s: %j', (name, text, expected) => {
  expect(found(name, text)).toEqual(expected);
});

test('many exports of many declarations do not multiply', () => {
  const aliases = Array.from({ length: 10_000 }, (_, n) => `export { a, a as b${n} };\n`).join('');
  expect(found('node', `${'const a = 1;\n'.repeat(10_000)}${aliases}`)).toHaveLength(10_001);
});

test.each([
  ['node', 'function create() {}\nexports = module.exports = create;', ['default_export create']],
  ['node', 'module.exports = exports = function create() {};', ['default_export create']],
  ['node', 'module.exports = exports = { *walk() {}, async *read() {} };', ['named_export walk', 'named_export read']],
  [
    'android',
    'sealed interface Fare {\n  fun price(): Int\n  class Day : Fare { fun ends() {} }\n  companion object { fun of() {} }\n}',
    ['public_fun Fare.Day.ends', 'public_fun Fare.of'],
  ],
])('in %s, the symbols of %j are found', (stack, text, symbols) => expect(found(stack, text)).toEqual(symbols));
