// What the protocol's own checker demands of a next round, beyond its schema. It uses nothing of the product.

const SECRETS =
  /AKIA[A-Z0-9]{16}|\bsk-[\w-]{20}|gh[pousr]_[A-Za-z0-9]{36}|xox[abpr]-[\w-]{10}|-----BEGIN [A-Z ]*PRIVATE KEY|eyJ[\w-]{7,}\.[\w-]{10,}\.[\w-]{10}|:\/\/[^\s/:@]+:[^\s/@]+@/;

const ids = (entries = []) => entries.map(({ id }) => id);
const areUnique = (values) => new Set(values).size === values.length;
const stepsOf = (reviews) => reviews.flatMap(({ items }) => items.flatMap(({ step }) => step ?? []));

function reviewRules(draft) {
  const { items, sections = [], fields = [], createdAt } = draft;
  const optionsOf = ({ id }) => ids(items.filter(({ sectionId }) => sectionId === id));
  const choices = sections.filter(({ mode }) => mode === 'choose-one');
  return {
    'nothing is left to fill in': !JSON.stringify(draft).includes('[[fill in:'),
    'it holds no secret': !SECRETS.test(JSON.stringify(draft)),
    'ids are unique': areUnique(ids(items)) && areUnique(ids(sections)),
    'fields are declared': items.every((item) =>
      Object.keys(item.fields ?? {}).every((used) => fields.some(({ key }) => key === used)),
    ),
    'a choice has two options': choices.every((section) => optionsOf(section).length > 1),
    'a recommendation is an option, with a reason': sections
      .filter(({ recommended }) => recommended)
      .every(
        (section) =>
          choices.includes(section) &&
          section.recommended.why &&
          optionsOf(section).includes(section.recommended.itemId),
      ),
    'no section has Mermaid': sections.every(({ diagram }) => !diagram),
    'approvals expire later': items.every(
      ({ approval }) =>
        !approval || (approval.expiresAt.endsWith('Z') && !(Date.parse(approval.expiresAt) <= Date.parse(createdAt))),
    ),
    'examples are honest': items.every(({ examples = [] }) => examples.every(({ name, what }) => name && what)),
  };
}

function drawingRules(draft, earlier) {
  const { diagrams = [], flow, focus } = draft;
  const [nodes, parts, screens] = [diagrams.flatMap((each) => each.nodes), ids(flow?.parts), ids(flow?.screens)];
  const asked = [draft, ...earlier].flatMap(({ items }) => ids(items));
  const allSteps = stepsOf([draft, ...earlier]);
  const reached = new Set([flow?.start]);
  for (const screen of reached)
    for (const { to } of allSteps.filter(({ from }) => from === screen).flatMap(({ outcomes }) => outcomes))
      reached.add(to);
  return {
    'diagram ids are unique': areUnique(ids(diagrams)),
    'subflows resolve': nodes.every(({ subflow }) => !subflow || [...ids(diagrams), ...parts].includes(subflow)),
    "a box's part and step resolve": nodes.every(
      ({ part, step }) => (!part || parts.includes(part)) && (!step || asked.includes(step)),
    ),
    'focus resolves': !focus || (focus === 'user-flow' ? flow : ids(diagrams).includes(focus)),
    'steps join screens': stepsOf([draft]).every(({ from, outcomes }) =>
      [from, ...outcomes.map(({ to }) => to)].every((id) => screens.includes(id)),
    ),
    'steps name a part': !parts.length || stepsOf([draft]).every(({ part }) => parts.includes(part)),
    'screens are reached and left': (flow?.screens ?? []).every(
      ({ id, end }) => reached.has(id) && (end || allSteps.some(({ from }) => from === id)),
    ),
  };
}

function carryingRules({ id, continues, items }, record, earlier) {
  const { responses, addedItems = [], requests = [], comments = [], proposals = [], gaps = [] } = record;
  const decisions = [...responses, ...addedItems].map((each) => ({ ...each, id: each.itemId ?? each.id }));
  const quotesOf = ({ affects = [] }) =>
    affects.map(({ decision }) => decision).filter(({ review }) => review === continues);
  const carriedBy = (item) => [item.id, ...quotesOf(item).map(({ itemId }) => itemId)];
  const toneOf = ({ verdict }) => record.verdictSet.options.find(({ value }) => value === verdict)?.tone;
  const open = decisions.filter((each) => ['caution', 'neutral'].includes(toneOf(each)));
  // No item's id can hold a slash, so a layer gap goes by its step.
  const owed = [
    ...gaps.map((gap) => gap.split('/')[0]),
    ...ids(open),
    ...ids(addedItems),
    ...requests.map(({ itemId }) => itemId),
  ];
  const listed = items.flatMap(({ answers = [] }) => answers);
  return {
    'it continues the round before, under a new id':
      continues === record.review.id && ![continues, ...ids(earlier)].includes(id),
    'it carries what is open': owed.every((each) => items.flatMap(carriedBy).includes(each)),
    'replies answer the record': items.every(
      (item) => !item.reply || carriedBy(item).some((each) => ids(decisions).includes(each)),
    ),
    '"answers" lists the marks of the record':
      `${listed.map((each) => each.id ?? each).sort()}` === `${ids([...comments, ...proposals]).sort()}`,
    'outcomes are for proposals, with a reason': listed.every(
      (each) =>
        !each.id ||
        (ids(proposals).includes(each.id) && each.review === continues && (each.why || each.outcome === 'drawn')),
    ),
    'quotes match the record': items
      .flatMap(quotesOf)
      .every((quoted) =>
        decisions.some(
          (each) => each.id === quoted.itemId && each.title === quoted.title && each.verdict === quoted.verdict,
        ),
      ),
  };
}

function keepingRules(draft, before) {
  const kept = ['ask', 'afterwards', 'focus', 'audience', 'addNoun', 'allowAddedItems', 'flow'];
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  return {
    'it keeps what holds for every round': kept.every(
      (key) => before?.[key] === undefined || same(before[key], draft[key]),
    ),
    'it keeps all diagrams and fields': ['diagrams', 'fields'].every((key) =>
      (before?.[key] ?? []).every((old) => draft[key]?.some((each) => same(each, old))),
    ),
    'it leaves what describes the old file': ['usage', 'createdBy', 'brief'].every((key) => !(key in draft)),
  };
}

/** The rules that `draft` breaks. `record` is the chosen copy of the round before, and `earlier` the reviews that are at hand. */
export function brokenRules(draft, record, earlier) {
  const rules = {
    ...reviewRules(draft),
    ...drawingRules(draft, earlier),
    ...carryingRules(draft, record, earlier),
    ...keepingRules(
      draft,
      earlier.find(({ id }) => id === record.review.id),
    ),
  };
  return Object.keys(rules).filter((name) => !rules[name]);
}
