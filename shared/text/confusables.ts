// Letters that are drawn like others. Each is keyed as typed, since Greek Ν looks like N and its lower case like v.

function pairs(...lists: [from: string, to: string][]): ReadonlyMap<number, number> {
  return new Map(lists.flatMap(([from, to]) => Array.from(from, (one, i) => [one.charCodeAt(0), to.charCodeAt(i)])));
}

export const TO_LATIN: ReadonlyMap<number, number> = pairs(
  [
    "аеорсухіјѕԁһԛԝкпгмтнвьАВЕКМНОРСТУХІЈЅαοντικρυχεηωγΑΒΕΖΗΙΚΜΝΟΡΤΥΧ",
    "aeopcyxijsdhqwknrmthbbabekmhopctyxijsaovtikpuxenwyabezhikmnoptyx",
  ],
  // The rest of what Unicode's confusables (UTS #39) have for Greek, Cyrillic, Armenian, Cherokee, Coptic and Lisu.
  ["ϜϳͿϺσᴦ", "fjjmor"],
  ["ЬҽԌꙇӏӀѵѴѡԜүҮ", "begiilvvwwyy"],
  ["քցհոռօՕգզՏսՍա", "fghnnooqqsuuw"],
  ["ᎪᏏᏴꮯᏟᏧᎠᎬᏀᏳᏂᎻꭵᎥᎫᏦᏞᎷᏢꮁᎡᏒꮪᏕᏚᎢꮩᏙꮃᎳᏔᎩᎽꮓᏃ", "abbccddegghhiijklmprrrssstvvwwwyyzz"],
  ["ⲥⲤⲎⲔⲒⳐⲘⲚⲟⲞⲣⲢⲅⲦⲬⲨ", "cchkilmnoopprtxy"],
  ["ꓮꓐꓚꓒꓓꓰꓝꓖꓧꓙꓗꓲꓡꓟꓠꓳꓑꓣꓢꓔꓴꓦꓪꓫꓬꓜ", "abcddefghjkilmnoprstuvwxyz"],
  // Text generators use these where a small capital is missing from fonts.
  ["ғɑɡ", "fag"],
);

export const TO_CYRILLIC: ReadonlyMap<number, number> = pairs(["aeopcyxkABEKMHOPCTYX", "аеорсухкавекмнорстух"]);

export const TO_KATAKANA: ReadonlyMap<number, number> = pairs([
  "囗卜亻匕厶丿乂一工夕力口二八",
  "ロトイヒムノメーエタカロニハ",
]);
