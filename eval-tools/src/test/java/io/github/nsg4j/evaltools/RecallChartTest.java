package io.github.nsg4j.evaltools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class RecallChartTest {

    private final RecallChart chart = new RecallChart("<script>alert(1)</script> & co\033")
            .add("fast", new double[] {0.8, 0.95, 0.99}, new double[] {90_000, 40_000, 15_000})
            .add("<b>one point</b>", new double[] {0.97}, new double[] {3_000});

    @Test
    void drawsPng() throws Exception {

        assertThat(ImageIO.read(new ByteArrayInputStream(chart.drawFor(Path.of("chart.PNG"))))
                        .getWidth())
                .isEqualTo(900);
    }

    @Test
    void namesStayTextInSvg() throws Exception {

        DocumentBuilderFactory xml = DocumentBuilderFactory.newInstance();
        xml.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        Document svg = xml.newDocumentBuilder().parse(new ByteArrayInputStream(chart.drawFor(Path.of("chart.svg"))));
        assertThat(svg.getDocumentElement().getTagName()).isEqualTo("svg");
        assertThat(svg.getElementsByTagName("path").getLength()).isPositive();
        assertThat(svg.getElementsByTagName("script").getLength()).isZero();
        assertThat(svg.getElementsByTagName("b").getLength()).isZero();
    }

    @Test
    void refusesOtherFormatsAndUnplottablePoints() {
        assertThatIllegalArgumentException().isThrownBy(() -> chart.drawFor(Path.of("chart.jpg")));
        assertThatIllegalArgumentException().isThrownBy(() -> chart.add("x", new double[] {1}, new double[] {0}));
        assertThatIllegalArgumentException().isThrownBy(() -> chart.add("x", new double[] {1}, new double[0]));
    }
}
