package flinkjoins.runner.explain;

import java.util.ArrayList;
import java.util.List;

/** A picture of a run: its heading, its styles and symbols, and the few elements that it is made of. */
final class Svg {
    static final int MARGIN = 16;
    static final int LINE = 15;

    /** It has its own background, so it reads the same on a light page and a dark one. The symbols need no colour. */
    @SuppressWarnings("InlineFormatString") // It would bury the method that uses it.
    private static final String DOCUMENT = """
            <svg xmlns='http://www.w3.org/2000/svg' role='img' width='%1$s' height='%2$s' viewBox='0 0 %1$s %2$s'
              font-size='12' fill='#1f2328' font-family="Menlo, Consolas, 'DejaVu Sans Mono', 'Noto Sans Mono CJK SC',
              'PingFang SC', 'Microsoft YaHei', monospace">
            <title>%3$s</title>
            <style>
              .grey { fill: #59636e } .bold { font-weight: bold } .end { text-anchor: end } .middle { text-anchor: middle }
              .reason { fill: #7d4e00; font-style: italic } .late { fill: #b3261e; font-style: italic }
              .axis { stroke: #818b98 } .faint { stroke-opacity: .4 } .link { stroke: #1f2328; stroke-width: 1.6 }
              .shade { fill: #0969da; fill-opacity: .11; stroke: #0969da; stroke-opacity: .45 }
              .held { stroke: #bf8700; stroke-width: 4; stroke-opacity: .55 } .join { stroke: #1f2328; stroke-width: 2.5 }
              .input0 { stroke: #0969da; stroke-width: 1.5; stroke-dasharray: 6 3 }
              .input1 { stroke: #bf3989; stroke-width: 1.5; stroke-dasharray: 2 2 }
              .input2 { stroke: #1a7f37; stroke-width: 1.5; stroke-dasharray: 8 2 2 2 }
            </style>
            <defs>
              <circle id='MATCHED' r='5'/>
              <circle id='ALONE' r='5' fill='#fff' stroke='#7d4e00' stroke-width='2'/>
              <path id='LATE' d='M-5 -5l10 10m0 -10l-10 10' stroke='#b3261e' stroke-width='2.5'/>
              <path id='WAITING' d='M-5 -5h10v10h-10z' fill='#fff' stroke='#7d4e00' stroke-width='2'/>
              <circle id='UNUSED' r='3' class='grey'/>
              <circle id='UNKNOWN' r='5' fill='#fff' stroke='#59636e' stroke-dasharray='2'/>
            </defs>
            <rect width='%1$s' height='%2$s' rx='8' fill='#fff'/>
            %4$s</svg>
            """;

    private final StringBuilder body = new StringBuilder();
    private final String title;

    Svg(Trace trace) {
        title = trace.title();
        text(MARGIN, 26, "bold", title);
        if (!trace.doubt().isEmpty()) {
            text(MARGIN, 44, "grey", trace.doubt());
        }
    }

    /** Adds markup, with a value for each {@code %s}. The values are escaped, so users' text stays text. */
    void add(String markup, Object... values) {
        body.append(markup.formatted(List.of(values).stream().map(Svg::escape).toArray()))
                .append('\n');
    }

    void line(int x1, int y1, int x2, int y2, String style) {
        add("<line x1='%s' y1='%s' x2='%s' y2='%s' class='%s'/>", x1, y1, x2, y2, style);
    }

    void text(int x, int y, String style, String text) {
        add("<text x='%s' y='%s' class='%s'>%s</text>", x, y, style, text);
    }

    /** Returns the height of the line after them. */
    int lines(int x, int y, String style, List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            text(x, y + i * LINE, style, lines.get(i));
        }
        return y + lines.size() * LINE;
    }

    void symbol(Trace.Fate fate, int x, int y) {
        add("<use href='#%s' x='%s' y='%s'/>", fate, x, y);
    }

    void shade(int x, int y, int width, int height, int corner) {
        add("<rect x='%s' y='%s' width='%s' height='%s' rx='%s' class='shade'/>", x, y, width, height, corner);
    }

    String document(int width, int height) {
        return DOCUMENT.formatted(width, height, escape(title), body);
    }

    /** A little more than so many characters need in any usual monospaced font. */
    static int width(int columns) {
        return (int) (columns * 7.3);
    }

    /** Breaks text into lines of at most so many columns, at a space where there is one. */
    static List<String> wrap(String text, int columns) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        int width = 0;
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            // Chinese and most other scripts beyond this point take two columns.
            width += character < 0x1100 ? 1 : 2;
            if (width > columns) {
                int space = text.lastIndexOf(' ', at);
                lines.add(text.substring(start, space > start ? space : at));
                start = space > start ? space + 1 : at;
                at = start;
                width = 0;
            } else {
                at += Character.charCount(character);
            }
        }
        if (start < text.length()) {
            lines.add(text.substring(start));
        }
        return lines;
    }

    private static String escape(Object text) {
        return text.toString().replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
