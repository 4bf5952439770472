// What static/search.js uses of Sphinx's own scripts, and of the file that search.py writes.

interface BookSection {
  id: string;
  title: string;
  paragraphs: string[];
  code: string[];
  /** A glossary entry's term, translations and synonyms. */
  names?: string[];
  /** For a glossary entry, the section that teaches it, as "page#id". */
  taught?: string;
}
declare const bookSections: Record<string, BookSection[]>;

type SphinxQuery = [text: string, stems: Set<string>, ...others: Set<string>[]];
type SphinxResult = [page: string, title: string, anchor: string, kind: string | null, score: number];
declare const Search: {
  _index: { terms: object; titleterms: object };
  query(text: string): void;
  _parseQuery(text: string): SphinxQuery;
  _performSearch(...query: SphinxQuery): SphinxResult[];
  stopPulse(): void;
  title: HTMLElement;
  status: HTMLElement;
  output: HTMLElement;
};
declare function _highlightText(node: Node, text: string, className: string): void;
