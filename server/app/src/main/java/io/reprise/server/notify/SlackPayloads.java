package io.reprise.server.notify;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.reprise.server.notify.Message.Link;

/** Writes a message for Slack's incoming webhooks. Only our own links are markup, so no text can mention or link. */
final class SlackPayloads {
    // Slack refuses a whole message for one text that is too long.
    private static final int LONGEST_HEADER = 150;
    private static final int LONGEST_TEXT = 3_000;
    private static final int MOST_LINES = 40;

    private SlackPayloads() {}

    static String of(Message message) {
        ObjectNode payload = JsonNodeFactory.instance
                .objectNode()
                .put("text", fit(message.headline(), LONGEST_TEXT))
                .put("mrkdwn", false)
                .put("parse", "none")
                .put("unfurl_links", false);
        ArrayNode blocks = payload.putArray("blocks");
        addPlain(blocks, "header", fit(message.headline(), LONGEST_HEADER));
        message.lines().stream()
                .filter(line -> !line.isBlank())
                .limit(MOST_LINES)
                .forEach(line -> addPlain(blocks, "section", fit(line, LONGEST_TEXT)));
        if (!message.links().isEmpty()) {
            ArrayNode links = blocks.addObject().put("type", "context").putArray("elements");
            for (Link link : message.links()) {
                links.addObject()
                        .put("type", "mrkdwn")
                        .put("verbatim", true)
                        .put("text", "<" + escape(link.url()).replace("|", "%7C") + "|" + escape(link.label()) + ">");
            }
        }
        return payload.toString();
    }

    private static void addPlain(ArrayNode blocks, String type, String text) {
        blocks.addObject()
                .put("type", type)
                .putObject("text")
                .put("type", "plain_text")
                .put("emoji", false)
                .put("text", text);
    }

    /** Escapes text, and cuts it short without leaving half an escape or half a character. */
    private static String fit(String text, int longest) {
        String escaped = escape(text);
        return escaped.length() <= longest
                ? escaped
                : escaped.substring(0, longest - 1).replaceFirst("(&[a-z]*|\\p{Cs})\\z", "") + "…";
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
