package io.reprise.server.policy.file;

import java.util.Locale;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** What an editor shows for each key of a policy file. */
public final class Descriptions {
    private final ResourceBundle texts = ResourceBundle.getBundle("io.reprise.server.policy.file.keys", Locale.ROOT);

    /** Null if the key has none. */
    public @Nullable String of(Class<?> holder, String key) {
        String name = holder.getSimpleName() + "." + key;
        return texts.containsKey(name) ? texts.getString(name) : null;
    }
}
