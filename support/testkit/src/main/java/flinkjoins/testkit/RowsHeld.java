package flinkjoins.testkit;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The rows that a run's replay shows as held. */
public record RowsHeld(JSONObject replay) {

    public static RowsHeld in(Run.Program lesson, String arguments) throws IOException {
        Path page = Inputs.save("", ".html");
        Run.of(lesson, arguments + " --timeline '" + page + "'").rows();
        return new RowsHeld(JSON.parseObject(Files.readString(page).split("application/json\">|</script>", -1)[1]));
    }

    /** The page's sentence on which rows the join holds; empty if that is not known. */
    public String rule() {
        return replay.getString("state");
    }

    /** Their labels, after the first step whose sentence has this text. */
    public List<String> after(String text) {
        List<JSONObject> rows = replay.getList("rows", JSONObject.class);
        JSONObject step = replay.getList("steps", JSONObject.class).stream()
                .filter(each -> each.getString("sentence").contains(text))
                .findFirst()
                .orElseThrow();
        return step.getList("held", Integer.class).stream()
                .map(row -> rows.get(row).getString("text").replaceFirst(" at [-\\d :.]+$", ""))
                .toList();
    }
}
