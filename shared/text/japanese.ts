/*! TinySegmenter 0.2, (c) 2008 Taku Kudo, new BSD licence; npm package (c) its contributors, MIT licence. */
// The library's cuts from the library's own weights, looked up by integers in place of strings.
// A cut falls before character i when bias + Σ weights of the 1–3-grams within three characters of it
// + Σ weights of their character types and of the three previous decisions is above zero.
import TinySegmenter from "tiny-segmenter";

const library = new TinySegmenter();
const weightsOf = (name: string): Record<string, number> => library[`${name}__`] as Record<string, number>;

/** For each table of n-grams, where in the six-character window its n-gram starts. */
const WINDOW_STARTS = {
  UW1: 0,
  UW2: 1,
  UW3: 2,
  UW4: 3,
  UW5: 4,
  UW6: 5,
  BW1: 1,
  BW2: 2,
  BW3: 3,
  TW1: 0,
  TW2: 1,
  TW3: 2,
  TW4: 3,
};
const WINDOW = 6;
/** The library pads a run with these; they take the code points 1 to 6. */
const PADDING = ["B3", "B2", "B1", "E1", "E2", "E3"];

// A trie of n-grams. Node 0 is "no such n-gram" and weighs nothing.
const firstNodes = new Uint16Array(0x10000);
/** Open addressing: a parent node and a character in one key, then the child. */
const nextNodes = new Int32Array(2 * 4096);
const nodeWeights: number[] = Array(WINDOW).fill(0);

function slotOf(key: number): number {
  let slot = 2 * (Math.imul(key, 0x9e3779b1) >>> 20);
  while (nextNodes[slot] !== 0 && nextNodes[slot] !== key) slot = (slot + 2) & (nextNodes.length - 1);
  return slot;
}

function nextNode(node: number, code: number): number {
  return nextNodes[slotOf((node << 16) | code) + 1];
}

function child(node: number, code: number): number {
  const known = node === 0 ? firstNodes[code] : nextNode(node, code);
  if (known) return known;
  const created = nodeWeights.push(...Array(WINDOW).fill(0)) / WINDOW - 1;
  if (node === 0) firstNodes[code] = created;
  else nextNodes.set([(node << 16) | code, created], slotOf((node << 16) | code));
  return created;
}

for (const [name, start] of Object.entries(WINDOW_STARTS)) {
  for (const [gram, weight] of Object.entries(weightsOf(name))) {
    const codes = (gram.match(/[BE][123]|./g) as string[]).map(
      (part) => PADDING.indexOf(part) + 1 || part.charCodeAt(0),
    );
    nodeWeights[codes.reduce(child, 0) * WINDOW + start] += weight;
  }
}

/** Which symbols of "p1 p2 p3 c1 c2 c3 c4" (decisions, then character types) each table is keyed by. */
const LEFT_TABLES = {
  UP1: "0",
  UP2: "1",
  UP3: "2",
  BP1: "01",
  BP2: "12",
  UC1: "3",
  UC2: "4",
  UC3: "5",
  UC4: "6",
  BC1: "45",
  BC2: "56",
  TC1: "345",
  TC2: "456",
  UQ1: "03",
  UQ2: "14",
  UQ3: "25",
  BQ1: "145",
  BQ2: "156",
  BQ3: "245",
  BQ4: "256",
  TQ1: "1345",
  TQ2: "1456",
  TQ3: "2345",
  TQ4: "2456",
};
/** The same for "c3 c4 c5 c6". */
const RIGHT_TABLES = { UC5: "2", UC6: "3", BC3: "12", TC3: "012", TC4: "123" };
const TYPES = "OMHIK";
const DECISIONS = "UOB";
const TYPE_CONTEXTS = TYPES.length ** 4;

/** Every context's summed weight, the context being a number with one digit for each alphabet. */
function contextWeights(tables: Record<string, string>, alphabets: string[]): Int32Array {
  const sums = new Int32Array(alphabets.reduce((size, alphabet) => size * alphabet.length, 1));
  for (const [name, places] of Object.entries(tables)) {
    for (const [key, weight] of Object.entries(weightsOf(name))) {
      const spread = (place: number, context: number): void => {
        const alphabet = alphabets[place];
        const wanted = key[places.indexOf(String(place))];
        for (let digit = 0; digit < alphabet.length; digit++) {
          if (wanted !== undefined && wanted !== alphabet[digit]) continue;
          if (place + 1 < alphabets.length) spread(place + 1, context * alphabet.length + digit);
          else sums[context * alphabet.length + digit] += weight;
        }
      };
      spread(0, 0);
    }
  }
  return sums;
}

const leftWeights = contextWeights(LEFT_TABLES, [DECISIONS, DECISIONS, DECISIONS, TYPES, TYPES, TYPES, TYPES]);
const rightWeights = contextWeights(RIGHT_TABLES, [TYPES, TYPES, TYPES, TYPES]);
const gramWeights = Int32Array.from(nodeWeights);
const bias = library.BIAS__ as number;

const typeOf = new Uint8Array(0x10000).fill(TYPES.indexOf("H"), 0x4e00, "龠".charCodeAt(0) + 1);
for (const code of [
  ...Array.from({ length: 0x100 }, (_, i) => 0x3000 + i),
  ...Array.from("一二三四五六七八九十百千万億兆", (c) => c.charCodeAt(0)),
]) {
  typeOf[code] = TYPES.indexOf(library.ctype_(String.fromCharCode(code)));
}

/** A longer run is cut here: real sentences have punctuation well before. */
export const MAX_RUN = 1024;
/** How much longer than the run the scratch array must be. */
export const RUN_PADDING = 8;

/** Writes the end offset of each word of codes[start, end) to `ends`, and returns how many there are. */
export function cutJapanese(
  codes: Int32Array,
  start: number,
  end: number,
  ends: Int32Array,
  padded: Int32Array,
): number {
  const length = end - start;
  for (let i = 0; i < 3; i++) {
    padded[i] = 1 + i;
    padded[length + 3 + i] = 4 + i;
  }
  // A character beyond the BMP stands as one unknown kanji, so that it is never cut in half.
  for (let i = 0; i < length; i++) padded[i + 3] = codes[start + i] > 0xffff ? 0x9fa0 : codes[start + i];

  // The window of the cut before character i starts at padded[i]. Each sum below is a cut's score in the
  // making, and moves down one place with every character, so that `due` is complete.
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let e = 0;
  let count = 0;
  let decisions = 0;
  let left = typeOf[padded[3]];
  let right = (left * 5 + typeOf[padded[4]]) * 5 + typeOf[padded[5]];
  for (let at = 1; at < length + 5; at++) {
    let due = a;
    a = b;
    b = c;
    c = d;
    d = e;
    e = bias;
    for (let node = firstNodes[padded[at]], next = at + 1; node !== 0; node = nextNode(node, padded[next++])) {
      const row = node * WINDOW;
      e += gramWeights[row];
      d += gramWeights[row + 1];
      c += gramWeights[row + 2];
      b += gramWeights[row + 3];
      a += gramWeights[row + 4];
      due += gramWeights[row + 5];
    }
    if (at < WINDOW) continue;
    left = (left % 125) * 5 + typeOf[padded[at - 2]];
    right = (right % 125) * 5 + typeOf[padded[at]];
    const cuts = (0 - (due + leftWeights[decisions * TYPE_CONTEXTS + left] + rightWeights[right])) >>> 31;
    ends[count] = start + at - 5;
    count += cuts;
    decisions = (decisions % 9) * 3 + 1 + cuts;
  }
  ends[count] = end;
  return count + 1;
}
