// The questions, which the site's build wrote into one script for each chapter.

/**
 * @typedef {{ value: number | string, tolerance: number, says: string }} Target
 * @typedef {{ text: string, instruction: string, choices: string[], whole: boolean, places: number,
 *   marks: number, answer: Target, mistakes: Target[], solution: string,
 *   accepts?: Record<string, string> }} Part
 * @typedef {{ story: string, parts: Part[] }} Variant
 * @typedef {{ name: string, chapter: number, title: string, marks: number, minutes: number,
 *   main: boolean, reasoning: boolean, extra: boolean, weekend: boolean,
 *   section: string, link: string }} Kind
 * @typedef {{ kinds: Kind[], variants: Record<string, Variant[]> }} Chapter
 */

const PROGRAM = new URL(document.currentScript?.getAttribute("src") ?? "", document.baseURI);
export const NOT_LOADED = "The questions could not be loaded. Check your connection.";

/** @type {Map<number, Promise<Chapter>>} */
const chapters = new Map();

/**
 * Load a chapter through a script tag, since a page that is opened from a file may not fetch.
 * @param {number} number
 * @returns {Promise<Chapter>}
 */
export function loadChapter(number) {
  const loading =
    chapters.get(number) ??
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      // The program's query changes with the questions, so no browser keeps old ones in its cache.
      script.src = new URL(`${number}.js${PROGRAM.search}`, PROGRAM).href;
      script.onload = () => resolve(Reflect.get(window, "cartlabDrills")[number]);
      script.onerror = () => {
        chapters.delete(number);
        reject(new Error(NOT_LOADED));
      };
      document.head.append(script);
    });
  chapters.set(number, loading);
  return loading;
}

/**
 * @template T
 * @param {T[]} items
 * @returns {T}
 */
export function anyOf(items) {
  return items[Math.floor(Math.random() * items.length)];
}

/** @type {Set<Variant>} */
const asked = new Set();

/**
 * Return a variant that has not been asked, until all of this kind have been.
 * @param {Kind} kind
 */
export async function freshVariant({ chapter, name }) {
  const variants = (await loadChapter(chapter)).variants[name];
  if (variants.every((variant) => asked.has(variant))) {
    for (const variant of variants) asked.delete(variant);
  }
  const variant = anyOf(variants.filter((each) => !asked.has(each)));
  asked.add(variant);
  return variant;
}

/**
 * The address of the section that teaches a kind.
 * @param {Kind} kind
 */
export function sectionAddress({ link }) {
  return new URL(`../../${link}`, PROGRAM).href;
}
