import confusables from "unhomoglyph/data.json";
import { describe, expect, test } from "vitest";
import { inspect } from "../../shared/scoring/one-post.ts";
import { hostsForRules, viewsOf } from "../support/views.js";

const read = (content, format) => inspect({ content, format });
const tokens = (content, format) => read(content, format).tokens.join(" ");
const hosts = (content, format) => read(content, format).links.map(({ host }) => host);

describe("words", () => {
  test.each([
    ["Don’t STOP me", "don't stop me"],
    ["私の名前は中野です", "私 の 名前 は 中野 です"],
    ["RustでCLIを作る★", "rust で cli を 作る ★"],
    ["ﾊﾟｿｺﾝとＵＳＢ", "パソコン と usb"],
    ["か\u3099んは\u3099る cafe\u0301", tokens("がんばる café")],
    ["寿司🍣と☕\ufe0f", "寿司 🍣 と ☕"],
    ["ฉันรักแมว", "ฉัน รัก แมว"],
    ["我们喜欢音乐", "我们 喜欢 音乐"],
    ["नमस्ते दुनिया", "नमस्ते दुनिया"],
    ["안녕 하세요", "안녕 하세요"],
    ["хорошая погода", "хорошая погода"],
    ["a modern naïve façade", "a modern naïve façade"],
    ["hasOwnProperty __proto__ valueOf", "hasownproperty proto valueof"],
    ["lone \ud83d half", "lone half"],
    ["", ""],
  ])("%s", (content, expected) => expect(tokens(content)).toBe(expected));

  test("a kanji beyond the BMP stays whole", () => {
    expect(read("𩸽を焼いて𠮟られた").tokens.join("")).toBe("𩸽を焼いて𠮟られた");
    expect(read("𩸽を焼いて𠮟られた").tokens.every((token) => token.isWellFormed())).toBe(true);
  });

  test("the title is read, and cannot hide the content", () => {
    expect(inspect({ title: "Tips &amp; tricks <div hidden>", content: "body" }).tokens).toEqual([
      "tips",
      "tricks",
      "body",
    ]);
  });
});

describe("tags", () => {
  test.each([
    ["申込はhttp://b.example/y?z=1から", "申込 は <URL> から"],
    ["see www.shop.example, bit.ly/x or shop.com.", "see <URL> <URL> or <URL>"],
    ["here...www.shop.example", "here <URL>"],
    ["rename app.py or lib.rs... ok.then", "rename app py or lib rs ok then"],
    ["03-0000-1111 or ０８０００００２２２２", "<TEL> or <TEL>"],
    ["ring +44 20 7946 0000 or (202) 555-0100 now", "ring <TEL> or <TEL> now"],
    ["ring l-8OO-555-Ol99 or O9O-OOOO-1234 now", "ring <TEL> or <TEL> now"],
    ["ring +44 ٢٠ 7946 ०१२३ now", "ring <TEL> now"],
    ["I sold 202 555 lolo and oil 1234567", "i sold <NUM> <NUM> lolo and oil <NUM>"],
    ["on 2025-01-02 at 10, then 01-02-2025 11", "on <NUM> <NUM> <NUM> at <NUM> then <NUM> <NUM> <NUM> <NUM>"],
    ["1,200.50 for an mp3 in 4k", "<NUM> for an mp3 in 4k"],
    ["パ●ンコで勝つ", "<FUSEJI> で 勝つ"],
    ["cheap v*agra", "cheap <FUSEJI>"],
    ["二〇二四 or 0.123456789", "二 二 四 or <NUM>"],
    ["http://a.example/путь да", "<URL> да"],
    ["ロス・アンゼルス", "ロス アンゼルス"],
    ["mail a.b+c@mail.example.", "mail <EMAIL>"],
  ])("%s", (content, expected) => expect(tokens(content)).toBe(expected));

  test("bold Japanese is no masked word", () => expect(tokens("コレ**ダケ**デス")).not.toContain("<FUSEJI>"));
});

describe("disguise is counted, then undone", () => {
  test.each([
    ["fr\u200bee mo\u2063ney", "free money", "invisibleCharacters", 2],
    ["𝓯𝓻𝓮𝓮 🅰", "free a", "styledLetters", 5],
    ["ʟᴏᴀɴ ˡᵒᵃⁿ", "loan loan", "styledLetters", 8],
    ["w\u0336i\u0336n\u0336", "win", "styledLetters", 3],
    ["p\u043eker \u039fnline", "poker online", "mixedScriptWords", 2],
    ["к\u0061зино", "казино", "mixedScriptWords", 1],
    ["get a B O N U S  T O D A Y, p.i.l.l.s", "get a bonus today pills", "spacedWords", 3],
    ["カ・ジ・ノ", "カジノ", "spacedWords", 1],
    ["力コブ", "力コブ", "mixedScriptWords", 0],
    ["バ力ラ", "バカラ", "mixedScriptWords", 1],
    ["ғʀᴇᴇ ǫᴜᴏᴛᴇ", "free quote", "mixedScriptWords", 1],
    ["lօaո ᏟASH", "loan cash", "mixedScriptWords", 2],
    ["力ジノの口ーンとサ一ビス、ポイン卜", tokens("カジノのローンとサービス、ポイント"), "mixedScriptWords", 4],
    [
      "ネット口コミでコミュ力アップ、一コマの加工ソフト",
      tokens("ネット口コミでコミュ力アップ、一コマの加工ソフト"),
      "mixedScriptWords",
      0,
    ],
    ["Շնորհակալություն hǫfuð қазақ ғылым", "շնորհակալություն hǫfuð қазақ ғылым", "mixedScriptWords", 0],
    ["ＡＢＣ 👨‍👩‍👧", "abc 👨 👩 👧", "invisibleCharacters", 0],
    ["а я и в школе", "а я и в школе", "spacedWords", 0],
    ["plan a or b", "plan a or b", "spacedWords", 0],
  ])("%s", (content, expected, measure, count) => {
    expect(tokens(content)).toBe(expected);
    expect(read(content).contents[measure]).toBe(count);
  });
});

test("each letter that Unicode confuses with a Latin one is undone, in the scripts that disguises use", () => {
  const script = /^(?=\p{L})[\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Cherokee}\p{sc=Coptic}\p{sc=Lisu}]$/u;
  const letters = Object.keys(confusables).filter(
    (one) => one.length === 1 && script.test(one) && one.normalize("NFKC") === one && /^[a-z]$/i.test(confusables[one]),
  );
  expect(letters.length).toBeGreaterThan(100);
  expect(letters.filter((letter) => !/^gg[a-z]gg$/.test(tokens(`gg${letter}gg`)))).toEqual([]);
});

describe("a host is the one that a click would reach", () => {
  test.each([
    "http://p\u0430ypal.com/login",
    "https://a-b-c-d.example",
    "http://w.x.y.z.example/",
    "https://münchen-taxi.example/a",
    "https://www.稼げる話.example/a",
    "http://shop副業.example",
    "http://пример.рф/a",
    "http://例え。jp",
    "http://𝐬𝐡𝐨𝐩.example",
    "http://sh\u200bop.example",
    "http://bank.example&x=1@evil.example/",
    "http://bank.example\\@evil.example/",
  ])("%s", (url) => {
    const { hostname } = new URL(url);
    expect([hosts(`see ${url} now`), hosts(`see ${url} now`, "text")]).toEqual([[hostname], [hostname]]);
  });

  test.each([
    ["sign in at p\u0430ypal.com today", "xn--pypal-4ve.com"],
    ["günstig.de ist gut", "xn--gnstig-3ya.de"],
    ["詳しくはwww.稼げる.exampleを見て", new URL("http://www.稼げる.example").hostname],
    ["https://a.example。Node.jsの話", "a.example"],
    ["https://a.example에서 보세요", "a.example"],
  ])("%s", (content, host) => expect(hosts(content)).toEqual([host]));
});

describe("what a host that escapes or strips markup would show", () => {
  const pitch = "Cheap watches ship today from http://pitch.example now";
  const wrappers = [
    "<script>%</script>",
    "<style>%</style>",
    "<!-- % -->",
    "<![CDATA[%]]>",
    '<my-tag data-x="%">',
    "<b %>",
    '<b title="%">',
    "<b>x</b %>",
    '<a href="%">x</a>',
    "![%](x)",
    '[x](http://a.example "%")',
    "[quote=%]x[/quote]",
    "```%\nx\n```",
  ];

  test.each(wrappers)("%s", (wrapper) => {
    const content = `<p>Hello</p>\n\n${wrapper.replace("%", pitch)}`;
    expect(read(content).unrendered).toContain("watches ship today");
    expect(read(content).tokens).not.toContain("watches");
    expect(hosts(content)).toContain("pitch.example");
    expect(hostsForRules({ content })).toContain("pitch.example");
  });

  test.each(wrappers.slice(0, 9))("%s is not shown by a host that renders HTML", (wrapper) => {
    const content = `Hello ${wrapper.replace("%", pitch)}`;
    expect([read(content, "html").unrendered, hostsForRules({ content, format: "html" })]).toEqual([undefined, []]);
  });

  test.each(["|", ";"])("a pitch in short phrases parted by %s is read", (mark) => {
    const content = `<!-- ${["Urgent!", "You have won", "a cash prize", "Call now"].join(` ${mark} `)} -->`;
    expect(read(content).unrendered).toContain("cash prize");
  });

  test.each([
    '<meta http-equiv=refresh content="0;url=http://a.example">',
    '<svg><a xlink:href="http://a.example">x</a></svg>',
  ])("rules see where %s leads, in HTML too", (content) =>
    expect(hostsForRules({ content, format: "html" })).toEqual(["a.example"]),
  );

  test("but a missing picture's text is", () => {
    expect(read(`<img src=x alt="${pitch}">`, "html").unrendered).toContain("watches");
  });

  test.each([
    '<script>!function(d,s,id){var js,fjs=d.getElementsByTagName(s)[0];if(!d.getElementById(id)){js=d.createElement(s);js.src="https://w.example/w.js";}}(document,"script","w");</script>',
    '<iframe width="560" src="https://video.example/e/1" title="Video player" allow="autoplay; clipboard-write; encrypted-media" allowfullscreen></iframe>',
    "<style>.box > p { margin: 0 auto; border: 1px solid #ccc; font-family: Georgia, serif }</style>",
    '<!-- wp:image {"id":5,"sizeSlug":"large"} --><img class="wp-image-5 size-large aligncenter" src="/a.jpg"><!-- /wp:image -->',
    '<script data-message="Thank you for visiting. You can now buy me a coffee!"></script>',
    '<input type="email" placeholder="Enter your email to subscribe to my newsletter">',
    "<script>/* Edit and uncomment the section below, see https://w.example/help */ (function() { var d = document, s = d.createElement('script'); d.body.append(s); })();</script>",
    '<!-- wp:subscribe {"message":"An email was just sent to confirm your subscription."} /-->',
  ])("an embed has no sentences: %s", (content) => expect(read(content).unrendered).toBeUndefined());

  test.each([
    "<!-- shop.com -->",
    "<!-- ｈｔｔｐ://ｓｈｏｐ．ｃｏｍ/ -->",
    "<!-- http://shop。com/ -->",
    "https://shop.comとa.comです",
    "https://a.com或www.shop.comとshop.com",
    "<script>go('https://shop.com/x')</script>",
    "`shop.com`",
    "<u hidden>shop.com</u>",
    "`<a href=//shop.com>x</a>`",
    '`<a ` href="&#104;ttp://shop&#46;com">x</a>',
    "```\n<iframe src=//shop.com>\n```",
  ])("rules see the host in %s", (content) => expect(hostsForRules({ content })).toContain("shop.com"));
});

describe("links", () => {
  test.each([
    ['<a href="https://A.example/x">one</a> http://b.example', ["a.example", "b.example"]],
    ['<a href="https://bank.example@evil.example">x1</a>', ["evil.example"]],
    ['<a href="&#104;ttp://a.example">go</a> <a href=//b.example>go</a>', ["a.example", "b.example"]],
    ['<a href="/about">me</a> <a href="mailto:a@b.example">mail</a> <a href="javascript:x()">js</a>', []],
    ['<a href="http://a.example">http://a.example</a>', ["a.example"]],
    ["<http://a.example/x> (http://b.example)", ["a.example", "b.example"]],
    ["ｈｔｔｐ://a.example ttp://b.example http://日本語.jp/", ["a.example", "b.example", "xn--wgv71a119e.jp"]],
    ['[x1](http://a.example/(b) "t") [y][r]\n\n[R]: <http://b.example>', ["a.example", "b.example"]],
    ["[![alt](http://img.example/i.png)](http://a.example)", ["a.example"]],
    ["[url=a.example]go[/url] [URL]http://b.example[/URL]", ["a.example", "b.example"]],
    ["(^^`) http://a.example (´・ω・`)", ["a.example"]],
    ["http://a.example,http://b.example,so _http://c.example_", ["a.example", "b.example", "c.example"]],
    ['[code]<a href="http://a.example">[url=http://b.example]x[/url][/code]', ["a.example", "b.example"]],
    ["list[url] and m[i][j]", []],
    ["`http://a.example` and\n~~~\n<a href='//b.example'>\n~~~", ["a.example", "b.example"]],
    ["`System.Net` and <code>http://a.example</code>", []],
    ['<a title="`" href="http://a.example" id="`">go</a>', ["a.example"]],
    ["<!-- never closed http://a.example", ["a.example"]],
  ])("%s", (content, expected) => expect(hosts(content)).toEqual(expected));

  test("anchor text is kept", () => {
    expect(read("[the  **big** sale](http://a.example)").links).toEqual([
      { host: "a.example", anchor: "the big sale", hidden: false },
    ]);
  });
});

describe("formats", () => {
  test.each([
    ["<p>one</p><p>t<b>w</b>o</p>th<!-- x -->ree<script>four()</script>", undefined, "one two three"],
    ["1 <2 and x < y, I <3 List<String>", undefined, "<NUM> <NUM> and x y i <NUM> list string"],
    ["if (a<b && c>d)", undefined, "if a b c d"],
    ["use a <script> tag", undefined, "use a tag"],
    ["[b]bold[/b] a[i]", undefined, "bold a i"],
    ["<b>bold</b>", "text", "b bold b"],
    ["<b>x</b> [b]y[/b]", "bbcode", "b x b y"],
    ["[b]y[/b] <q1>z", "html", "b y b z"],
  ])("%s as %s", (content, format, expected) => expect(tokens(content, format)).toBe(expected));

  test("backticks hide no link from a host that renders HTML", () => {
    expect(hosts('`<a href="http://a.example">go</a>`', "html")).toEqual(["a.example"]);
  });

  test("code holds no links where the format says that it is code", () => {
    const markdown = "`http://a.example` and\n~~~\n<a href='http://b.example'>[c](http://c.example)\n~~~";
    expect(hostsForRules({ content: markdown, format: "markdown" })).toEqual([]);
    expect(hostsForRules({ content: "[code]http://a.example[/code]", format: "bbcode" })).toEqual([]);
  });

  test("plain text applies to the title too", () => {
    expect(inspect({ title: "<b hidden>hi</b>", content: "", format: "text" }).tokens).toEqual([
      "b",
      "hidden",
      "hi",
      "b",
    ]);
  });

  test("declared Markdown has indented code, but not inside a list", () => {
    expect(hosts("text\n\n    http://a.example\n\n- item\n\n    http://b.example", "markdown")).toEqual(["b.example"]);
  });
});

describe("hidden text", () => {
  test.each([
    '<div style="color:red; DISPLAY : none !important">x</div>',
    '<span style="visibility:hidden">x</span>',
    '<span style="font-size:0">x</span>',
    '<span style="opacity:0.0">x</span>',
    '<div style="position:absolute;left:-9999px">x</div>',
    '<div style="height:1px;overflow:hidden">x</div>',
    '<span style="color:#FFF;background:white">x</span>',
    '<table bgcolor="#ffffff"><font color=white>x</font></table>',
    "<p hidden><b>x</b></p>",
    "<style>.q{display:none}</style><i class='a q'>x</i>",
    "[size=0]x[/size]",
    "<style>@layer a{.q{display:none}}</style><i class=q>x</i>",
    '<div style="position:absolute;inset:-9999px auto auto 0">x</div>',
  ])("%s", (markup) => {
    expect(tokens(`before ${markup} after`)).toBe("before after");
    expect(read(markup).contents.hiddenCharacters).toBe(1);
  });

  test.each([
    "<style>.q{display:none}@media (min-width:600px){.q{display:block}}</style>",
    "<style>@media (max-width:600px){.q{display:none}}</style>",
    '<style media="print">.q{display:none}</style>',
    "<style>.q{opacity:0;animation:in 1s forwards}</style>",
  ])("%s leaves it for some readers", (sheet) => expect(tokens(`${sheet}<p class=q>x</p>`)).toBe("x"));

  test.each(["font-size:10px", "opacity:0.5", "margin-left:-10px", "color:white", "border:none"])(
    "%s is visible",
    (style) => expect(tokens(`<span style="${style}">x</span>`)).toBe("x"),
  );

  test.each([
    ['<a href="http://a.example"></a>', true],
    ['<a href="http://a.example">\u200b, </a>', true],
    ['<a href="http://a.example"><img src=p.gif width=1></a>', true],
    ['<u style="display:none">http://a.example</u>', true],
    ['<a href="http://a.example"><img src=photo.jpg></a>', false],
    ['<a href="http://a.example"><i class="icon"></i></a>', false],
    ['<p style="font-size:0"><a href="http://a.example" style="font-size:16px">go</a>', false],
    ['<p style="font-size:0"><a href="http://a.example" style="font-size:2em">go</a>', true],
    ['<p style="visibility:hidden"><a href="http://a.example" style="visibility:visible">go</a>', false],
    ['<p style="height:0;overflow:hidden;padding-bottom:56%"><a href="http://a.example">go</a>', false],
    ['<a href="http://a.example">→</a>', false],
  ])("%s hidden: %s", (content, hidden) => expect(read(content).links).toMatchObject([{ host: "a.example", hidden }]));
});

test.each([
  "<!-- ｋｉｔｅ.ｃｏｍ -->",
  '<img title="see \u212aite.com">',
  "<script>go('ｈｔｔｐ：／／ｋｉｔｅ．ｃｏｍ')</script>",
])("a disguised host inside markup is read as it is in text: %s", (content) =>
  expect(hostsForRules({ content })).toEqual(["kite.com"]),
);

test.each([
  ["ウェブ力メラとゲーム力タログ", "ウェブカメラとゲームカタログ"],
  ["オンラインス口ット、ライブ八ウス", "オンラインスロット、ライブハウス"],
  ["デザイン力テストとビール二ケース", "デザイン力テストとビール二ケース"],
  ["ブランド力ランキング", "ブランド力ランキング"],
])("a kanji among katakana is undone only if that completes a word: %s", (content, read) => {
  const [{ text }] = viewsOf({ content });
  expect(String.fromCodePoint(...text.codes.subarray(0, text.length)).trim()).toBe(read);
});
