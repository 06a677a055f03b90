package io.github.nsg4j.io.text;

import io.github.nsg4j.io.BadInputException;
import io.github.nsg4j.io.matrix.Labels;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A text file with an id or a label on each line that is not blank. */
public final class LabelLines implements Labels {
    private final TextInput input;
    private final Lines lines;
    private long line;

    private LabelLines(TextInput input) {
        this.input = input;
        lines = new Lines(input, input.name());
    }

    public static Labels open(Path file) throws IOException {
        return new LabelLines(TextInput.open(file));
    }

    @Override
    public @Nullable String next() throws IOException {
        for (String text = lines.next(); text != null; text = lines.next()) {
            if (!text.isBlank()) {
                line = lines.number();
                if (text.indexOf(TextInput.UNDECODABLE) >= 0) {
                    throw new BadInputException(input.place(line), TextInput.NOT_UTF_8);
                }
                return text;
            }
        }
        return null;
    }

    @Override
    public String position() {
        return "line " + line;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
