import { render, type VNode } from 'preact';
import { FORM_META_NAME } from '../../protocol/reading/page.js';
import { Form } from './form.js';
import { type FragmentFault, readFragment } from './read-fragment.js';
import { shown } from './text.js';

const BY_COMMENT = 'You can always answer by comment on the pull request instead.';

const FAULTS: Record<FragmentFault, [heading: string, remedy: string]> = {
  missing: [
    'This link has no questions in it',
    'Follow “Answer by tapping” in the pull request. The questions are in the part of that link after the #.',
  ],
  damaged: [
    'This link is cut short or damaged',
    'Mail and chat programs sometimes cut long links. Follow “Answer by tapping” in the pull request itself.',
  ],
  'later-version': [
    'This link needs a newer form',
    'A later version of review-rounds made it. Ask whoever hosts this form to update it.',
  ],
  'too-large': ['This link holds too much', 'It is past the limits of a review. Ask the author to split the review.'],
};

function Fault({ fault }: { fault: FragmentFault }): VNode {
  const [heading, remedy] = FAULTS[fault];
  return (
    <main class="alone">
      <h1>{heading}</h1>
      <p>{remedy}</p>
      <p class="dim">{BY_COMMENT}</p>
    </main>
  );
}

async function start(): Promise<void> {
  const embedded = document.querySelector<HTMLMetaElement>(`meta[name="${FORM_META_NAME}"]`)?.content;
  const contents = await readFragment(embedded || location.hash.slice(1));
  // A page that was saved from a browser still has what was drawn then.
  document.body.replaceChildren();
  if (typeof contents === 'string') return render(<Fault fault={contents} />, document.body);
  document.title = shown(contents.review.title);
  render(<Form contents={contents} />, document.body);
}

history.scrollRestoration = 'manual';
// Another round's link differs from this one only in its fragment, so a browser does not load it afresh.
addEventListener('hashchange', () => location.reload());
void start();
