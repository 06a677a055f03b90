package io.github.nsg4j.cli.formats;

import java.io.IOException;

/** A file that cannot be read as asked. The message names the file, the place in it and the cause. */
public final class BadInputException extends IOException {
    /** Takes a message that already names the place and the cause. */
    public BadInputException(String message) {
        super(message);
    }

    /** Takes a place, such as {@code base.csv, line 12}, and what is wrong there. */
    public BadInputException(String place, String problem) {
        super(place + ": " + problem);
    }

    BadInputException(String place, String problem, Throwable cause) {
        super(place + ": " + problem, cause);
    }

    /** Wraps a library's failure, quoting its innermost message. */
    static BadInputException damaged(String place, String format, Throwable failure) {
        String detail = failure.toString();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause.getMessage() != null) {
                detail = cause.getMessage();
            }
        }
        return new BadInputException(place, "damaged or unsupported " + format + " data (" + detail + ")", failure);
    }
}
