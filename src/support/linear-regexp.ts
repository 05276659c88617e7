import { memoise } from './collections.js';

// Matches the regular expression of a glob without backtracking. Globs need lookaheads, which RE2 and V8's linear engine lack.
// The text is read from its end, so that whether a lookahead holds is already known when it is reached.

interface State {
  id: number;
  /** The states that lead here without reading a character. */
  links: { from: State; holds?: (place: Place) => boolean }[];
}

interface Span {
  start: State;
  end: State;
}

/** The whole expression, or one lookahead. */
interface Automaton extends Span {
  moves: { from: State; to: State; character: RegExp }[];
}

/** A place in the text, and the states from which the rest of the text matches. */
interface Place {
  live: Set<State>;
  isStart: boolean;
  isEnd: boolean;
}

const TOKEN = /\(\?[:=!<]|[*+?]\??|\[(?:\\.|[^\]\\])*\]|\\\.\{(?:0,1|1,2)\}|\\.|./gs;
const MOST_REMEMBERED = 1000;

/** The only counted repeats that a glob turns into. */
const SPELT_OUT = new Map([
  ['\\.{0,1}', ['\\.', '?']],
  ['\\.{1,2}', ['\\.', '\\.', '?']],
]);

function tokenise(source: string): string[] {
  return (source.match(TOKEN) ?? []).flatMap((token) => SPELT_OUT.get(token) ?? token);
}

/** Whether it has no lookbehind, named group, word boundary or back reference. */
export function canMatchInLinearTime({ source }: RegExp): boolean {
  return !tokenise(source).some((token) => /^(\(\?<|\\[bB1-9])$/.test(token));
}

/** Thompson's construction. */
class Compiler {
  /** Each lookahead comes before the automaton that it is in. */
  readonly automata: Automaton[] = [];
  private readonly tokens: string[];
  private readonly characterTest: (token: string) => RegExp;
  private states = 0;

  constructor({ source, flags }: RegExp) {
    this.tokens = tokenise(source).reverse();
    this.characterTest = memoise((token: string) => new RegExp(token, flags));
  }

  automaton(): Automaton {
    const moves: Automaton['moves'] = [];
    const automaton = { ...this.alternatives(moves), moves };
    this.automata.push(automaton);
    return automaton;
  }

  private span(): Span {
    return { start: { id: this.states++, links: [] }, end: { id: this.states++, links: [] } };
  }

  /** Reads up to the bracket that closes the group. */
  private alternatives(moves: Automaton['moves']): Span {
    const { start, end } = this.span();
    let last = start;
    for (let token = this.tokens.pop(); token !== undefined && token !== ')'; token = this.tokens.pop()) {
      const next = token === '|' ? { start: end, end: start } : this.repeated(this.atom(token, moves));
      next.start.links.push({ from: last });
      last = next.end;
    }
    end.links.push({ from: last });
    return { start, end };
  }

  private atom(token: string, moves: Automaton['moves']): Span {
    if (token === '(' || token === '(?:') return this.alternatives(moves);
    const { start: from, end } = this.span();
    if (token === '(?=' || token === '(?!') {
      const { start: ahead } = this.automaton();
      end.links.push({ from, holds: ({ live }) => live.has(ahead) === (token === '(?=') });
    } else if (token === '^') end.links.push({ from, holds: ({ isStart }) => isStart });
    else if (token === '$') end.links.push({ from, holds: ({ isEnd }) => isEnd });
    else moves.push({ from, to: end, character: this.characterTest(token) });
    return { start: from, end };
  }

  private repeated(once: Span): Span {
    const sign = this.tokens.at(-1)?.[0];
    if (sign !== '*' && sign !== '+' && sign !== '?') return once;
    this.tokens.pop();
    const { start, end } = this.span();
    once.start.links.push({ from: start });
    end.links.push({ from: once.end });
    if (sign !== '?') once.start.links.push({ from: once.end });
    if (sign !== '+') end.links.push({ from: start });
    return { start, end };
  }
}

function followLinks(states: State[], place: Place): void {
  for (let state = states.pop(); state; state = states.pop()) {
    if (place.live.has(state)) continue;
    place.live.add(state);
    for (const { from, holds } of state.links) if (holds?.(place) ?? true) states.push(from);
  }
}

/** The live states at some place, and the steps from there that have been worked out already. */
interface Step {
  live: Set<State>;
  /** No text before this place can make a match. */
  isHopeless: boolean;
  before: Map<string, Step>;
}

/** A test of whether a whole text matches. It takes at most the text's length times the expression's. */
export function linearTest(expression: RegExp): (text: string) => boolean {
  const compiler = new Compiler(expression);
  const whole = compiler.automaton();
  const steps = new Map<string, Step>();

  /** Without `after`, the place is the end of the text. */
  function stepTo(isStart: boolean, character = '', after?: Step): Step {
    const place: Place = { live: new Set(), isStart, isEnd: !after };
    for (const automaton of compiler.automata) {
      const taken = automaton.moves.filter((move) => after?.live.has(move.to) && move.character.test(character));
      // A lookahead may stop anywhere.
      const ends = automaton !== whole || place.isEnd ? [automaton.end] : [];
      followLinks([...ends, ...taken.map(({ from }) => from)], place);
    }
    const { live } = place;
    const key = Array.from(live, ({ id }) => id).join();
    const isHopeless = !whole.moves.some(({ to }) => live.has(to));
    const step = steps.get(key) ?? { live, isHopeless, before: new Map() };
    steps.set(key, step);
    return step;
  }

  function forgetSteps(): void {
    for (const { before } of steps.values()) before.clear();
    steps.clear();
    atEnd.before.clear();
  }

  function stepBefore(after: Step, character: string, isStart: boolean): Step {
    if (steps.size > MOST_REMEMBERED) forgetSteps();
    const key = isStart ? `first ${character}` : character;
    const known = after.before.get(key);
    if (known) return known;
    const step = stepTo(isStart, character, after);
    after.before.set(key, step);
    return step;
  }

  const atEnd = stepTo(false);
  return (text) => {
    let step = text === '' ? stepTo(true) : atEnd;
    for (let index = text.length - 1; index >= 0; index--) {
      if (step.isHopeless) return false;
      step = stepBefore(step, text.charAt(index), index === 0);
    }
    return step.live.has(whole.start);
  };
}
