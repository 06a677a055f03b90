package io.github.nsg4j.cli.output;

import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. A long table can be taken in pieces: its columns then only ever widen. */
public final class Table {
    /** One long label must not pad every other row to its length. */
    private static final int WIDEST_PADDING = 40;

    private final String alignments;
    private final int[] widths;
    private final List<String[]> rows = new ArrayList<>();

    /** Takes an {@code l} or an {@code r} for each column. */
    public Table(String alignments) {
        this.alignments = alignments;
        widths = new int[alignments.length()];
    }

    public Table row(String... cells) {
        String[] row = new String[cells.length];
        for (int i = 0; i < cells.length; i++) {
            row[i] = Text.printable(cells[i]);
            widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDING, row[i].length()));
        }
        rows.add(row);
        return this;
    }

    int pendingRows() {
        return rows.size();
    }

    /** The rows added since the last call, with no line end after the last. */
    public String take() {
        StringBuilder text = new StringBuilder();
        for (String[] row : rows) {
            text.append(text.isEmpty() ? "" : "\n");
            for (int i = 0; i < row.length; i++) {
                int padding = Math.max(0, widths[i] - row[i].length());
                boolean left = alignments.charAt(i) == 'l';
                text.repeat(' ', (i == 0 ? 0 : 2) + (left ? 0 : padding)).append(row[i]);
                text.repeat(' ', left && i < row.length - 1 ? padding : 0);
            }
        }
        rows.clear();
        return text.toString();
    }
}
