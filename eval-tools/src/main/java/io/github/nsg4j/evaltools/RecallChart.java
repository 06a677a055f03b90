package io.github.nsg4j.evaltools;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.knowm.xchart.ChartEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.XYStyler;

/** A chart of queries a second, on a log scale, against recall, with one line a series. Needs no display. */
public final class RecallChart {
    /** The Okabe-Ito palette, which readers with colour blindness can tell apart. */
    private static final int[] PALETTE = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000};

    private final XYChart chart;

    /** Starts an empty chart. */
    public RecallChart(String title) {
        System.getProperties().putIfAbsent("java.awt.headless", "true");
        chart = new XYChartBuilder()
                .width(900)
                .height(540)
                .title(drawable(title))
                .xAxisTitle("recall")
                .yAxisTitle("queries a second")
                .build();
        XYStyler style = chart.getStyler();
        style.setYAxisLogarithmic(true);
        style.setYAxisLogarithmicDecadeOnly(false);
        style.setYAxisDecimalPattern("#,##0.#");
        style.setLocale(Locale.ROOT);
        style.setChartBackgroundColor(Color.WHITE);
        style.setLegendBorderColor(Color.WHITE);
        style.setPlotGridLinesColor(new Color(0xE0E0E0));
        style.setSeriesColors(Arrays.stream(PALETTE).mapToObj(Color::new).toArray(Color[]::new));
    }

    /** Adds a line through the points {@code (recalls[i], queriesPerSecond[i])}, in the order given. */
    public RecallChart add(String series, double[] recalls, double[] queriesPerSecond) {
        if (recalls.length == 0 || recalls.length != queriesPerSecond.length) {
            throw new IllegalArgumentException(series + " needs at least one point, and one speed for each recall");
        }
        if (!IntStream.range(0, recalls.length).allMatch(i -> Double.isFinite(recalls[i]) && queriesPerSecond[i] > 0)) {
            throw new IllegalArgumentException(series + " needs finite recalls and positive speeds");
        }
        chart.addSeries(drawable(series), recalls, queriesPerSecond);
        return this;
    }

    /** Draws the chart as the bytes of a PNG or SVG file, as the file's name says. */
    public byte[] drawFor(Path file) throws IOException {
        if (!canDrawFor(file)) {
            throw new IllegalArgumentException(file + ": a chart's name must end in .png or .svg");
        }
        return ChartEncoder.getBytes(
                chart, file.toString().toLowerCase(Locale.ROOT).endsWith(".png") ? "png" : "svg");
    }

    /** Whether the name ends in {@code .png} or {@code .svg}. */
    public static boolean canDrawFor(Path file) {
        return file.toString().matches("(?is).*\\.(png|svg)");
    }

    /** XML cannot hold control characters. */
    private static String drawable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
