import { DIGIT, GREEK_OR_CYRILLIC, LATIN } from "./characters.ts";
import type { CleanText } from "./clean.ts";

function pairs(from: string, to: string): Map<number, number> {
  return new Map([...from].map((character, i) => [character.charCodeAt(0), to.charCodeAt(i)]));
}

// Keyed by the letter as typed, since Greek Ν looks like N and its lower case like v.
const TO_LATIN = pairs(
  "аеорсухіјѕԁһԛԝкпгмтнвьАВЕКМНОРСТУХІЈЅαοντικρυχεηωγΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
  "aeopcyxijsdhqwknrmthbbabekmhopctyxijsaovtikpuxenwyabezhikmnoptyx",
);
const TO_CYRILLIC = pairs("aeopcyxkABEKMHOPCTYX", "аеорсухкавекмнорстух");

/** Rewrites each word that mixes Latin with Greek or Cyrillic in one script, and returns how many there were. */
export function unmixScripts({ codes, classes, origins, length }: CleanText, typed: Int32Array): number {
  const rewrite = (start: number, end: number, from: number, to: number, table: Map<number, number>): boolean => {
    for (let i = start; i < end; i++) if (classes[i] === from && !table.has(typed[origins[i]])) return false;
    for (let i = start; i < end; i++) {
      if (classes[i] !== from) continue;
      codes[i] = table.get(typed[origins[i]]) as number;
      classes[i] = to;
    }
    return true;
  };
  let mixedWords = 0;
  for (let start = 0, end = 0; start < length; start = end + 1) {
    let latin = 0;
    let other = 0;
    for (end = start; end < length && classes[end] >= DIGIT; end++) {
      if (classes[end] === LATIN) latin++;
      else if (classes[end] === GREEK_OR_CYRILLIC) other++;
    }
    if (latin === 0 || other === 0) continue;
    const rewritten =
      (other > latin && rewrite(start, end, LATIN, GREEK_OR_CYRILLIC, TO_CYRILLIC)) ||
      rewrite(start, end, GREEK_OR_CYRILLIC, LATIN, TO_LATIN);
    if (rewritten) mixedWords++;
  }
  return mixedWords;
}
