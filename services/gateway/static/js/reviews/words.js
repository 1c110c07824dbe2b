// The team's own highlight words.

import { h } from "../dom.js";

// Only letters that have a case end a word, so that words are also found in Chinese or Thai.
const LETTER = String.raw`[\p{Lu}\p{Ll}\p{N}]`;

/** Without accents, and just as long. */
const unaccented = (text) => text.replace(/[\u00c0-\u024f\u0370-\u03ff\u1e00-\u1fff]/g, (letter) => letter.normalize("NFD")[0]);

function pattern(word) {
  const literal = unaccented(word.normalize("NFC").replace(/\*+$/, ""));
  const escaped = literal.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, String.raw`\s+`);
  return word.endsWith("*") ? `${escaped}${LETTER}*` : escaped;
}

function anyOf(words) {
  const longestFirst = words.filter((word) => /[^*]/.test(word)).sort((a, b) => b.length - a.length);
  return longestFirst.map(pattern).join("|") || "(?!)";
}

/** A function from a text to its nodes, with the review's words marked. */
export function wordMarker({ include_words: include, exclude_words: exclude }) {
  // Words against come first: "non-human" must win over "non".
  const words = new RegExp(`(?<!${LETTER})(?:(${anyOf(exclude)})|${anyOf(include)})(?!${LETTER})`, "giu");
  return (text) => {
    const nodes = [];
    let done = 0;
    for (const { 0: found, 1: against, index } of unaccented(text).matchAll(words)) {
      const word = text.slice(index, index + found.length);
      nodes.push(text.slice(done, index), h(against ? "b.word.against" : "b.word.for", {}, word));
      done = index + found.length;
    }
    return [...nodes, text.slice(done)];
  };
}
