export type Report = {
  version: 1;
  gate: "pass" | "blocked" | "error";
  /**
   * With the gate "error": why the run could not judge.
   */
  error?: string;
  /**
   * Errors first.
   */
  findings: ReportFinding[];
  /**
   * Every round of the chains in scope, each chain from its newest round back.
   */
  reviews: ReviewReport[];
  /**
   * Answers by comment whose file is not in the branch. `url` is their receipt.
   */
  uncommitted?: {
    review: string;
    by: string;
    path: string;
    url?: string;
    state: "uncommitted" | "receipt-lost" | "review-changed" | "holds-secret";
  }[];
  /**
   * In a pull request that fail-on blocks, or that waits for more people: the argument of "/rounds defer".
   */
  deferCode?: string;
  /**
   * One entry for each test-gap report read and each stack scanned. Missing where neither is in use.
   */
  testGaps?: {
    /**
     * The report that was read. Missing for a scan.
     */
    path?: string;
    stack: "ios" | "android" | "python" | "node" | "unknown";
    totals: {
      sourcesScanned: number;
      testsScanned: number;
      gapCount: number;
      gapBySeverity: {
        blocking: number;
        important: number;
        suggestion: number;
      };
    };
    /**
     * Most severe first.
     */
    gaps: {
      sourcePath: string;
      symbol: string;
      kind: string;
      severity: "blocking" | "important" | "suggestion";
      /**
       * @minItems 1
       */
      expectedTestPaths: string[];
      hint: string;
      line?: number;
    }[];
  }[];
}
export type ReportFinding = {
  /**
   * Listed in docs/findings.md. A later release may add codes.
   */
  code: string;
  /**
   * Any error blocks.
   */
  severity: "error" | "warning";
  path: string;
  line: number;
  /**
   * In a pull request: a commit at which the file can be viewed.
   */
  commit?: string;
  column: number;
  /**
   * What is wrong and what to do, in one line.
   */
  message: string;
  /**
   * The id of the review that it belongs to, where that is known.
   */
  review?: string;
}
export type ReviewReport = {
  id: string;
  title: string;
  round: number;
  state: "awaiting" | "invalid" | "undecided" | "open" | "settled";
  /**
   * Who must act next on this round.
   */
  turn: "author" | "maintainer" | "reviewer" | "nobody";
  continues?: string;
  /**
   * No round continues it. fail-on and the totals look at these rounds alone.
   */
  newest: boolean;
  /**
   * The number of items asked.
   */
  total: number;
  /**
   * Those that are not left unset. A pick answers all the options of its section.
   */
  answered: number;
  /**
   * The number of questions. A choose-one section is one.
   */
  questionCount?: number;
  /**
   * The ids of the items that are doubts of the author.
   */
  doubts?: string[];
  /**
   * Negative answers, then real concerns, then unanswered items.
   */
  gaps: Gap[];
  overruled: Overruled[];
  /**
   * Answers that are no gap and settle nothing. Each entry is in one list only.
   */
  open: Entry[];
  /**
   * Otherwise settled items on which the reviewer asks for an example or an explanation.
   */
  requests: Entry[];
  /**
   * Added items that are neither gaps nor open.
   */
  added: Entry[];
  /**
   * Comments and proposals on diagrams.
   */
  marks: Entry[];
  /**
   * The diagrams that have marks, as the review draws them.
   */
  diagrams?: {
    id: string;
    title: string;
    boxes: {
      id: string;
      kind: string;
      label?: string;
      /**
       * The ids of the marks on it. Where all copies count, each follows its first copy's letter and a space.
       */
      marks: string[];
    }[];
    arrows: {
      from: string;
      to: string;
      label?: string;
      /**
       * The ids of the marks on it. Where all copies count, each follows its first copy's letter and a space.
       */
      marks: string[];
    }[];
  }[];
  /**
   * Approved or declined. Never permission.
   */
  approvals: Entry[];
  settled: Entry[];
  /**
   * What the copies that were not chosen say and the chosen one does not. Gaps first.
   */
  dissent: {
    id: string;
    title: string;
    /**
     * The label of its section, where there are several and its title is unclear alone.
     */
    section?: string;
    /**
     * The id of the diagram that a mark is on.
     */
    diagram?: string;
    source: "response" | "added" | "layer" | "choice" | "comment" | "proposal";
    verdict?: string;
    /**
     * What was answered, in the review's own words.
     */
    label: string;
    /**
     * Word for word. Null if there is none, or if undecided copies have different notes: see differences. Where all copies count, said has every note.
     */
    note: string | null;
    body?: string;
    ref?: string;
    path: string;
    line: number;
    /**
     * In a pull request: a commit at which the file can be viewed.
     */
    commit?: string;
    /**
     * The round since which it has been open, if that is an earlier one.
     */
    since?: number;
    /**
     * Its question has changed since. If it settled that, it is now a gap of the kind unset.
     */
    reworded?: boolean;
    /**
     * The choose-one section without a pick that this unset option belongs to.
     */
    choice?: {
      sectionId: string;
      title: string;
    };
    requests?: {
      kind: "example" | "explain";
      note: string | null;
      /**
       * While copies are undecided, or all count: the letters of those that say so.
       */
      copies?: string[];
    }[];
    /**
     * The ids of the pictures attached to it.
     */
    pictures?: string[];
    approval?: {
      action: string;
      scope: string;
      risk: "low" | "medium" | "high";
      /**
       * a time in UTC, ending in Z
       */
      expiresAt: string;
      preview?: string;
    };
    /**
     * While copies are undecided, or all count: the letters of those that say so.
     */
    copies?: string[];
    /**
     * Where all copies count: what each says on it. The entry is the worst of these.
     */
    said?: {
      /**
       * The letter of the copy that says so.
       */
      copy: string;
      label: string;
      kind?: "negative" | "concern" | "unset" | "open" | "approval" | "settled";
      note: string | null;
      body?: string;
    }[];
    kind: "negative" | "concern" | "unset" | "open" | "approval" | "settled";
    /**
     * The letter of the copy that says so.
     */
    copy: string;
    /**
     * A label from the file, not an identity.
     */
    respondent?: string;
  }[];
  /**
   * The items that take up something from an earlier round. Any other item is new.
   */
  carried: {
    id: string;
    title: string;
    /**
     * The label of its section, where there are several and its title is unclear alone.
     */
    section?: string;
    /**
     * The worst of the earlier answers that it takes up. Missing if they were settled.
     */
    kind?: "negative" | "concern" | "unset" | "open" | "approval" | "settled";
    fate: "raised" | "still-open" | "changed" | "asked-again";
    earlier: {
      round: number;
      label: string;
      note: string | null;
    };
    /**
     * Where it takes up dissent, or all copies counted: what each reviewer had said on that point.
     */
    said?: {
      round: number;
      /**
       * The letter of the copy that says so.
       */
      copy: string;
      /**
       * A label from the file, not an identity.
       */
      respondent?: string;
      chosen: boolean;
      label: string;
      note: string | null;
    }[];
    reply: string | null;
    /**
     * The round since which it has been open. Missing if it was settled.
     */
    since?: number;
    path: string;
    line: number;
    /**
     * In a pull request: a commit at which the file can be viewed.
     */
    commit?: string;
  }[];
  /**
   * On a newest round: what earlier rounds left open and no later one has carried.
   */
  dropped: {
    id: string;
    title: string;
    round: number;
    code: string;
    /**
     * It never blocks: a losing copy's comment or proposal, or dissent that is leaving the repository.
     */
    optional?: boolean;
    label: string;
    note: string | null;
    path: string;
    line: number;
    /**
     * In a pull request: a commit at which the file can be viewed.
     */
    commit?: string;
  }[];
  /**
   * On a newest round: the earlier rounds whose answers are only in a page's HISTORY, latest first. They decide nothing.
   */
  history?: {
    id: string;
    title: string;
    round: number;
    total: number;
    answered: number;
    /**
     * A label from the file, not an identity.
     */
    respondent?: string;
    respondedAt?: string;
    path: string;
    line: number;
    /**
     * In a pull request: a commit at which the file can be viewed.
     */
    commit?: string;
    gaps: Gap[];
    overruled: Overruled[];
    open: Entry[];
    requests: Entry[];
    added: Entry[];
    marks: Entry[];
    approvals: Entry[];
    settled: Entry[];
  }[];
  /**
   * The answers that fail-on blocks on.
   */
  blocking?: {
    /**
     * The word in fail-on that names it.
     */
    failOn: string;
    id: string;
    title: string;
    /**
     * Stands for this answer, word for word, in the receipt of a deferral.
     */
    key: string;
    path: string;
    line: number;
    /**
     * In a pull request: a commit at which the file can be viewed.
     */
    commit?: string;
  }[];
  /**
   * What a maintainer may defer whatever fail-on says.
   */
  deferrable?: {
    /**
     * The word in fail-on that names it.
     */
    failOn: string;
    id: string;
    title: string;
    /**
     * Stands for this answer, word for word, in the receipt of a deferral.
     */
    key: string;
    path: string;
    line: number;
    /**
     * In a pull request: a commit at which the file can be viewed.
     */
    commit?: string;
  }[];
  /**
   * Those that would block, had a maintainer not deferred them. They stay in their lists.
   */
  deferred?: {
    by: string;
    reason: string;
    at: string;
    url?: string;
    answers: {
      /**
       * The word in fail-on that names it.
       */
      failOn: string;
      id: string;
      title: string;
      /**
       * Stands for this answer, word for word, in the receipt of a deferral.
       */
      key: string;
      path: string;
      line: number;
      /**
       * In a pull request: a commit at which the file can be viewed.
       */
      commit?: string;
    }[];
  }[];
  /**
   * The argument of "/rounds answer". Missing once a later round continues it.
   */
  answerCode?: string;
  /**
   * What a reviewer is asked. It comes with answerCode.
   */
  questionnaire?: {
    path: string;
    line: number;
    /**
     * In a pull request: a commit at which the file can be viewed.
     */
    commit?: string;
    ask?: string;
    intro?: string;
    afterwards?: string;
    /**
     * The review's brief, a text for each part.
     */
    brief?: string[];
    verdicts: {
      value: string;
      label: string;
      tone: string;
    }[];
    allowAddedItems: boolean;
    /**
     * The review has screens or diagrams, which only its page shows.
     */
    hasDrawings: boolean;
    sections: {
      id: string;
      label: string;
      description?: string;
      doubts: boolean;
    }[];
    questions: {
      /**
       * What a line of "/rounds answer" starts with.
       */
      number: number;
      id: string;
      title: string;
      summary?: string;
      /**
       * Its body, fields and examples, a text for each.
       */
      details?: string[];
      /**
       * Where it comes from. A ref to a document has the lines on which its text now stands.
       */
      ref?: string;
      approval?: {
        action: string;
        scope: string;
        risk: "low" | "medium" | "high";
        /**
         * a time in UTC, ending in Z
         */
        expiresAt: string;
        preview?: string;
      };
      sectionId?: string;
      /**
       * For a choose-one section, whose id and label the question has.
       */
      options?: {
        letter: string;
        id: string;
        title: string;
        summary?: string;
        /**
         * Its body, fields and examples, a text for each.
         */
        details?: string[];
        /**
         * Where it comes from. A ref to a document has the lines on which its text now stands.
         */
        ref?: string;
        approval?: {
          action: string;
          scope: string;
          risk: "low" | "medium" | "high";
          /**
           * a time in UTC, ending in Z
           */
          expiresAt: string;
          preview?: string;
        };
        /**
         * It is the recommended option.
         */
        recommended?: {
          why?: string;
        };
      }[];
    }[];
  };
  copies: CopyReport[];
  differences: DifferenceReport[];
  /**
   * Unless one copy counts alone: the conflicts that nobody has chosen on.
   */
  conflicts?: {
    /**
     * For a choose-one section, its id.
     */
    id: string;
    title: string;
    /**
     * Missing for an added item, or without the review.
     */
    number?: number;
    path: string;
    line: number;
    /**
     * In a pull request: a commit at which the file can be viewed.
     */
    commit?: string;
    said: {
      /**
       * The letter of the copy that says so.
       */
      copy: string;
      label: string;
      kind?: "negative" | "concern" | "unset" | "open" | "approval" | "settled";
      note: string | null;
      body?: string;
    }[];
  }[];
  /**
   * All copies count, by a choice or by choose-when.
   */
  allCount?: boolean;
  /**
   * A code for "/rounds choose all". Missing where that would be refused.
   */
  allCode?: string;
  /**
   * The choices by question, even while conflicts are left.
   */
  questionChoices?: {
    /**
     * For a choose-one section, its id.
     */
    id: string;
    title: string;
    /**
     * Missing for an added item, or without the review.
     */
    number?: number;
    /**
     * The letter of the copy whose answer counts.
     */
    copy: string;
    by: string;
    reason: string;
  }[];
  /**
   * Who has answered, where several people have or are asked to.
   */
  answeredBy?: string[];
  /**
   * While it waits for people: the logins in "reviewers" that have not answered.
   */
  waitingFor?: string[];
  /**
   * With waitingFor: how many more people must answer.
   */
  peopleMissing?: number;
  /**
   * With waitingFor: the files that name nobody in "reviewers".
   */
  filesByOthers?: string[];
  /**
   * The choice that stands.
   */
  choice?: {
    by?: string;
    url?: string;
    at?: string;
    reason?: string;
  };
  /**
   * Why an earlier choice does not.
   */
  lapsed?: {
    by?: string;
    url?: string;
    why: "new-answers" | "chosen-copy-gone" | "reopened" | "edited";
  };
}
export type Gap = {
  id: string;
  title: string;
  /**
   * The label of its section, where there are several and its title is unclear alone.
   */
  section?: string;
  /**
   * The id of the diagram that a mark is on.
   */
  diagram?: string;
  source: "response" | "added" | "layer" | "choice" | "comment" | "proposal";
  verdict?: string;
  /**
   * What was answered, in the review's own words.
   */
  label: string;
  /**
   * Word for word. Null if there is none, or if undecided copies have different notes: see differences. Where all copies count, said has every note.
   */
  note: string | null;
  body?: string;
  ref?: string;
  path: string;
  line: number;
  /**
   * In a pull request: a commit at which the file can be viewed.
   */
  commit?: string;
  /**
   * The round since which it has been open, if that is an earlier one.
   */
  since?: number;
  /**
   * Its question has changed since. If it settled that, it is now a gap of the kind unset.
   */
  reworded?: boolean;
  /**
   * The choose-one section without a pick that this unset option belongs to.
   */
  choice?: {
    sectionId: string;
    title: string;
  };
  requests?: {
    kind: "example" | "explain";
    note: string | null;
    /**
     * While copies are undecided, or all count: the letters of those that say so.
     */
    copies?: string[];
  }[];
  /**
   * The ids of the pictures attached to it.
   */
  pictures?: string[];
  approval?: {
    action: string;
    scope: string;
    risk: "low" | "medium" | "high";
    /**
     * a time in UTC, ending in Z
     */
    expiresAt: string;
    preview?: string;
  };
  /**
   * While copies are undecided, or all count: the letters of those that say so.
   */
  copies?: string[];
  /**
   * Where all copies count: what each says on it. The entry is the worst of these.
   */
  said?: {
    /**
     * The letter of the copy that says so.
     */
    copy: string;
    label: string;
    kind?: "negative" | "concern" | "unset" | "open" | "approval" | "settled";
    note: string | null;
    body?: string;
  }[];
  kind: "negative" | "concern" | "unset";
}
export type Overruled = {
  sectionId: string;
  title: string;
  picked: string;
  recommended: string;
  path: string;
  line: number;
  /**
   * In a pull request: a commit at which the file can be viewed.
   */
  commit?: string;
  /**
   * While copies are undecided, or all count: the letters of those that say so.
   */
  copies?: string[];
}
export type Entry = {
  id: string;
  title: string;
  /**
   * The label of its section, where there are several and its title is unclear alone.
   */
  section?: string;
  /**
   * The id of the diagram that a mark is on.
   */
  diagram?: string;
  source: "response" | "added" | "layer" | "choice" | "comment" | "proposal";
  verdict?: string;
  /**
   * What was answered, in the review's own words.
   */
  label: string;
  /**
   * Word for word. Null if there is none, or if undecided copies have different notes: see differences. Where all copies count, said has every note.
   */
  note: string | null;
  body?: string;
  ref?: string;
  path: string;
  line: number;
  /**
   * In a pull request: a commit at which the file can be viewed.
   */
  commit?: string;
  /**
   * The round since which it has been open, if that is an earlier one.
   */
  since?: number;
  /**
   * Its question has changed since. If it settled that, it is now a gap of the kind unset.
   */
  reworded?: boolean;
  /**
   * The choose-one section without a pick that this unset option belongs to.
   */
  choice?: {
    sectionId: string;
    title: string;
  };
  requests?: {
    kind: "example" | "explain";
    note: string | null;
    /**
     * While copies are undecided, or all count: the letters of those that say so.
     */
    copies?: string[];
  }[];
  /**
   * The ids of the pictures attached to it.
   */
  pictures?: string[];
  approval?: {
    action: string;
    scope: string;
    risk: "low" | "medium" | "high";
    /**
     * a time in UTC, ending in Z
     */
    expiresAt: string;
    preview?: string;
  };
  /**
   * While copies are undecided, or all count: the letters of those that say so.
   */
  copies?: string[];
  /**
   * Where all copies count: what each says on it. The entry is the worst of these.
   */
  said?: {
    /**
     * The letter of the copy that says so.
     */
    copy: string;
    label: string;
    kind?: "negative" | "concern" | "unset" | "open" | "approval" | "settled";
    note: string | null;
    body?: string;
  }[];
  kind: "negative" | "concern" | "unset" | "open" | "approval" | "settled";
}
export type CopyReport = {
  letter: string;
  /**
   * The argument of "/rounds choose".
   */
  code: string;
  digest: string;
  /**
   * The files that hold it. For a replaced copy, where it was.
   *
   * @minItems 1
   */
  paths: string[];
  /**
   * It counts, and is not the only copy.
   */
  chosen: boolean;
  /**
   * It is overwritten or removed by this pull request.
   */
  dropped: boolean;
  /**
   * False where its content is gone, or the review has too many copies.
   */
  choosable: boolean;
  /**
   * In a pull request: a commit at which the file can be viewed.
   */
  commit?: string;
  blob?: string;
  /**
   * A label from the file, not an identity.
   */
  respondent?: string;
  /**
   * The respondent's name alone, or else their role.
   */
  name?: string;
  /**
   * Where several people gave these same answers: their names.
   */
  people?: string[];
  respondedAt?: string;
  /**
   * How many items got each verdict. Unanswered ones come last.
   */
  tally?: {
    label: string;
    count: number;
  }[];
  /**
   * It comes with tally, in which a skipped pick counts once for each option.
   */
  unansweredQuestions?: number;
  /**
   * The letters of the copies to which it only adds answers.
   */
  completes?: string[];
  /**
   * The shell command that brings a replaced copy back, where another copy stays.
   */
  restore?: string;
  /**
   * For a replaced copy that was not chosen: the shell command that keeps it beside the others.
   */
  keep?: string;
}
export type DifferenceReport = {
  id: string;
  title: string;
  about: "verdicts" | "response" | "added" | "layer" | "choice" | "request" | "comment" | "proposal" | "picture";
  /**
   * Copies give different verdicts, or pick different options. Leaving it unanswered is no conflict.
   */
  conflict: boolean;
  path: string;
  line: number;
  /**
   * In a pull request: a commit at which the file can be viewed.
   */
  commit?: string;
  sides: {
    copies: string[];
    label: string;
    kind?: "negative" | "concern" | "unset" | "open" | "approval" | "settled";
    note: string | null;
    body?: string;
    /**
     * These copies do not mention it.
     */
    absent?: boolean;
  }[];
}
