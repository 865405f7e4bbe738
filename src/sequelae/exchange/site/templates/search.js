"use strict";
const MOST_SHOWN = 50;
const SHORTEST_STEM = 4;
const LONGEST_ENDING = 5;
const WORDS_BEFORE = 10;
const WORDS_AFTER = 20;
const PLAIN_LETTERS = {"œ": "oe", "æ": "ae", "ø": "o", "đ": "d", "ł": "l", "ß": "ss", "ς": "σ"};
const WORD = /[\p{L}\p{N}\p{M}]+/gu;

// Return the text without case or accents.
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return bare.replace(/[œæøđłßς]/g, letter => PLAIN_LETTERS[letter]);
}

const box = document.getElementById("query");
const tally = document.getElementById("tally");
const results = document.getElementById("results");
const index = JSON.parse(document.getElementById("index").textContent).map(
  ([address, title, text]) => ({address, title, text, folded: fold(`${title} ${text}`)})
);

// Return a paragraph with the words around the first match of each term, in which the matching words are marked.
function excerpt(text, terms) {
  const words = [...text.matchAll(WORD)];
  const folded = words.map(word => fold(word[0]));
  const firstMatches = terms.map(term => folded.findIndex(word => word.includes(term))).filter(rank => rank >= 0);
  const centres = firstMatches.length ? firstMatches : [0];
  const isShown = rank => centres.some(centre => centre - WORDS_BEFORE <= rank && rank <= centre + WORDS_AFTER);
  const paragraph = document.createElement("p");
  paragraph.append(isShown(0) ? text.slice(0, words[0]?.index) : "… ");
  words.forEach((word, rank) => {
    if (!isShown(rank)) return;
    const isMatch = terms.some(term => folded[rank].includes(term));
    const isCut = rank + 1 < words.length && !isShown(rank + 1);
    const after = isCut ? " … " : text.slice(word.index + word[0].length, words[rank + 1]?.index);
    paragraph.append(isMatch ? marked(word[0]) : word[0], after);
  });
  return paragraph;
}

function marked(word) {
  const mark = document.createElement("mark");
  mark.textContent = word;
  return mark;
}

function result(entry, terms) {
  const link = document.createElement("a");
  link.href = entry.address;
  link.textContent = entry.title;
  const item = document.createElement("li");
  item.append(link, excerpt(entry.text, terms));
  return item;
}

// Return the term if any text has it, or else the term without an ending, so that "amputation" finds "amputated".
function stem(term) {
  const shortest = Math.max(SHORTEST_STEM, term.length - LONGEST_ENDING);
  for (let length = term.length; length >= shortest; length--) {
    const start = term.slice(0, length);
    if (index.some(entry => entry.folded.includes(start))) return start;
  }
  return term;
}

function search() {
  const query = fold(box.value).trim();
  const typed = query.match(WORD) || [query];
  const terms = typed.map(stem);
  const found = query ? index.filter(entry => terms.every(term => entry.folded.includes(term))) : [];
  results.replaceChildren(...found.slice(0, MOST_SHOWN).map(entry => result(entry, terms)));
  const isStemmed = found.length > 0 && terms.join() !== typed.join();
  const wording = tally.dataset[found.length > MOST_SHOWN ? "many" : isStemmed ? "stem" : "found"];
  const counted = wording.replace("{count}", found.length).replace("{shown}", MOST_SHOWN);
  tally.textContent = query ? counted.replace("{stems}", () => terms.join(" ")) : "";
}

document.getElementById("finder").hidden = false;
box.addEventListener("input", search);
// The browser puts the query back when the reader returns from a result.
window.addEventListener("pageshow", search);
box.focus();
