package flinkjoins.runner.explain;

import java.util.ArrayList;
import java.util.List;

/** The few SVG elements that a timeline is made of. */
final class Svg {
    static final int FONT_SIZE = 12;
    /** A little more than the width of one character in any usual monospaced font of that size. */
    static final double CHARACTER_WIDTH = 7.3;

    private final StringBuilder body = new StringBuilder();

    /** Adds an element; {@code attributes} is markup, and must hold nothing of the user's. */
    void add(String element, String attributes) {
        body.append('<').append(element).append(' ').append(attributes).append("/>\n");
    }

    void line(int x1, int y1, int x2, int y2, String style) {
        add("line", "x1='" + x1 + "' y1='" + y1 + "' x2='" + x2 + "' y2='" + y2 + "' " + style);
    }

    void text(int x, int y, String style, String text) {
        body.append("<text x='" + x + "' y='" + y + "' " + style + ">" + escape(text) + "</text>\n");
    }

    /** The picture has its own background, so it reads the same on a light page and a dark one. */
    String document(int width, int height, String title) {
        return "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='" + width + "' height='" + height
                + "' viewBox='0 0 " + width + " " + height
                + "' font-size='" + FONT_SIZE + "' fill='#1f2328' font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', "
                + "'Noto Sans Mono CJK SC', 'PingFang SC', 'Microsoft YaHei', monospace\">\n"
                + "<title>" + escape(title) + "</title>\n"
                + "<rect width='100%' height='100%' rx='8' fill='#ffffff'/>\n" + body + "</svg>\n";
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

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
