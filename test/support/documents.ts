import { parseSourceDocument } from '../../src/documents/source-document.js';
import { reviewFromDocument } from '../../src/draft/document/new-review.js';

export const PLAN_PATH = 'docs/plan.md';

export const PLAN = `# Refunds

Do these rules work for you?

## Context

Refunds take two weeks.

## Rule 1: Vouchers

A partial refund uses up the *whole* voucher.

- [ ] Tell support

## Rule 2: Limits

Refunds over 500 need a second approval.

| Amount | Approver |
|---|---|
| 500 | Finance |

## Rule 3: Emails

The customer gets an email when the money is on its way.

## Payout (choose one)

- To the card (recommended: customers expect it)
- As store credit

## Open questions

- Who pays the postage?
`;

export const madeFrom = (markdown, options = {}) =>
  reviewFromDocument(parseSourceDocument(markdown), { id: 'refunds', path: PLAN_PATH, ...options });

/** The review as `new` writes it. */
export const reviewOf = (markdown, options = {}) => JSON.parse(JSON.stringify(madeFrom(markdown, options).review));
