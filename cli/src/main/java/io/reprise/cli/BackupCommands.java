package io.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.cli.CommandLine;

/** {@code backup} and {@code restore}. */
final class BackupCommands {
    private static final String GZIP = "application/gzip";
    private static final String ENDING = "\n\"end\"\n";

    private final Server server;
    private final PrintStream out;

    BackupCommands(Server server, PrintStream out) {
        this.server = server;
        this.out = out;
    }

    /** The file appears only once it is whole, so a failure never costs the last good backup. */
    void backup(Arguments arguments) {
        CommandLine line = arguments.flag("overwrite").parse("FILE [--overwrite]", 1, 1);
        Path file = fileOf(line);
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new Failure(file + " is not a plain file. Name the file to write.");
        }
        if (Files.exists(file) && !line.hasOption("overwrite")) {
            throw new Failure(file + " exists. Add --overwrite to replace it.");
        }
        try {
            // A temporary file can be read by its owner alone.
            Path draft = Files.createTempFile(file.resolveSibling("."), ".reprise", ".part");
            draft.toFile().deleteOnExit();
            try (FileChannel channel = FileChannel.open(draft, WRITE)) {
                server.download("/backup", GZIP, Channels.newOutputStream(channel));
                channel.force(true);
                requireWhole(draft);
                Files.move(draft, file, ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            out.printf("Wrote %s (%,d bytes). It holds receivers' secrets.%n", file, Files.size(file));
        } catch (IOException e) {
            throw new Failure("Cannot write " + file + ": " + e, e);
        }
    }

    void restore(Arguments arguments) {
        CommandLine line = arguments.flag("overwrite").parse("FILE [--overwrite]", 1, 1);
        Path file = fileOf(line);
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new Failure("Cannot read " + file + ": there is no such file, or it is not open to this user.");
        }
        Restored restored = Server.parse(
                server.upload("/restore?overwrite=" + line.hasOption("overwrite"), file, GZIP), Restored.class);
        out.printf("Restored the backup taken at %s (%,d rows).%n", restored.takenAt(), restored.rows());
    }

    private static Path fileOf(CommandLine line) {
        String name = line.getArgList().get(0);
        if (name.equals("-")) {
            throw new Failure("A backup is a file, not a stream. Name one.");
        }
        return Path.of(name).toAbsolutePath();
    }

    /** A server that fails part of the way through has already answered 200. */
    private static void requireWhole(Path backup) {
        try (InputStream file = Files.newInputStream(backup);
                InputStream text = new GZIPInputStream(file, 1 << 16)) {
            String last = "";
            String beforeLast = "";
            for (byte[] piece = text.readNBytes(1 << 16); piece.length > 0; piece = text.readNBytes(1 << 16)) {
                beforeLast = last;
                last = new String(piece, UTF_8);
            }
            if (!(beforeLast + last).endsWith(ENDING)) {
                throw new EOFException();
            }
        } catch (IOException e) {
            throw new Failure("The server's answer is not a whole backup, so nothing was written. See its log.", e);
        }
    }

    record Restored(String takenAt, long rows) {}
}
