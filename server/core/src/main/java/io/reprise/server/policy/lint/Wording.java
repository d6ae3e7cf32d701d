package io.reprise.server.policy.lint;

/** What a finding says. The message must hold for every route with the same cause; the evidence is one route's. */
record Wording(String message, String evidence, String fix) {}
