// The panel in which a row is entered, and its path told in words.

import { readNumber, twoReadings } from "../numbers.js";
import { button, div, field, html } from "../page.js";
import { flagSentLeft, rowsOf } from "./cards.js";
import { internalNodes } from "./pruning.js";
import { route } from "./route.js";

/** @import { Feature, GivenTree, TreeState } from "./main.js" */
/** @import { Turn } from "./route.js" */

const FLAGS = ["False", "True"];

/**
 * A number, NaN, or null if nothing was typed. A tree reads True as 1, and False as 0.
 * @param {string} typed
 */
function readValue(typed) {
  const flag = FLAGS.findIndex((word) => word.toLowerCase() === typed.trim().toLowerCase());
  if (flag >= 0) return flag;
  return typed.trim() === "" ? null : readNumber(typed);
}

/**
 * A field or a menu for one value. Left empty, the value is missing.
 * @param {Feature} feature
 * @param {number | null} start
 * @param {(value: number | null, typed: string) => void} changed is given NaN for bad text
 */
function valueEditor({ name, categories, isFlag }, start, changed) {
  const choices = isFlag ? FLAGS : categories;
  const options = (choices ?? []).map((text, value) => html("option", { value }, text));
  const input = choices
    ? html("select", {}, html("option", { value: "" }, "(missing)"), ...options)
    : field({ placeholder: "missing" });
  input.value = String(start ?? "");
  function read() {
    const value = readValue(input.value);
    input.ariaInvalid = String(Number.isNaN(value));
    changed(value, input.value);
  }
  function clear() {
    input.value = "";
    read();
  }
  input.addEventListener("input", read);
  const label = html("label", { title: name }, html("span", {}, name), input);
  return div("wb-value", label, button("×", clear, { "aria-label": `Leave out ${name}` }));
}

/**
 * Why a row takes one turn.
 * @param {Turn} turn
 * @param {Feature[]} features
 * @param {TreeState["row"]} row
 */
function reason({ node, side, rank }, features, row) {
  /** @type {(feature: number) => string} */
  function stated(feature) {
    const [{ name, categories, isFlag }, value] = [features[feature], row[feature]];
    const choices = isFlag ? FLAGS : categories;
    return value === null ? `${name} is missing` : `${name} = ${choices?.[value] ?? value}`;
  }
  const way = side ? "right" : "left";
  const own = node.questions[0].feature;
  const lack = `${stated(own)}${row[own] === null ? "" : ", which no training row here had"}.`;
  if (rank < 0) return `${lack} No surrogate applies. Follow the majority: go ${way}.`;
  const { feature, rule, threshold = 0, flipped, sides } = node.questions[rank];
  // A value can fall between a threshold and the rounded number that is shown for it.
  const [value, shown] = [row[feature] ?? 0, Number(rule.slice(2))];
  const misleads = !sides && value <= shown !== value <= threshold;
  let asked = misleads ? `${flipped ? ">" : "≤"} ${threshold}` : rule;
  if (features[feature].isFlag) asked = flagSentLeft(node.questions[rank]);
  const answer = `${stated(feature)}. Is it ${asked}? ${side ? "No" : "Yes"}: go ${way}.`;
  return rank === 0 ? answer : `${lack} Surrogate ${rank}: ${answer}`;
}

/**
 * @param {GivenTree} given
 * @param {TreeState} state
 * @param {() => void} changed
 */
export function rowPanel({ root, features, classes }, state, changed) {
  const questions = internalNodes(root).map((node) => node.questions);
  const asked = [...questions.map((each) => each[0]), ...questions.flat()];
  /** @type {Map<number, string>} */
  const unreadable = new Map();
  const editors = [...new Set(asked.map((question) => question.feature))].map((feature) =>
    valueEditor(features[feature], state.row[feature], (value, typed) => {
      unreadable.delete(feature);
      if (Number.isNaN(value)) unreadable.set(feature, typed);
      else state.row[feature] = value;
      changed();
    }),
  );
  const story = html("div", { class: "wb-panel wb-story", tabindex: 0, role: "group" });
  story.ariaLabel = "The path of the row";

  /** Update the panel, and return it in words. */
  function draw() {
    const { turns, leaf } = route(root, state.pruned, state.row);
    const faults = [...unreadable].map(([feature, typed]) => {
      const kept = `The path still uses ${state.row[feature] ?? "a missing value"}.`;
      const { name } = features[feature];
      const fault = twoReadings(typed) || `${name} must be a number, such as 2.5.`;
      return div("wb-fault", `${fault} ${kept}`);
    });
    const end = state.pruned.has(leaf) ? "a node that you pruned, with" : "a leaf of";
    story.replaceChildren(
      ...faults,
      div("wb-score", `Prediction: ${leaf.prediction}, from ${end} ${rowsOf(leaf, classes)}.`),
      ...turns.map((turn, at) =>
        div(turn.rank ? "wb-detour" : "", `${at + 1}. ${reason(turn, features, state.row)}`),
      ),
    );
    return [...story.children].map((line) => line.textContent).join(" ");
  }

  return { element: div("wb-below", div("wb-values", ...editors), story), draw };
}
