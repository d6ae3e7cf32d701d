package io.reprise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A file named on the command line, where {@code -} is standard input. */
final class InputFile {
    /** The server's limit. Checking here spares reading and sending a file that is of another kind altogether. */
    private static final int LARGEST = 8 << 20;

    private InputFile() {}

    static byte[] read(String file, InputStream standardInput) {
        byte[] bytes;
        try (InputStream in = file.equals("-") ? standardInput : new FileInputStream(file)) {
            bytes = in.readNBytes(LARGEST + 1);
        } catch (IOException e) {
            throw new Failure("Cannot read " + e.getMessage(), e);
        }
        if (bytes.length > LARGEST) {
            throw new Failure(name(file) + " is larger than " + (LARGEST >> 20) + " MiB. Split it into several files.");
        }
        return bytes;
    }

    /** The text of a file that a variable names, without a byte order mark or the space around it. */
    static String text(String variable, String file) {
        try {
            return new String(read(file, InputStream.nullInputStream()), UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
        } catch (Failure e) {
            throw new Failure(variable + ": " + e.getMessage(), e);
        }
    }

    static String name(String file) {
        return file.equals("-") ? "standard input" : file;
    }
}
