package flinkjoins.runner;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import flinkjoins.joins.AsOfJoin;
import java.awt.geom.Rectangle2D;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class PictureTest {

    @ParameterizedTest
    @ValueSource(strings = {"", "--by-arrival --max-delay 9s "})
    void usersTextStaysTextAndNoLabelsOverlapInACrowd(String options, @TempDir Path folder) throws Exception {
        Random random = new Random(1);
        List<String> awkward = List.of("<script>&amp;'", "安全工程师".repeat(9), "bell\u0007", "x".repeat(100));
        StringBuilder names = new StringBuilder("id,name,time\n0,far,4102444800000\n");
        StringBuilder ages = new StringBuilder("id,age,time\n");
        for (int i = 0; i < 60; i++) {
            names.append(random.nextInt(20) + "," + awkward.get(i % 4) + "," + 999 * random.nextInt(30) + "\n");
            ages.append(random.nextInt(20) + ",1," + 1_000 * random.nextInt(30) + "\n");
        }
        Path picture = folder.resolve("run.svg");
        TestLesson.run(
                options + "--timeline " + picture + " --left " + Files.writeString(folder.resolve("l"), names)
                        + " --right " + Files.writeString(folder.resolve("r"), ages),
                0);

        Element svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(picture.toFile())
                .getDocumentElement();
        Rectangle2D page = new Rectangle2D.Double(0, 0, number(svg, "width"), number(svg, "height"));
        assertThat(svg.getElementsByTagName("script").getLength()).isZero();
        assertThat(svg.getTextContent()).contains("<script>&amp;'", "安全工程师");
        List<Rectangle2D> boxes = new ArrayList<>();
        NodeList texts = svg.getElementsByTagName("text");
        for (int i = 0; i < texts.getLength(); i++) {
            Rectangle2D box = box((Element) texts.item(i));
            assertThat(boxes).as(texts.item(i).getTextContent()).noneMatch(box::intersects);
            assertThat(page.contains(box)).as(texts.item(i).getTextContent()).isTrue();
            boxes.add(box);
        }
    }

    @Test
    void theReplayHasFlinksResultsAndHoldsALeftRowOfAnAsOfJoinUntilItsResult(@TempDir Path folder) throws Exception {
        Path page = folder.resolve("run.html");
        TestLesson run = TestLesson.run(
                "--timeline " + page,
                0,
                (names, ages) -> AsOfJoin.of(names.keyBy(TestLesson.Name::id), ages.keyBy(TestLesson.Age::id))
                        .apply(TestLesson.Person::new, TypeInformation.of(TestLesson.Person.class)));

        String json = Files.readString(page).split("application/json\">|</script>")[1];
        List<JSONObject> steps = JSON.parseObject(json).getList("steps", JSONObject.class);
        assertThat(steps.stream().flatMap(step -> step.getList("results", String.class).stream()))
                .containsExactlyElementsOf(run.out().lines().toList())
                .hasSize(1);
        // The third row to arrive is the name with id 1, and the first is its age.
        int result = IntStream.range(0, steps.size())
                .filter(at -> !steps.get(at).getJSONArray("results").isEmpty())
                .findFirst()
                .orElseThrow();
        assertThat(steps.get(result - 1).getList("held", Integer.class)).contains(0, 2);
        assertThat(steps.get(result).getList("held", Integer.class)).doesNotContain(2);
        assertThat(steps.get(steps.size() - 1).getJSONArray("held")).isEmpty();
    }

    private static Rectangle2D box(Element text) {
        double width = text.getTextContent()
                .chars()
                .mapToDouble(c -> c < 128 ? 7.23 : 12)
                .sum();
        List<String> styles = List.of(text.getAttribute("class").split(" "));
        double before = styles.contains("end") ? width : styles.contains("middle") ? width / 2 : 0;
        return new Rectangle2D.Double(number(text, "x") - before, number(text, "y") - 11, width, 14);
    }

    private static double number(Element element, String attribute) {
        return Double.parseDouble(element.getAttribute(attribute));
    }
}
