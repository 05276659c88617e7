export function questionId(number: number): string {
  return `question-${number}`;
}

/**
 * Focuses an element that the next render will show. Preact renders in a microtask, so this still runs within the
 * tap, and a phone opens its keyboard.
 */
export function focusSoon(id: string): void {
  queueMicrotask(() => document.getElementById(id)?.focus());
}

/** Brings a heading to the top of the screen, and the keyboard and a screen reader with it. */
export function goTo(id: string, behavior: ScrollBehavior = 'instant'): void {
  const heading = document.getElementById(id);
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView({ behavior });
}
