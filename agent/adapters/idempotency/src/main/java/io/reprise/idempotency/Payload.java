package io.reprise.idempotency;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;

/** A request's content, read ahead of its handler to tell a retry from another request under the same key. */
final class Payload {
    final String fingerprint;
    final byte[] body;

    Payload(HttpServletRequest request, int limit) throws IOException, Refusal {
        if (request.getContentLengthLong() > limit) {
            throw tooLarge(limit);
        }
        Digest digest = new Digest();
        // Part by part, since clients draw a new boundary each time they send.
        Collection<Part> parts = parts(request);
        if (parts.stream().mapToLong(Part::getSize).sum() > limit) {
            throw tooLarge(limit);
        }
        for (Part part : parts) {
            try (InputStream content = part.getInputStream()) {
                digest.add(part.getName()).add(part.getSubmittedFileName()).add(content);
            }
        }
        body = parts.isEmpty() ? request.getInputStream().readNBytes(limit + 1) : new byte[0];
        if (body.length > limit) {
            throw tooLarge(limit);
        }
        // An earlier filter that asked for a parameter has moved a form out of the body and into these.
        new TreeMap<>(request.getParameterMap()).forEach((name, values) -> {
            for (String value : values) {
                digest.add(name).add(value);
            }
        });
        fingerprint = digest.add(request.getQueryString()).add(body).hex();
    }

    static boolean hasType(HttpServletRequest request, String mediaType) {
        String type = request.getContentType();
        return type != null && type.regionMatches(true, 0, mediaType, 0, mediaType.length());
    }

    private static Collection<Part> parts(HttpServletRequest request) throws IOException {
        try {
            return hasType(request, "multipart/form-data") ? request.getParts() : List.of();
        } catch (IllegalStateException | ServletException leftToTheHandler) {
            // A servlet with no multipart configuration reads the body itself.
            return List.of();
        }
    }

    private static Refusal tooLarge(int limit) {
        return new Refusal(
                413, "request-too-large", "A request with an Idempotency-Key may have at most " + limit + " bytes.");
    }
}
