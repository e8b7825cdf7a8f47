export interface Note {
  text: string;
  /** Whether a replay lacks something because of it. */
  gap: boolean;
}

const MOST_NOTES = 50;

/** What a capture's user should know of it. Each is kept once. */
export class Notes {
  private readonly byText = new Map<string, Note>();

  add(text: string, gap: boolean): void {
    const shown =
      this.byText.size < MOST_NOTES ? text : `more ${gap ? 'was left out' : 'happened'} than is listed here`;
    this.byText.set(shown, { text: shown, gap });
  }

  list(): Note[] {
    return [...this.byText.values()];
  }
}
