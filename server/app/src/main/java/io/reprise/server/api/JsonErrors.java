package io.reprise.server.api;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what is wrong with a JSON body in its own terms, where Jackson would speak of Java classes. */
final class JsonErrors {
    private JsonErrors() {}

    static FieldError describe(JsonProcessingException failure) {
        JsonLocation at = failure.getLocation();
        return new FieldError(field(failure), at == null || at.getLineNr() < 1 ? null : at.getLineNr(), cause(failure));
    }

    private static String field(JsonProcessingException failure) {
        if (!(failure instanceof JsonMappingException mapping)) {
            return "";
        }
        return mapping.getPath().stream()
                .map(step -> step.getFieldName() == null ? Integer.toString(step.getIndex()) : step.getFieldName())
                .collect(Collectors.joining("."));
    }

    private static String cause(JsonProcessingException failure) {
        if (failure instanceof UnrecognizedPropertyException unknown) {
            return "is not a known key; the keys are "
                    + list(unknown.getKnownPropertyIds().stream().map(Object::toString));
        }
        if (failure instanceof InvalidNullException) {
            return "is required";
        }
        if (failure instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return "must be " + expected(mismatch.getTargetType());
        }
        if (failure.getCause() instanceof IllegalArgumentException refusal) {
            return String.valueOf(refusal.getMessage());
        }
        // What follows these marks is advice on configuring Jackson.
        return "is not valid JSON: "
                + failure.getOriginalMessage().split(": was expecting| \\(start marker|: enable|, from `", 2)[0];
    }

    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            return "one of " + words(List.of(type.getEnumConstants()));
        }
        if (type == boolean.class || type == Boolean.class) {
            return "true or false";
        }
        if (type == double.class || type == Double.class) {
            return "a number";
        }
        if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
            return "a whole number";
        }
        if (type == Instant.class) {
            return "a time such as 2030-01-31T12:00:00Z";
        }
        if (Collection.class.isAssignableFrom(type)) {
            return "a list";
        }
        return type == String.class ? "text" : "one JSON object";
    }

    static String words(List<?> constants) {
        return list(constants.stream().map(constant -> constant.toString().toLowerCase(Locale.ROOT)));
    }

    private static String list(Stream<String> words) {
        return words.sorted().collect(Collectors.joining(", "));
    }
}
