package io.github.nsg4j.io;

import java.io.IOException;

/** A file that cannot be read as asked. The message names the file, the place in it and the cause. */
public final class BadInputException extends IOException {
    private boolean emptyFile;

    /** Takes a message that already names the place and the cause. */
    public BadInputException(String message) {
        super(message);
    }

    /** Takes a place, such as {@code base.csv, line 12}, and what is wrong there. */
    public BadInputException(String place, String problem) {
        super(place + ": " + problem);
    }

    /** Also keeps the failure that showed the problem. */
    public BadInputException(String place, String problem, Throwable cause) {
        super(place + ": " + problem, cause);
    }

    /** Wraps a library's failure, quoting its innermost message. */
    public static BadInputException damaged(String place, String format, Throwable failure) {
        String detail = failure.toString();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause.getMessage() != null) {
                detail = cause.getMessage();
            }
        }
        return new BadInputException(place, "damaged or unsupported " + format + " data (" + detail + ")", failure);
    }

    /** Says that a file is empty, or has only a header. */
    public static BadInputException noRows(String place) {
        BadInputException empty = new BadInputException(place, "the file holds no rows");
        empty.emptyFile = true;
        return empty;
    }

    boolean isEmptyFile() {
        return emptyFile;
    }

    /** Quotes a user's text for a message, cut short if it is long. */
    public static String quoted(String text) {
        return '"' + (text.length() > 80 ? text.substring(0, 77) + "..." : text) + '"';
    }
}
