package io.reprise.server.api;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import io.quarkus.jackson.ObjectMapperCustomizer;
import io.reprise.policy.OnExhausted;
import io.reprise.server.policy.model.RuleKind;
import jakarta.inject.Singleton;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads JSON strictly, so that a slip is refused and never half understood. Enums are written in lower case. */
@Singleton
class JsonRules implements ObjectMapperCustomizer {
    /** Values that people write in files, with dashes, keep that spelling wherever the API gives them. */
    static final List<Class<?>> DASHED = List.of(RuleKind.class, OnExhausted.class);

    @Override
    public void customize(ObjectMapper mapper) {
        mapper.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                .enable(
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .configure(EnumFeature.WRITE_ENUMS_TO_LOWERCASE, true)
                .setAnnotationIntrospector(AnnotationIntrospector.pair(
                        mapper.getDeserializationConfig().getAnnotationIntrospector(), new RequiredUnlessNullable()));
        DASHED.forEach(type -> mapper.addMixIn(type, Dashed.class));
    }

    @EnumNaming(EnumNamingStrategies.KebabCaseStrategy.class)
    private interface Dashed {}

    /** The one rule behind both what the server accepts and what the OpenAPI document promises. */
    static boolean isRequired(RecordComponent component) {
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    private static final class RequiredUnlessNullable extends NopAnnotationIntrospector {
        @Override
        public JsonSetter.Value findSetterInfo(Annotated member) {
            if (!(member instanceof AnnotatedParameter parameter)
                    || !parameter.getDeclaringClass().isRecord()) {
                return JsonSetter.Value.empty();
            }
            RecordComponent component = parameter.getDeclaringClass().getRecordComponents()[parameter.getIndex()];
            return JsonSetter.Value.construct(
                    isRequired(component) ? Nulls.FAIL : Nulls.DEFAULT,
                    Collection.class.isAssignableFrom(component.getType()) ? Nulls.FAIL : Nulls.DEFAULT);
        }
    }
}
