package io.reprise.server.history;

import io.reprise.server.traffic.Bookmark;
import io.reprise.server.traffic.Deflated;
import java.util.HashMap;
import java.util.Map;

/** Every service's {@link Bookmark}, to and from a block. */
final class Bookmarks {
    private Bookmarks() {}

    static byte[] pack(Map<String, Bookmark> bookmarks) {
        return Deflated.write(out -> {
            for (Map.Entry<String, Bookmark> each : bookmarks.entrySet()) {
                Bookmark bookmark = each.getValue();
                out.writeUTF(each.getKey());
                out.writeInt(bookmark.sequences().size());
                for (Map.Entry<String, Long> instance : bookmark.sequences().entrySet()) {
                    out.writeUTF(instance.getKey());
                    out.writeLong(instance.getValue());
                }
                out.writeLong(bookmark.lastRequest());
                out.writeLong(bookmark.lastCall());
            }
        });
    }

    static Map<String, Bookmark> unpack(byte[] content) {
        Map<String, Bookmark> bookmarks = new HashMap<>();
        Deflated.read(content, in -> {
            while (in.available() > 0) {
                String service = in.readUTF();
                Map<String, Long> sequences = new HashMap<>();
                for (int left = in.readInt(); left > 0; left--) {
                    sequences.put(in.readUTF(), in.readLong());
                }
                bookmarks.put(service, new Bookmark(sequences, in.readLong(), in.readLong()));
            }
        });
        return bookmarks;
    }
}
