package io.reprise.server.alerts;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.reprise.server.alert.Alert;
import io.reprise.server.alert.Incident;
import io.reprise.server.alert.Page;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads and writes the JSON columns of incidents and alerts. */
@Singleton
class RowJson {
    private final ObjectMapper json;

    RowJson(ObjectMapper json) {
        this.json = json;
    }

    String write(Object value) {
        return json.valueToTree(value).toString();
    }

    /** The column has the last word on its incident, since a join moves alerts without rewriting them. */
    Alert alert(AlertRow row) {
        return read(row.body, Alert.class).in(row.incidentId);
    }

    Incident incident(IncidentRow row) {
        return read(row.body, Incident.class);
    }

    List<Page> pages(IncidentRow row) {
        return List.of(read(row.pages, Page[].class));
    }

    private <T> T read(String text, Class<T> type) {
        try {
            return json.readValue(text, type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
