package io.reprise.server.policy.file;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.reprise.policy.Conditions;
import io.reprise.policy.Layer;
import io.reprise.server.policy.model.BreakerSettings;
import io.reprise.server.policy.model.Kind;
import io.reprise.server.policy.model.Timeout;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;

/**
 * The JSON Schema of a policy file, made from the records that {@link Binder} fills. It is draft 7, which editors know
 * best. It checks keys and the form of values, and leaves ranges and references to the server.
 */
public final class FileSchema {
    private final ObjectNode definitions = JsonNodeFactory.instance.objectNode();
    private final Descriptions descriptions = new Descriptions();

    private FileSchema() {}

    public static String json() {
        return new FileSchema().file().toPrettyString();
    }

    private ObjectNode file() {
        ObjectNode file = definitions
                .objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "Reprise policy file")
                .put("type", "object")
                .put("additionalProperties", false);
        file.putObject("patternProperties").putObject("^" + Document.IGNORED_PREFIX);
        ObjectNode sections = file.putObject("properties");
        sections.putObject(Document.SCHEMA_KEY).put("description", "Where an editor finds this schema.");
        for (Kind kind : Kind.values()) {
            ObjectNode section = byName(kind.type()).put("description", descriptions.of(Kind.class, kind.section()));
            if (kind == Kind.LAYER) {
                section.set("propertyNames", ValueSchemas.of(Layer.class));
            }
            sections.set(kind.section(), section);
        }
        return file.set("definitions", definitions);
    }

    private ObjectNode of(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return generic.getRawType() == List.class ? listOf(of(arguments[0])) : byName(arguments[1]);
        }
        Class<?> plain = (Class<?>) type;
        String name = plain.getSimpleName();
        if (!definitions.has(name)) {
            definitions.set(name, define(plain));
        }
        return definitions.objectNode().put("$ref", "#/definitions/" + name);
    }

    private ObjectNode define(Class<?> type) {
        if (type == Conditions.class) {
            return listOf(ValueSchemas.condition());
        }
        if (!type.isRecord() || type == Timeout.class) {
            return ValueSchemas.of(type);
        }
        ObjectNode mapping = ValueSchemas.typed("object", "null").put("additionalProperties", false);
        addKeys(type, mapping);
        return type == BreakerSettings.class ? ValueSchemas.anyOf(mapping, of(Boolean.class)) : mapping;
    }

    private void addKeys(Class<?> type, ObjectNode mapping) {
        for (Shape.Part part : Shape.of(type).parts()) {
            if (part.inlined() != null) {
                addKeys((Class<?>) part.type(), mapping);
                continue;
            }
            ObjectNode value = part.required()
                    ? ValueSchemas.anyOf(of(part.type()))
                    : ValueSchemas.anyOf(of(part.type()), ValueSchemas.typed("null"));
            mapping.withObjectProperty("properties")
                    .set(part.key(), value.put("description", descriptions.of(type, part.key())));
            if (part.required()) {
                mapping.withArrayProperty("required").add(part.key());
            }
        }
    }

    private ObjectNode byName(Type value) {
        return ValueSchemas.typed("object", "null").set("additionalProperties", of(value));
    }

    /** A single value stands for a list of one. */
    private static ObjectNode listOf(ObjectNode item) {
        return ValueSchemas.anyOf(ValueSchemas.typed("array").set("items", item), item);
    }
}
