package io.reprise.server.api;

import jakarta.ws.rs.ext.ParamConverter;
import jakarta.ws.rs.ext.ParamConverterProvider;
import jakarta.ws.rs.ext.Provider;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads enums and booleans in a URL as JSON spells them. By default enums need capitals, and "yes" means false. */
@Provider
public class WordParameters implements ParamConverterProvider {
    @Override
    public <T> @Nullable ParamConverter<T> getConverter(Class<T> type, Type genericType, Annotation[] annotations) {
        if (type == Boolean.class) {
            return new OneOf<>(List.of(type.cast(true), type.cast(false)));
        }
        return type.isEnum() ? new OneOf<>(List.of(type.getEnumConstants())) : null;
    }

    private record OneOf<T>(List<T> choices) implements ParamConverter<T> {
        @Override
        public T fromString(String word) {
            return choices.stream()
                    .filter(choice -> choice.toString().equalsIgnoreCase(word))
                    .findAny()
                    .orElseThrow(() ->
                            new IllegalArgumentException("'" + word + "' is not one of " + JsonErrors.words(choices)));
        }

        @Override
        public String toString(T choice) {
            return choice.toString();
        }
    }
}
