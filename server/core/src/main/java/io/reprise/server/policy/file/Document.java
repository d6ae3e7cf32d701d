package io.reprise.server.policy.file;

import static java.util.Objects.requireNonNullElse;

import io.reprise.server.policy.Edit;
import io.reprise.server.policy.Refusal;
import io.reprise.server.policy.file.tree.Node;
import io.reprise.server.policy.file.tree.Parser;
import io.reprise.server.policy.file.tree.UnreadableException;
import io.reprise.server.policy.model.Entry;
import io.reprise.server.policy.model.EntryId;
import io.reprise.server.policy.model.Kind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A policy file, or one entry, as read from text. It remembers where each key was, for refusals that come later. */
public final class Document {
    /** Keys at the top of a file that begin so are passed over, which gives anchors a place to live. */
    static final String IGNORED_PREFIX = "x-";

    /** How a JSON file names its schema. */
    static final String SCHEMA_KEY = "$schema";

    private static final Map<String, Kind> SECTIONS =
            Arrays.stream(Kind.values()).collect(Collectors.toMap(Kind::section, kind -> kind));

    private final Binder binder = new Binder();
    private final Map<EntryId, Edit> edits = new LinkedHashMap<>();
    private final String root;

    private Document(String root, byte[] text, BiConsumer<Document, Node> reading) {
        this.root = root;
        try {
            reading.accept(this, Parser.parse(text));
        } catch (UnreadableException e) {
            binder.refusals().add(e.refusal());
        }
    }

    /** Reads a policy file. */
    public static Document ofFile(byte[] text) {
        return new Document("", text, Document::readSections);
    }

    /** Reads what a policy file would hold under one entry's name. */
    public static Document ofEntry(EntryId id, byte[] text) {
        return new Document(
                id.path(), text, (document, node) -> document.readEntry(id, new Node.Member(node.line(), node)));
    }

    private void readSections(Node file) {
        binder.members("", file.line(), file).forEach((section, member) -> {
            Kind kind = SECTIONS.get(section);
            if (kind != null) {
                binder.members(section, member.line(), member.value())
                        .forEach((name, entry) -> readEntry(new EntryId(kind, name), entry));
            } else if (!section.startsWith(IGNORED_PREFIX) && !section.equals(SCHEMA_KEY)) {
                binder.refuse(
                        section,
                        member.line(),
                        UnknownKeys.causeAtTop(
                                section, SECTIONS.keySet().stream().sorted().toList()));
            }
        });
    }

    private void readEntry(EntryId id, Node.Member member) {
        if (binder.readNamed(id.kind().type(), id.path(), member) instanceof Entry entry
                && edits.put(id, new Edit(id, entry)) != null) {
            binder.refuse(id.path(), member.line(), "is written twice; keep one of the two");
        }
    }

    /** The entries, without any value that {@link #refusals()} names. */
    public List<Edit> edits() {
        return List.copyOf(edits.values());
    }

    /** Whether the key at a dotted path has a value, even one such as {@code []} that the entries do not keep. */
    public boolean writes(String path) {
        return binder.lines().containsKey(path);
    }

    /** What could not be read. */
    public List<Refusal> refusals() {
        return locate(binder.refusals());
    }

    /** Gives refusals their lines and the paths they have in this text, in the order of the text. */
    public List<Refusal> locate(List<Refusal> refusals) {
        return refusals.stream()
                .map(each -> new Refusal(
                        relative(each.field()),
                        each.line() != null ? each.line() : lineOf(each.field()),
                        each.cause(),
                        each.needsAdmin()))
                .sorted(Comparator.comparingInt(each -> requireNonNullElse(each.line(), 0)))
                .toList();
    }

    private String relative(String path) {
        if (path.equals(root)) {
            return "";
        }
        return !root.isEmpty() && path.startsWith(root + ".") ? path.substring(root.length() + 1) : path;
    }

    /** A key that is missing takes the line of what should hold it. */
    private @Nullable Integer lineOf(String path) {
        Integer line = binder.lines().get(path);
        int dot = path.lastIndexOf('.');
        return line != null || dot < 0 ? line : lineOf(path.substring(0, dot));
    }
}
