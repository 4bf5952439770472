// The search page. Glossary entries come first, with the section that teaches the first of them.
// Then come the pages that Sphinx's search finds, each at the section that matches best.

/** @typedef {{page: string, section: BookSection}} Place */

(() => {
  const EXCERPT = 240; // characters
  const MOST_ENTRIES = 8;
  // Sphinx finds only the pages that have every word, and its own list of small words lacks these.
  const ASKING =
    /^\s*(what|how|why|when|which)(['’]s)?\s+((is|are|does|do|can|i|an?|the)\s+)*|\?/gi;
  /** @type {Record<string, string>} */
  const SPELLINGS = { α: "alpha", β: "beta", λ: "lambda", χ: "chi", "²": " squared" };
  /** @type {Place[]} */
  const places = Object.entries(bookSections).flatMap(([page, sections]) =>
    sections.map((section) => ({ page, section })),
  );
  const addresses = new Map(places.map((place) => [`${place.page}#${place.section.id}`, place]));

  /**
   * Lower case, without spaces and punctuation: Korean is written with and without spaces.
   * @param {string} text
   */
  const compact = (text) =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");

  const known = new Set(places.flatMap(({ section }) => section.names ?? []).map(compact));

  /**
   * A pattern for the text at the start of a word. Korean and Chinese match anywhere.
   * @param {string} text
   */
  const pattern = (text) =>
    new RegExp(
      `(?<![a-z])${(text.match(/[\p{L}\p{N}]+/gu) ?? []).join("[^\\p{L}\\p{N}]*")}`,
      "giu",
    );

  /**
   * The glossary entries with a name that contains the query, the closest first.
   * @param {string} query
   */
  function entries(query) {
    const [wanted, start] = [compact(query), pattern(query)];
    /** @param {string} name @param {number} order the term itself is 0 */
    const distance = (name, order) =>
      compact(name) === wanted || name.match(start) || compact(name).startsWith(wanted)
        ? Math.abs(compact(name).length - wanted.length) + (order ? 0.5 : 0)
        : Infinity;
    return places
      .map((place) => ({ place, by: Math.min(...(place.section.names ?? []).map(distance)) }))
      .filter(({ by }) => by < Infinity)
      .sort((a, b) => a.by - b.by)
      .slice(0, MOST_ENTRIES)
      .map(({ place }) => place);
  }

  /**
   * The query as it is, unless only its singular is a name in the glossary.
   * @param {string} query
   */
  function singular(query) {
    const endings = [/$/, /s\s*$/i, /es\s*$/i].map((ending) => query.replace(ending, ""));
    const irregular = [query.replace(/ies\s*$/i, "y"), query.replace(/ves\s*$/i, "f")];
    return [...endings, ...irregular].find((form) => known.has(compact(form))) ?? query;
  }

  /**
   * The names in the glossary that are part of the query, the longest first. Korean adds endings
   * to a word and Chinese has no spaces, so their names may stand anywhere in it.
   * @param {string} query
   */
  function namesWithin(query) {
    const words = query.split(/\s+/).slice(0, 20);
    const runs = words.flatMap((_, start) =>
      words.slice(start).map((_, more) => singular(words.slice(start, start + more + 1).join(" "))),
    );
    const whole = compact(query);
    const names = [
      ...runs.map(compact).filter((run) => run.length > 1 && known.has(run)),
      ...[...known].filter(
        (name) => /[\p{sc=Han}\p{sc=Hangul}]/u.test(name) && whole.includes(name),
      ),
    ];
    return names
      .filter((name) => !names.some((other) => other !== name && other.includes(name)))
      .sort((a, b) => b.length - a.length);
  }

  /**
   * The query without the words of a question, and with symbols as words, where that helps.
   * @param {string} typed
   */
  function understood(typed) {
    const plain = typed.replace(ASKING, "");
    const spelled = plain
      .replace(/(?<=χ)\^?2/, "²")
      .replace(/./g, (sign) => SPELLINGS[sign] ?? sign);
    const forms = [typed, plain, spelled].filter(compact);
    return forms.find((form) => entries(singular(form)).length) ?? forms.at(-1) ?? typed;
  }

  /**
   * How well a section matches: most for the whole query in its title, least for a word's stem.
   * @param {BookSection} section
   * @param {RegExp} whole
   * @param {RegExp[]} stems
   */
  function score({ title, paragraphs, code }, whole, stems) {
    const text = [title, ...paragraphs, ...code].join(" ");
    const times = text.match(whole)?.length ?? 0;
    const share = stems.filter((stem) => text.match(stem)).length / (stems.length + 1);
    return (title.match(whole) ? 10 : 0) + Math.min(times, 9) + share;
  }

  /**
   * Sphinx's results, each page at its best section.
   * @param {SphinxResult[]} results
   * @param {RegExp} whole
   * @param {RegExp[]} stems
   */
  function sections(results, whole, stems) {
    const scored = results.flatMap(([page, , anchor, , points]) => {
      const named = addresses.get(page + anchor);
      const [best] = (named ? [named] : places.filter((place) => place.page === page))
        .map((place) => ({ place, by: score(place.section, whole, stems) + points / 1000 }))
        .sort((a, b) => b.by - a.by);
      return best ?? [];
    });
    // Sphinx reduces "twoing" to "two". Such matches are dropped if the word itself is found.
    const least = stems.length === 1 && scored.some(({ by }) => by >= 1) ? 1 : 0;
    return scored
      .filter(({ by }) => by >= least)
      .sort((a, b) => b.by - a.by)
      .map(({ place }) => place);
  }

  /**
   * The text around the first of the patterns that a section has, or else its beginning.
   * @param {BookSection} section
   * @param {RegExp[]} patterns
   */
  function excerpt({ names, paragraphs, code }, patterns) {
    if (names) return paragraphs[0];
    const texts = [...paragraphs, ...code];
    const found = patterns.find((each) => texts.some((text) => text.match(each))) ?? /^/;
    const text = texts.find((text) => text.match(found)) ?? "";
    const start = text.lastIndexOf(" ", text.search(found) - EXCERPT / 2) + 1;
    const end = text.indexOf(" ", start + EXCERPT);
    return (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  }

  /**
   * @param {Place} place
   * @param {RegExp[]} patterns
   */
  function item({ page, section }, patterns) {
    const [top] = bookSections[page];
    const link = Object.assign(document.createElement("a"), {
      href: `${page}.html#${section.id}`,
      textContent: section === top ? top.title : `${top.title} › ${section.title}`,
    });
    const text = Object.assign(document.createElement("p"), {
      className: "context",
      textContent: excerpt(section, patterns),
    });
    const result = document.createElement("li");
    result.append(link, text);
    return result;
  }

  Search.query = (typed) => {
    // Sphinx would find the word "constructor" in its index, since every object inherits one.
    const bare = { __proto__: null, hasOwnProperty: Object.prototype.hasOwnProperty };
    Object.setPrototypeOf(Search._index.terms, bare);
    Object.setPrototypeOf(Search._index.titleterms, bare);
    const query = understood(typed);
    const parsed = Search._parseQuery(query);
    const [whole, stems] = [pattern(query), [...parsed[1]].map(pattern)];
    const named = compact(query) ? entries(singular(query)) : [];
    const [first, ...others] = named.length
      ? named
      : namesWithin(query).map((name) => entries(name)[0]);
    const taught = addresses.get(first?.section.taught ?? "");
    const pages = sections(Search._performSearch(...parsed), whole, stems);
    // An entry's English term finds the excerpt when the query is a translation.
    const patterns = [whole, ...(first ? [pattern(first.section.title)] : []), ...stems];
    const found = new Set([first, taught, ...others, ...pages].filter((place) => !!place));
    Search.output.append(...[...found].map((place) => item(place, patterns)));
    _highlightText(Search.output, query.trim().toLowerCase() || "\0", "highlighted");
    Search.stopPulse();
    document.getElementById("search-progress")?.remove();
    Search.title.textContent = "Results";
    Search.status.role = "status";
    Search.status.textContent = found.size
      ? `${found.size} found.`
      : "Nothing was found. Check the spelling, or try fewer words. " +
        "The glossary's Chinese is in traditional characters (繁體字).";
  };
})();
