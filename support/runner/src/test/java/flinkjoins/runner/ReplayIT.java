package flinkjoins.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Drives the replay of a real run in headless Chromium. It leaves screenshots in {@code target/screenshots}. */
class ReplayIT {
    private static final String HOSTILE = "</script><img src=x onerror=alert(1)><!--{{run}}&amp;'\\安全" + "x".repeat(80);

    @TempDir
    static Path folder;

    private static ChromeDriver browser;

    @BeforeAll
    static void runTheJoinAndStartChromium() throws IOException {
        Path names = Files.writeString(
                folder.resolve("names.csv"),
                "id,name,time\n1," + HOSTILE + ",1602951665000\n3,cy,1602951668000\n4,dee,1602951682000\n");
        Path ages = Files.writeString(
                folder.resolve("ages.csv"),
                "id,age,time\n1,20,1602951661000\n4,30,1602951681000\n3,10,1602951669000\n");
        TestLesson.run(
                "--max-delay 0s --timeline " + folder.resolve("run.html") + " --left " + names + " --right " + ages, 0);

        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    @AfterEach
    void thePageLoggedNoErrorAndLoadedNothing() {
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
        assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    @AfterAll
    static void stopChromium() {
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    void buttonsKeysAndTheSliderMoveThroughTheSteps() {
        open(1200, "light");
        find("#back").click();
        assertThat(texts("#position")).containsExactly("Step 1 of 9");
        find("#next").click();
        find("#next").click();
        find("#back").click();
        assertThat(texts("#position")).containsExactly("Step 2 of 9");
        press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT);
        assertThat(texts("#position")).containsExactly("Step 3 of 9");
        press(Keys.END, Keys.ARROW_RIGHT);
        assertThat(texts("#position")).containsExactly("Step 9 of 9");

        find("#slider").click();
        assertThat(texts("#position")).containsExactly("Step 5 of 9");
        press(Keys.ARROW_RIGHT);
        assertThat(texts("#position"))
                .as("a key moves one step, on the slider too")
                .containsExactly("Step 6 of 9");
        assertThat(find("#slider").getDomProperty("value")).isEqualTo("5");
    }

    @Test
    void aStepShowsItsRowTheWatermarksTheRowsHeldAndTheResultsSoFar() {
        open(1200, "light");
        goToStep(5);
        assertThat(find("#sentence").getText()).startsWith("age 10 (id 3) at 16:21:09.000 arrives late");
        assertThat(texts("#watermarks dt")).containsExactly("names", "ages", "join");
        assertThat(texts("#watermarks dd")).containsExactly("16:21:07.999", "16:21:20.999", "16:21:07.999");
        assertThat(texts("#held button")).hasSize(4);
        assertThat(texts("#others .new")).containsExactly("✕ age 10 (id 3) at 16:21:09.000");
        assertThat(texts("#results li")).isEmpty();

        goToStep(7);
        assertThat(texts("#held button"))
                .containsExactly("name dee (id 4) at 16:21:22.000", "age 30 (id 4) at 16:21:21.000");
        assertThat(texts("#results li")).hasSize(1);
        goToStep(9);
        assertThat(texts("#held button")).isEmpty();
        assertThat(texts("#results li")).hasSize(2);
    }

    @Test
    void selectingARowInAListOrInTheChartGivesItsReason() {
        open(1200, "light");
        goToStep(7);
        find("button[data-row='2']").click();
        assertThat(texts(".reason")).containsExactly("in the end, no partner: its partner, age 10 (id 3), was late");
        find("#chart [data-row='5']").click();
        assertThat(texts(".reason")).containsExactly("in the end, matched with age 30 (id 4) at 16:21:21.000");
        press(Keys.ENTER);
        assertThat(texts(".reason")).isEmpty();
    }

    @Test
    void usersTextStaysText() {
        open(1200, "light");
        goToStep(2);
        assertThat(find("#sentence").getText()).contains(HOSTILE);
        goToStep(9);
        find("button[data-row='0']").click();
        assertThat(find(".reason").getText()).contains(HOSTILE);
        assertThat(find("#results").getText()).contains("</script><img src=x onerror=alert(1)>");
        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1200, light", "1200, dark", "360, light", "360, dark"})
    void fitsTheScreenAndFollowsItsColours(long width, String scheme) throws IOException {
        open(width, scheme);
        goToStep(7);
        find("button[data-row='4']").click();
        browser.executeScript("scrollTo(0, 0)");
        Path screenshots = Files.createDirectories(Path.of("target", "screenshots"));
        Files.write(screenshots.resolve(width + "-" + scheme + ".png"), browser.getScreenshotAs(OutputType.BYTES));

        assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(width);
        assertThat(find("#next").getSize().getHeight()).isGreaterThanOrEqualTo(44);
        assertThat(isLight(find("body").getCssValue("background-color"))).isEqualTo(scheme.equals("light"));
        assertThat(isLight(find("#sentence").getCssValue("color"))).isEqualTo(scheme.equals("dark"));
    }

    private static void open(long width, String scheme) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of(
                        "width",
                        width,
                        "height",
                        width < 600 ? 1500 : 800,
                        "deviceScaleFactor",
                        1,
                        "mobile",
                        width < 600));
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        browser.get(folder.resolve("run.html").toUri().toString());
    }

    private static void goToStep(int step) {
        press(Keys.HOME, Keys.ARROW_RIGHT.toString().repeat(step - 1));
    }

    private static void press(CharSequence... keys) {
        new Actions(browser).sendKeys(keys).perform();
    }

    private static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private static List<String> texts(String selector) {
        return browser.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }

    private static boolean isLight(String rgba) {
        return Integer.parseInt(rgba.split("\\D+")[2]) > 127;
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on the PATH; .ci/browser installs it"));
    }
}
