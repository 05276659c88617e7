import { groupBy } from '../../support/collections.js';
import type { JsonPath } from '../../support/json.js';
import { UNSET } from '../answers.js';
import type { Feedback, Response } from '../schemas/feedback.js';

type Fields = ReadonlySet<string | number | undefined>;

/** The fields of an entry that can be blanked, each either as it was or blank. */
type Blanks<T> = (entry: T, faulty: Fields) => Partial<T>;

/** The fields of each entry of a list that are at fault. `undefined` stands for the whole entry. */
function faultsByEntry(faults: readonly JsonPath[]): (list: string, n: number) => Fields {
  const byEntry = groupBy(faults, ([list, n]) => `${list} ${n}`);
  return (list, n) => new Set(byEntry.get(`${list} ${n}`)?.map(([, , field]) => field));
}

/** A text that was not decoded has lost letters, and will differ once the file is saved again. */
function soundText<T extends string | null | undefined>(text: T, isFaulty: boolean): T | undefined {
  return isFaulty || text?.includes('\ufffd') ? undefined : text;
}

/**
 * What a faulty file says beyond doubt. A verdict or text that is at fault is left blank, and an answer whose subject is
 * in doubt is left out. So a file that only fixes the faults keeps all of this, and one with other answers does not.
 */
export function salvage(feedback: Feedback, faults: readonly JsonPath[]): Feedback | undefined {
  const isFaulty = (...at: string[]): boolean => faults.some((fault) => at.every((step, n) => fault[n] === step));
  if (isFaulty('review', 'id') || !feedback.review.id) return undefined;
  const faultsIn = faultsByEntry(faults);
  /** Leaves out the entries with a fault in one of their `subject` fields, and lays `blanks` over the others. */
  function sound<T>(list: string, entries: T[] | undefined, subject: string[], blanks: Blanks<NoInfer<T>>): T[] {
    return (entries ?? []).flatMap((entry, n) => {
      const faulty = faultsIn(list, n);
      return [undefined, ...subject].some((field) => faulty.has(field)) ? [] : { ...entry, ...blanks(entry, faulty) };
    });
  }
  const judged: Blanks<Pick<Response, 'verdict' | 'note'>> = ({ verdict, note }, faulty) => ({
    verdict: faulty.has('verdict') ? UNSET : verdict,
    note: soundText(note, faulty.has('note')),
  });
  return {
    ...feedback,
    respondedAt: isFaulty('respondedAt') ? undefined : feedback.respondedAt,
    respondent: isFaulty('respondent') ? undefined : feedback.respondent,
    responses: sound('responses', feedback.responses, ['itemId'], judged),
    layerVerdicts: sound('layerVerdicts', feedback.layerVerdicts, ['id'], judged),
    addedItems: sound('addedItems', feedback.addedItems, ['title'], (item, faulty) => ({
      ...judged(item, faulty),
      body: soundText(item.body, faulty.has('body')),
    })).filter(({ title }) => soundText(title, false)),
    choices: sound('choices', feedback.choices, ['sectionId', 'itemId'], (pick, faulty) => ({
      title: soundText(pick.title, faulty.has('title')) ?? null,
    })),
    requests: sound('requests', feedback.requests, ['itemId', 'kind'], (request, faulty) => ({
      note: soundText(request.note, faulty.has('note')),
    })),
    comments: sound('comments', feedback.comments, ['diagram', 'node', 'edge'], (comment, faulty) => ({
      note: soundText(comment.note, faulty.has('note')) ?? '',
    })),
    proposals: sound(
      'proposals',
      feedback.proposals,
      ['diagram', 'op', 'node', 'from', 'to', 'nth'],
      (proposal, faulty) => ({
        text: soundText(proposal.text, faulty.has('text')),
        why: soundText(proposal.why, faulty.has('why')),
      }),
    ),
    pictures: isFaulty('pictures') ? [] : feedback.pictures,
  };
}
