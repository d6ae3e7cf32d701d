package io.reprise.server.api;

import static java.util.Objects.requireNonNull;
import static org.eclipse.microprofile.openapi.OASFactory.createAPIResponse;
import static org.eclipse.microprofile.openapi.OASFactory.createContent;
import static org.eclipse.microprofile.openapi.OASFactory.createMediaType;
import static org.eclipse.microprofile.openapi.OASFactory.createSchema;

import io.quarkus.smallrye.openapi.OpenApiFilter;
import io.reprise.server.policy.model.Words;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.IndexView;

/** Makes the OpenAPI document say what {@link JsonRules} and {@link ProblemMappers} do. It runs in the build. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public class PreciseSchemas implements OASFilter {
    private final IndexView index;

    public PreciseSchemas(IndexView index) {
        this.index = index;
    }

    @Override
    public Operation filterOperation(Operation operation) {
        Schema problem = createSchema().ref("Problem");
        operation
                .getResponses()
                .addAPIResponse(
                        "default",
                        createAPIResponse()
                                .description("A problem")
                                .content(createContent()
                                        .addMediaType(
                                                Problem.MEDIA_TYPE,
                                                createMediaType().schema(problem))));
        return operation;
    }

    @Override
    public Schema filterSchema(Schema schema) {
        List<Object> constants = schema.getEnumeration();
        if (constants != null) {
            schema.setEnumeration(constants.stream()
                    .map(each -> each instanceof String name && name.matches("[A-Z0-9_]+")
                            ? name.toLowerCase(Locale.ROOT)
                            : each)
                    .toList());
        }
        return schema;
    }

    @Override
    public void filterOpenAPI(OpenAPI document) {
        for (Class<?> type : JsonRules.DASHED) {
            Schema schema = requireNonNull(document.getComponents().getSchemas().get(type.getSimpleName()));
            schema.setEnumeration(Arrays.stream(type.getEnumConstants())
                    .<Object>map(constant -> Words.of((Enum<?>) constant))
                    .toList());
        }
        document.getComponents().getSchemas().forEach((name, schema) -> {
            Map<String, Schema> properties = schema.getProperties();
            if (properties != null) {
                index.getKnownClasses().stream()
                        .filter(type -> describes(name, properties, type))
                        .findFirst()
                        .ifPresent(type -> markNullness(schema, load(type)));
            }
        });
    }

    /** Records that share a simple name get numbered schemas, so their components must tell them apart. */
    private static boolean describes(String name, Map<String, Schema> properties, ClassInfo type) {
        return type.isRecord()
                && name.startsWith(type.simpleName())
                && name.substring(type.simpleName().length()).matches("\\d*")
                && properties.keySet().stream().allMatch(property -> type.recordComponent(property) != null);
    }

    private static void markNullness(Schema schema, Class<?> type) {
        for (RecordComponent component : type.getRecordComponents()) {
            String name = component.getName();
            Schema property = schema.getProperties().get(name);
            if (property == null) {
                continue;
            }
            if (!JsonRules.isRequired(component)) {
                schema.addProperty(
                        name,
                        createSchema()
                                .addAnyOf(property)
                                .addAnyOf(createSchema().addType(SchemaType.NULL)));
            } else if (schema.getRequired() == null || !schema.getRequired().contains(name)) {
                schema.addRequired(name);
            }
        }
    }

    private static Class<?> load(ClassInfo type) {
        try {
            return Class.forName(type.name().toString(), false, PreciseSchemas.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
