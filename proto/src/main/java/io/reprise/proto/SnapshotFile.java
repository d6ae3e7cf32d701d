package io.reprise.proto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.protobuf.TextFormat;
import io.reprise.proto.v1.SnapshotProto;
import io.reprise.snapshot.Snapshot;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * A snapshot as text, for the agent's cache and for shipping with a deployment. The checksum tells a whole file from
 * a cut or edited one. It passes over line endings, indentation and comments, which change when a file goes through
 * git or a ConfigMap.
 */
public final class SnapshotFile {
    private static final int FORMAT = 1;
    private static final Pattern HEADER = Pattern.compile("# Reprise snapshot, format (\\d{1,9}), checksum (\\w+)");

    private SnapshotFile() {}

    public static String write(Snapshot snapshot) {
        String body = TextFormat.printer().printToString(SnapshotWire.write(snapshot));
        return "# Reprise snapshot, format " + FORMAT + ", checksum " + checksum(body) + "\n" + body;
    }

    /** Throws an {@link IllegalArgumentException} that names the cause if the text is not a whole snapshot. */
    public static Snapshot read(String text) {
        Matcher header = HEADER.matcher(text);
        if (!header.find()) {
            throw new IllegalArgumentException(
                    "it is not a snapshot in UTF-8; write one with: reprise export --snapshot SERVICE");
        }
        if (Integer.parseInt(header.group(1)) != FORMAT) {
            throw new IllegalArgumentException(
                    "it has format " + header.group(1) + ", and this agent reads format " + FORMAT);
        }
        String body = text.substring(header.end());
        if (!checksum(body).equals(header.group(2))) {
            throw new IllegalArgumentException("its checksum is wrong, so it was cut short or edited");
        }
        SnapshotProto.Snapshot.Builder wire = SnapshotProto.Snapshot.newBuilder();
        try {
            TextFormat.Parser.newBuilder().setAllowUnknownFields(true).build().merge(significant(body), wire);
        } catch (TextFormat.ParseException e) {
            throw new IllegalArgumentException("it cannot be parsed: " + e.getMessage(), e);
        }
        return SnapshotWire.read(wire.build());
    }

    private static String significant(String body) {
        return body.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .collect(joining("\n"));
    }

    private static String checksum(String body) {
        CRC32 crc = new CRC32();
        crc.update(significant(body).getBytes(UTF_8));
        return Long.toHexString(crc.getValue());
    }
}
