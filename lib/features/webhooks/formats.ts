import type { Delivery, Notice, WebhookFormat } from "../../board/webhook";

export interface Message {
  headers: Record<string, string>;
  body: string;
}

/** ntfy shows these as emoji. */
const NTFY_TAGS: Record<Notice["occasion"], string> = {
  done: "white_check_mark",
  failed: "x",
  cancelled: "no_entry_sign",
  needs_you: "raising_hand",
  test: "bell",
};

export const FORMATS: Record<WebhookFormat, (delivery: Delivery, link: string) => Message> = {
  json({ notice: { about, occasion, path: _, ...data }, createdAt }, link) {
    const timestamp = new Date(createdAt).toISOString();
    return asJson({ type: `${about}.${occasion}`, timestamp, data: { ...data, link } });
  },

  // Slack's markup has no way to escape * or _, so the sentence goes where there is no markup.
  slack({ notice }, link) {
    const text = escapeForSlack(notice.text);
    const blocks = [
      { type: "section", text: { type: "plain_text", text, emoji: false } },
      { type: "section", text: { type: "mrkdwn", text: `<${escapeForSlack(link)}|Open in Muster>` } },
    ];
    return asJson({ text, mrkdwn: false, unfurl_links: false, blocks });
  },

  ntfy({ notice: { title, text, occasion } }, link) {
    const headers = {
      "Content-Type": "text/plain; charset=utf-8",
      // Encoded as RFC 2047 says even when it is ASCII, or a title that looks encoded would be decoded.
      Title: `=?UTF-8?B?${Buffer.from(title).toString("base64")}?=`,
      Click: link,
      Tags: NTFY_TAGS[occasion],
      Priority: occasion === "needs_you" || occasion === "failed" ? "high" : "default",
    };
    return { headers, body: text };
  },
};

function asJson(value: object): Message {
  return { headers: { "Content-Type": "application/json" }, body: JSON.stringify(value) };
}

function escapeForSlack(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
