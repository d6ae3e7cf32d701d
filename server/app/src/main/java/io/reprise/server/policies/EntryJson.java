package io.reprise.server.policies;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.quarkus.jackson.ObjectMapperCustomizer;
import io.reprise.server.policy.file.Export;
import io.reprise.server.policy.model.Entry;
import jakarta.inject.Singleton;
import java.io.IOException;

/** Makes responses spell entries just as policy files do. */
@Singleton
class EntryJson implements ObjectMapperCustomizer {
    @Override
    public void customize(ObjectMapper mapper) {
        mapper.registerModule(new SimpleModule("entries").addSerializer(Entry.class, new JsonSerializer<>() {
            @Override
            public void serialize(Entry entry, JsonGenerator json, SerializerProvider provider) throws IOException {
                json.writeRawValue(Export.json(entry));
            }
        }));
    }
}
