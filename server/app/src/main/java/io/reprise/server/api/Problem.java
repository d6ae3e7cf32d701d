package io.reprise.server.api;

import java.util.List;

/**
 * The body of every error, as in RFC 9457.
 *
 * @param code stable, for programs; {@code detail} is for people and may change
 */
public record Problem(String title, int status, String code, String detail, List<FieldError> errors) {
    static final String MEDIA_TYPE = "application/problem+json";
}
