package io.github.nsg4j.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
    private static final String PLAIN = "1.5 -2|0.25 4.5";
    private static final String LABELLED = "a=1.5 -2|b=0.25 4.5";
    private static final String NUMBERED = "7=1.5 -2|9=0.25 4.5";

    @TempDir
    Path folder;

    private Path file(String extension, String text) throws IOException {
        return Files.writeString(folder.resolve("a." + extension), text);
    }

    private static Arguments of(String extension, String text, String result) {
        return Arguments.of(extension, text, result);
    }

    @Test
    void theAdviceForADoubtfulColumnKeepsTheLabels() throws IOException {
        Path file = file("csv", "name,x,y\na,0,0.5\nb,1,1.5\n");
        Loaded.assertRefused(file, "column x", "--vector-column x-y");
        assertThat(Loaded.from(file, Loaded.columns("x-y", null)).brief()).isEqualTo("a=0 0.5|b=1 1.5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",",
                ";",
                "|",
                "\"",
                "'",
                "#",
                "##s",
                "[",
                "]",
                "[1]",
                "-",
                "--",
                "...",
                "1,000",
                "1,000,000",
                "a,b",
                "a;b",
                ",,",
                "\"a",
                "nan",
                "null",
                "n/a",
                "2004",
                "0.5",
                "id",
                "$"
            })
    void anyWordMayStandOnAnyLineOfAVocabulary(String awkward) throws IOException {
        for (List<String> others :
                List.of(List.of("the"), List.of("the", "1999", "café"), List.of("the", "a|b", "of", ",;"))) {
            for (int at = 0; at <= others.size(); at++) {
                List<String> words = new ArrayList<>(others);
                words.add(at, awkward);
                for (String values : List.of("2 2", "0.25 -0.125", "0.41 0.24 -0.41 0.12 0.34")) {
                    String lines = words.stream()
                            .map(word -> word + " " + values + "\n")
                            .collect(Collectors.joining());
                    String expected =
                            words.stream().map(word -> word + "=" + values).collect(Collectors.joining("|"));
                    String counts = words.size() + " " + values.split(" ", -1).length + "\n";
                    assertThat(Loaded.from(file("txt", lines)).brief())
                            .as(lines)
                            .isEqualTo(expected);
                    assertThat(Loaded.from(file("vec", counts + lines)).brief())
                            .as(counts + lines)
                            .isEqualTo(expected);
                }
            }
        }
    }

    static Stream<Arguments> readable() {
        return Stream.of(
                of("txt", "the 0.1 0.2\n2004 0.3 0.1\ncafé 1 1\n, 2 2\n", "the=0.1 0.2|2004=0.3 0.1|café=1 1|,=2 2"),
                of("txt", "Run 7\n1.5, -2\n0.25, 4.5\n", PLAIN),
                of("csv", "1.5,-2\n0.25,4.5", PLAIN),
                of("csv", "\uFEFF1.5,-2\r\n\r\n0.25,4.5\r\n,\r\n", PLAIN),
                of("csv", "x,y,\r1.5,-2,\r0.25,4.5,\r", PLAIN),
                of("csv", "1,5;-2\n0,25;4,5\n", PLAIN),
                of("csv", "\"1,5\",-2\n\"0,25\",\"4,5\"\n", PLAIN),
                of("csv", "My vectors\n\n1.5,-2\n0.25,4.5\n", PLAIN),
                of("csv", ",0,1\n0,1.5,-2\n1,0.25,4.5\n", PLAIN),
                of("csv", "Unnamed: 0,x,y\n0,1.5,-2\n1,0.25,4.5\n", PLAIN),
                of("csv", "[1.5, -2]\n[0.25, 4.5]\n", PLAIN),
                of("csv", ",x,y\n7,1.5,-2\n9,0.25,4.5\n", NUMBERED),
                of("csv", "X,Y,ID\n1.5,-2,7\n0.25,4.5,9\n", NUMBERED),
                of("csv", "doc_id,vector\n7.0,1.5,-2\n9.0,0.25,4.5\n", NUMBERED),
                of("csv", "Exported,2024\nid,0,1\n7,1.5,-2\n9,0.25,4.5\n", NUMBERED),
                of("csv", ",id,text,x,y\n0,7,p,1.5,-2\n1,9,q,0.25,4.5\n", NUMBERED),
                of("csv", "a, 1.5, \u22122\n# a note\nb, +.25, 45E-1\n", LABELLED),
                of("csv", "sep=;\nVectors;;\nNAME;X;Y\na;1,5;-2\nb;0,25;4,5\n", LABELLED),
                of("csv", "Vectors, March\nid,vector\na,\"[1.5, -2]\"\nb,\"[0.25, 4.5]\"\n", LABELLED),
                of("csv", "a, \"{1.5,-2}\"\nb, \"(0.25, 4.5)\"\n", LABELLED),
                of("csv", "a,[1.5, -2]\nb,[0.25, 4.5]\n", LABELLED),
                of("csv", "a;[1,5; -2]\nb;[0,25; 4,5]\n", LABELLED),
                of("csv", "a;\"[1,5; -2]\"\nb;\"[0,25; 4,5]\"\n", LABELLED),
                of("csv", "text,tokens,v\na,3,\"array([1.5, -2.], dtype=float32)\"\nb,3,\"[0.25\n 4.5]\"\n", LABELLED),
                of("csv", "id,x\n007,1\n1.10,2\n\" =1,\"\"2\",3\n", "007=1|1.10=2| =1,\"2=3"),
                of("csv", "1,2,3\n4,5,6\n7,8,9\n", "1 2 3|4 5 6|7 8 9"),
                of("csv", "0,1,2\n3,4,5\n", "0 1 2|3 4 5"),
                of("csv", "d10,d2\n-2,1.5\n4.5,0.25\n", PLAIN),
                of("tsv", "a 1\t1.5\t-2\nb 2\t0.25\t4.5\n", "a 1=1.5 -2|b 2=0.25 4.5"),
                of("txt", "a 1\t1.5\t-2\nb 2\t0.25\t4.5\n", "a 1=1.5 -2|b 2=0.25 4.5"),
                of("tsv", "a\t1.5,-2\nb\t0.25,4.5\n", LABELLED),
                of("tsv", "a\t1.5 -2\nb\t0.25 4.5\n", LABELLED),
                of("tsv", "id\tnote\tv\na\t\"It was\t[1.5,-2]\nb\tlate.\"\t[0.25,4.5]\n", LABELLED),
                of("tsv", "id\tv\tnote\na\t[1.5,-2]\t\"It was\n\nb\t[0.25,4.5]\t\"Yes,\" it said\n", LABELLED),
                of("tsv", "id\tv\tnote\na\t[1.5,-2]\t\"two\n\nlines\"\nb\t[0.25,4.5]\t\"open\n", LABELLED),
                of("txt", "id|note|x|y\na|\"It was|1.5|-2\nb|late.\"|0.25|4.5\n", LABELLED),
                of("tsv", "\"a\t1.5\t-2\nb\"\t0.25\t4.5\n", "\"a=1.5 -2|b\"=0.25 4.5"),
                of("csv", "id,v\na,\"[1, 2,\n 3, 4, 5,\n 6]\"\n", "a=1 2 3 4 5 6"),
                of("csv", "id,v\n7,\"[ 1. 2. 3.\n  4. 5. 6.\n  7. ]\"\n", "7=1 2 3 4 5 6 7"),
                of("csv", "7;1.5|-2\n9;0.25|4.5\n", NUMBERED),
                of("csv", "a,1.5|-2\nb,0.25|4.5\n", LABELLED),
                of("csv", "1.5|-2;a\n0.25|4.5;b\n", LABELLED),
                of("csv", "a|1.5,-2,1\nb|0.25,4.5,1\n", "a=1.5 -2 1|b=0.25 4.5 1"),
                of("txt", "# made by hand\n  1.5   -2\n 0.25  4.5\n", PLAIN),
                of("txt", "id x y\n7 1.5 -2\n9 0.25 4.5\n", NUMBERED),
                of("txt", "Vectors of 2024\n\na 1.5 -2\r\nb 0.25 4.5 \r\n", LABELLED),
                of("txt", "\uFEFF2 2\n7 1.5 -2\n9 0.25 4.5\n", NUMBERED),
                of(
                        "txt",
                        "the 1.5 2\n. . . 1.5 2\n1999 1.5 2\nroute 66 1.5 2\n\" 1.5 2\n, 1.5 2\n# 1.5 2\n",
                        "the=1.5 2|. . .=1.5 2|1999=1.5 2|route 66=1.5 2|\"=1.5 2|,=1.5 2|#=1.5 2"),
                of("txt", "new york 1.5 -2\nb 0.25 4.5\n", "new york=1.5 -2|b=0.25 4.5"),
                of("txt", "out of the blue 1 2\nb 3 4\n", "out of the blue=1 2|b=3 4"),
                of("tsv", "7\tnote a\t[1.5,-2]\n9\tnote b\t[0.25,4.5]\n", NUMBERED),
                of("tsv", "0\ta\t[1.5,-2]\n1\tb\t[0.25,4.5]\n", LABELLED),
                of("csv", "id,tokens,embedding\na,3,AADAPwAAAMA=\nb,4,AACAPgAAkEA=\n", LABELLED),
                of("jsonl", "{\"v\":[\"1.5\",\"-2\"]}\n{\"v\":[\"0.25\",\"4.5\"]}", PLAIN),
                of(
                        "jsonl",
                        "{\"key\":\"a\",\"embedding\":{\"values\":[1.5,-2]}}\n{\"key\":\"b\",\"embedding\":{\"values\":[0.25,4.5]}}",
                        LABELLED),
                of(
                        "json",
                        "{\"object\":\"list\",\"data\":[{\"index\":0,\"embedding\":[1.5,-2]},{\"index\":1,\"embedding\":[0.25,4.5]}],\"usage\":{\"tokens\":[3]}}",
                        PLAIN),
                of(
                        "json",
                        "{\"model\":\"m\",\"vectors\":[{\"id\":\"a\",\"values\":[1.5,-2]},{\"values\":[0.25,4.5],\"id\":\"b\"}]}",
                        LABELLED),
                of("jsonl", "{\"embeddings\":[[1,2],[3,4]],\"n\":2}\n{\"embeddings\":[[5,6]]}", "1 2|3 4|5 6"),
                of(
                        "jsonl",
                        "{\"id\":7,\"by\":[{\"name\":\"p\"},{\"name\":\"q\"}],\"meta\":{\"box\":[1,2]},\"x\":1.5,\"y\":-2.5}",
                        "7=1.5 -2.5"),
                of("glove", "7 1.5 -2\n9 0.25 4.5\n", NUMBERED),
                of("jsonl", "\uFEFF[1.5, -2]\r\n\r\n[0.25, 4.5]", PLAIN),
                of("json", "[[1.5, -2],\n [0.25, 4.5]]", PLAIN),
                of(
                        "jsonl",
                        "{\"ID\":\"a\",\"tags\":[\"x\"],\"v\":[1.5,-2]}\n{\"v\":\"[0.25, 4.5]\",\"meta\":{\"id\":1},\"ID\":\"b\"}",
                        LABELLED),
                of("jsonl", "{\"id\":7,\"x\":1.5,\"y\":-2}\n{\"y\":4.5,\"x\":0.25,\"id\":9}", NUMBERED),
                of("jsonl", "{\"id\":9007199254740993,\"v\":[1]}", "9007199254740993=1"));
    }

    @ParameterizedTest
    @MethodSource("readable")
    void filesAsPeopleSaveThemAreRead(String extension, String text, String expected) throws IOException {
        assertThat(Loaded.from(file(extension, text)).brief()).isEqualTo(expected);
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                of("csv", "", "no rows"),
                of("csv", "id,x,y\n", "no rows"),
                of("csv", "1.5,2.5\n3.5\n4.5,5.5\n", "line 2: 1 columns, but the table has 2"),
                of("csv", "a,1.5\nb,3.5,1.5\nc,4.5,5.5\n", "line 1"),
                of("csv", "x,y\n1.5,2.5\n\n3.5,\n4.5,5.5\n", "line 4, column y: a value is missing"),
                of("csv", "id,x,y\na,NA,NA\nb,1.5,2.5\n", "line 2, column x: 'NA' is not a number"),
                of("csv", "id,x,y\na,,\nb,1.5,2.5\n", "line 2, column x: a value is missing"),
                of("csv", "1.5,oops\n1.5,2.5\n3.5,4.5\n", "line 1, column 2: 'oops' is not a number"),
                of("csv", "1.5,2.5\n1.5,2f\n", "'2f' is not a number"),
                of("csv", "id,x,y\na,1.5,(2.5)\nb,1.5,(4.5)\n", "'(2.5)' is not a number"),
                of("csv", "id,x,y\na,1.5,2.5\nb,1.5,4.5\nTotal,3.0,7.0\n", "line 4: this row adds up"),
                of("csv", "x0,x1,box\n1.5,2.5,\"[1, 2]\"\n", "several columns could hold the vector"),
                of("tsv", "a\tabout 1.5\t2.5\nb\t1.5\t4.5\n", "'about 1.5' is not a number"),
                of("csv", "1.5,nan\n", "not a finite number"),
                of("csv", "1.5,1e39\n", "too large"),
                of("csv", "1,5;2,5\n3,5;1.234\n", "line 2, column 2: '1.234' does not fit the file's decimal commas"),
                of("tsv", "1,234\t17\n5\t2,500\n", "thousands separator"),
                of("csv", "17,0.5,0.25\n42,1.5,2.5\n", "column 1 holds whole numbers"),
                of("csv", "x,y,class\n0.5,0.25,1\n1.5,2.5,0\n1.5,2.5,0\n", "column class holds whole numbers"),
                of("csv", "x,year,y,z\n0.5,1999,0.25,1.5\n1.5,1984,2.5,0.5\n", "column year holds whole numbers"),
                of("csv", "1,50,9\n2,20,70\n3,80,5\n", "column 1 holds whole numbers"),
                of("csv", "0,1,2\n5,9,4\n7,3,8\n", "--header"),
                of("csv", "a0,a1,b0,b1\n1,2,3,4\n", "several columns could hold the vector"),
                of("csv", "text,url,v\na,b,\"[1, 2]\"\n", "several columns could hold the ids: text, url"),
                of("csv", "id,v\n,\"[1, 2]\"\n", "line 2, column id: the id is missing"),
                of("csv", "id,v\na,[0.1 ... 0.2]\n", "NumPy left out"),
                of("csv", "id;v\na;[1,5, 2,5]\n", "decimal marks or separators"),
                of("csv", "id,v\na,\"[1, 2]\"\nb,\"[1, 2, 3]\"\n", "line 3: dimension 3, but"),
                of("csv", "id,x\na,1\n\"b,2\n", "line 3: a quoted cell"),
                of("txt", "a 1.5 2.5\nb 1.5 2.5\nc 0.5 1.5 2.5\n", "line 3: 3 values follow the word"),
                of("txt", "a 1.5\nb 1.5 2.5\nc 1.5 2.5\n", "line 1: 1 values follow the word"),
                of("txt", "a 1.5 2.5\nb 1.5 2.5\nc 1.5 x\n", "line 3"),
                of("vec", "3 2\na 1.5 2.5\nb 1.5 2.5\n", "claims 3 rows, but the file holds 2"),
                of("vec", "99999999999 2\na 1.5 2.5\n", "line 1: the header claims 99999999999 rows"),
                of("vec", "1 300\na 1.5 2.5\n", "claims dimension 300"),
                of("jsonl", "[1, 2]\n[1, null]\n", "line 2, column vector: 'null' is not a number"),
                of("jsonl", "{\"v\":[1, 2]}\n{\"v\":[1, 2\n{\"v\":[1, 2]}\n", "line 2: malformed JSON"),
                of("jsonl", "{\"v\":[1, 2]}\n{\"w\":null}\n", "line 2, column v: the vector is missing"),
                of("jsonl", "{\"v\":[1],\"v\":[2]}\n", "Duplicate"),
                of("csv", "id,note,x\na,\"It was,1.5\nb,so,2.5\nc,late.\",3.5\n", "line 2: a quoted cell"),
                of("csv", "a:0.25,1.5,2.5\nb:0.75,3.5,4.5\n", "line 1, column 1: the cell seems to hold"),
                of("csv", "1.5,2.5,0.25=a\n3.5,4.5,0.75=b\n", "line 1, column 3: the cell seems to hold"),
                of("jsonl", "{\"indices\":[3,9],\"values\":[0.5,1.5]}", "values holds sparse vectors"),
                of("jsonl", "{\"id\":1,\"vector\":{\"3\":0.5,\"9\":1.5}}", "column vector: the vector is missing"),
                of("csv", "id,v\n1,\"{3:0.5,9:1.5}/20\"\n", "no column holds vectors"),
                of("jsonl", "{\"embedding\":\"AAAAYGZm9j8AAAAAAAAAwA==\"}", "base64 of little-endian float32"),
                of(
                        "json",
                        "{\"r\":[{\"data\":[{\"vec\":[1]},{\"vec\":[2]}]},{\"data\":[{\"vec\":[3]}]}]}",
                        "lists within a list"),
                of(
                        "jsonl",
                        "{\"key\":\"a\",\"reply\":{\"embedding\":[1]}}\n{\"key\":\"b\",\"reply\":null}",
                        "line 2, column reply.embedding: the vector is missing"),
                of("csv.gz", "1,2\n", "gzip"));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void whatIsWrongOrAmbiguousIsNamed(String extension, String text, String cause) throws IOException {
        Loaded.assertRefused(file(extension, text), cause);
    }

    @Test
    void aBatchOfRepliesIsNamedByItsRequests() throws IOException {
        assertThat(Loaded.from(Loaded.FIXTURES.resolve("other/replies.jsonl")).brief())
                .isEqualTo(LABELLED);
    }

    @Test
    void optionsSettleWhatIsAmbiguous() throws IOException {
        Path file = file("csv", "7,1.5,-2\n9,0.25,4.5\n");
        assertThat(Loaded.from(file, Loaded.columns(null, "1")).brief()).isEqualTo(NUMBERED);
        assertThat(Loaded.from(file, Loaded.columns("2-", null)).brief()).isEqualTo(PLAIN);
        assertThat(Loaded.from(file, Loaded.columns("3,1", null)).brief()).isEqualTo("-2 7|4.5 9");
        assertThat(Loaded.from(file, Loaded.columns(null, "none")).brief()).isEqualTo("7 1.5 -2|9 0.25 4.5");
        assertThatThrownBy(() -> Loaded.from(file, Loaded.columns("1-3", "1"))).hasMessageContaining("both");
        assertThatThrownBy(() -> Loaded.from(file, Loaded.columns("v", null))).hasMessageContaining("no column 'v'");
        Path numbered = file("csv", "0,1\n5,9\n");
        assertThat(Loaded.from(numbered, ReadOptions.of(Role.BASE).withHeader(true))
                        .brief())
                .isEqualTo("5 9");
        assertThat(Loaded.from(numbered, ReadOptions.of(Role.BASE).withHeader(false))
                        .brief())
                .isEqualTo("0 1|5 9");
    }

    @Test
    void changesAfterTheSampledRowsAreNotMissed() throws IOException {
        String counted =
                IntStream.range(0, 300).mapToObj(row -> row + ",0.5,1.5\n").collect(Collectors.joining());
        Loaded.assertRefused(file("csv", ",x,y\n" + counted + "305,0.5,1.5\n"), "line 302", "--id-column");
        Loaded.assertRefused(
                file("jsonl", "{\"x\":0.5,\"y\":1.5}\n".repeat(300) + "{\"x\":0.5,\"y\":1.5,\"id\":4}"),
                "line 301",
                "'id'");
        assertThat(Loaded.from(file("csv", "1;2\n".repeat(300) + "1,5;2\n")).brief())
                .endsWith("|1.5 2");
    }

    @Test
    void otherEncodingsAreRefusedWhereTheyMatter() throws IOException {
        Path file = folder.resolve("a.csv");
        Loaded.assertRefused(
                Files.writeString(file, "a,1.5\ncafé,2.5\n", StandardCharsets.ISO_8859_1), "line 2", "not UTF-8");
        Loaded.assertRefused(Files.writeString(file, "a,1.5\n", StandardCharsets.UTF_16), "UTF-16");
        assertThat(Loaded.from(Files.writeString(file, "id,note,x\n1,café,2.5\n", StandardCharsets.ISO_8859_1))
                        .brief())
                .isEqualTo("1=2.5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "txt", "jsonl"})
    void theLargestDimensionIsReadAndAnEndlessRowIsNot(String extension) throws IOException {
        IntFunction<String> row = count -> switch (extension) {
            case "csv" -> "a" + ",0.5".repeat(count) + "\n";
            case "txt" -> "a" + " 0.5".repeat(count) + "\n";
            default -> "[0.5" + ",0.5".repeat(count - 1) + "]\n";
        };
        assertThat(Loaded.from(file(extension, row.apply(65_536))).vectors().getFirst())
                .hasSize(65_536);
        Loaded.assertRefused(file(extension, row.apply(65_537)), "dimension 65537");
        Loaded.assertRefused(file(extension, row.apply(3_000_000)), "line 1", "longer than");
    }

    @Test
    void randomTablesComeBackHoweverTheyAreSpelt() throws IOException {
        SplittableRandom random = new SplittableRandom(4);
        List<String> words =
                List.of("plain", "two words", "a,b", "c;d", "\"quoted\"", "naïve 東京", "#tag", "[CLS]", "it's", "3rd");
        for (int trial = 0; trial < 400; trial++) {
            String separator = List.of(",", ";", "\t", " ").get(random.nextInt(4));
            boolean spaced = separator.equals(" ");
            boolean labelled = random.nextBoolean();
            boolean oneCell = !spaced && random.nextBoolean();
            boolean decimalComma = separator.equals(";") && !oneCell && random.nextBoolean();
            String lineEnd = List.of("\n", "\r\n", "\r", "\n\n").get(random.nextInt(4));
            int dimension = 2 + random.nextInt(20);
            StringBuilder text = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
            text.append(random.nextBoolean() ? "Embeddings" + lineEnd : "");
            if (random.nextBoolean()) {
                text.append(labelled ? "ID" + separator : "")
                        .append(
                                oneCell
                                        ? "Vector"
                                        : IntStream.range(0, dimension)
                                                .mapToObj(i -> "d" + i)
                                                .collect(Collectors.joining(separator)))
                        .append(lineEnd);
            }
            Loaded expected = new Loaded(new ArrayList<>(), new ArrayList<>());
            for (int rows = 1 + random.nextInt(trial % 20 == 0 ? 900 : 12); rows > 0; rows--) {
                List<Float> vector = IntStream.range(0, dimension)
                        .mapToObj(_ -> (float) (random.nextGaussian() * Math.pow(10, random.nextInt(-6, 2))))
                        .toList();
                expected.vectors().add(vector);
                if (labelled) {
                    String word = words.get(random.nextInt(words.size()));
                    expected.labels().add(word);
                    text.append(spaced ? word : '"' + word.replace("\"", "\"\"") + '"')
                            .append(separator);
                }
                text.append(
                                oneCell
                                        ? "\"" + vector + "\""
                                        : vector.stream()
                                                .map(value -> value.toString().replace('.', decimalComma ? ',' : '.'))
                                                .collect(Collectors.joining(separator)))
                        .append(lineEnd);
            }
            boolean gzip = random.nextBoolean();
            Path file = folder.resolve((spaced ? "a.txt" : "a.csv") + (gzip ? ".gz" : ""));
            try (OutputStream out =
                    gzip ? new GZIPOutputStream(Files.newOutputStream(file)) : Files.newOutputStream(file)) {
                out.write(text.toString().getBytes(StandardCharsets.UTF_8));
            }
            assertThat(Loaded.from(file)).as("trial %d", trial).isEqualTo(expected);
        }
    }
}
