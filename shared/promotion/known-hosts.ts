// Hosts whose names say little about a post. An entry stands for its subdomains too, and the longest that matches counts.

/** People cite these, and nobody gains by sending readers there. */
const CITED = `
  wikipedia.org wikimedia.org wiktionary.org archive.org arxiv.org doi.org nature.com ietf.org w3.org whatwg.org unicode.org
  github.com gitlab.com codeberg.org stackoverflow.com stackexchange.com serverfault.com superuser.com ycombinator.com
  mozilla.org microsoft.com msdn.com apple.com python.org nodejs.org npmjs.com nuget.org pypi.org php.net apache.org gnu.org
  kernel.org debian.org ubuntu.com wordpress.org developers.google.com support.google.com aws.amazon.com
  nytimes.com washingtonpost.com bbc.com bbc.co.uk theguardian.com reuters.com apnews.com cnn.com npr.org wired.com
  arstechnica.com imdb.com xkcd.com nhk.or.jp asahi.com nikkei.com yomiuri.co.jp mainichi.jp itmedia.co.jp qiita.com zenn.dev
  gov gov.uk go.jp europa.eu`;

/** Anyone can publish on these, or send people on from them. The whole address counts, and not the host. */
const OPEN = `
  google.com forms.gle goo.gl g.co dropbox.com 1drv.ms onedrive.live.com forms.office.com forms.microsoft.com mega.nz
  mediafire.com typeform.com notion.so pastebin.com telegra.ph imgur.com flickr.com slideshare.net speakerdeck.com
  bit.ly tinyurl.com t.co is.gd ow.ly cutt.ly rebrand.ly shorturl.at buff.ly lnkd.in amzn.to linktr.ee
  youtube.com youtu.be vimeo.com twitch.tv soundcloud.com spotify.com tiktok.com nicovideo.jp bilibili.com
  twitter.com x.com facebook.com instagram.com linkedin.com reddit.com pinterest.com bsky.app vk.com weibo.com
  medium.com note.com ameblo.jp quora.com amazon.com amazon.co.jp apps.apple.com gist.github.com`;

/** An address on one of these is somebody's messenger id. */
const MESSENGER = "t.me telegram.me wa.me whatsapp.com line.me lin.ee discord.gg m.me open.kakao.com";

export type HostKind = "cited" | "open" | "messenger";

const listed = (hosts: string, kind: HostKind): [string, HostKind][] =>
  hosts
    .trim()
    .split(/\s+/)
    .map((host) => [host, kind]);

const KINDS = new Map([...listed(CITED, "cited"), ...listed(OPEN, "open"), ...listed(MESSENGER, "messenger")]);

/** Undefined for a little-known host. */
export function kindOfHost(host: string): HostKind | undefined {
  for (let from = 0; ; ) {
    const kind = KINDS.get(host.slice(from));
    from = host.indexOf(".", from) + 1;
    if (kind || from === 0) return kind;
  }
}
