package io.reprise.bench.storm;

/** An argument or a scenario file is wrong. The message says where and how. */
final class BadInputException extends RuntimeException {
    BadInputException(String message) {
        super(message);
    }
}
