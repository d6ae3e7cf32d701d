package io.reprise.server.cluster;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** How items of one kind travel between nodes. */
public interface Codec<T> {
    void write(T item, DataOutputStream out) throws IOException;

    /** The stream ends where the item does. */
    T read(DataInputStream in) throws IOException;

    /** For a record. Fields that a newer node adds are passed over. */
    static <T> Codec<T> json(Class<T> type) {
        ObjectMapper json = new ObjectMapper()
                .registerModule(new JavaTimeModule())
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        return new Codec<>() {
            @Override
            public void write(T item, DataOutputStream out) throws IOException {
                out.write(json.writeValueAsBytes(item));
            }

            @Override
            public T read(DataInputStream in) throws IOException {
                return json.readValue(in.readAllBytes(), type);
            }
        };
    }
}
