package io.reprise.cli;

import io.reprise.server.policy.Catalog;
import io.reprise.server.policy.Declarations;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.file.tree.UnreadableException;
import io.reprise.server.policy.importing.ImportFormat;
import io.reprise.server.policy.importing.ImportOptions;
import io.reprise.server.policy.importing.Imported;
import io.reprise.server.policy.importing.Importer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs the server's importer here, on the built-in caps. No other command loads the server's classes. */
final class OfflineImport {
    private OfflineImport() {}

    /** What a server with no policies would answer. */
    static String json(String format, byte[] file, String service, List<String> map, List<String> profiles) {
        Imported result;
        try {
            result = new Importer(Catalog.EMPTY, Declarations.NONE, Instant.now())
                    .read(
                            ImportFormat.valueOf(format.toUpperCase(Locale.ROOT)),
                            file,
                            new ImportOptions(service, map, profiles));
        } catch (UnreadableException e) {
            Refusal refusal = e.refusal();
            throw new Failure(new Server.FieldError(refusal.field(), refusal.line(), refusal.cause()).describe(), e);
        }
        List<String> notes = new ArrayList<>(result.notes());
        notes.add("No server was asked, so this assumes the built-in caps and a service with no policies. Import again"
                + " beside the server before applying it to one that has some.");
        return Server.GSON.toJson(new Imported(result.document(), result.rules(), notes));
    }
}
