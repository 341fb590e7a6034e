package flinkjoins.rows;

import flinkjoins.rows.ReadSettings.DateOrder;
import flinkjoins.rows.ReadSettings.Decimal;
import flinkjoins.rows.ReadSettings.Unit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneRulesException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times as people write them. What could mean two things is refused. */
public final class Times {
    private static final long FIRST = Instant.parse("0001-01-01T00:00:00Z").toEpochMilli();
    private static final long LAST = Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d,.]*+([eE]\\+?\\d+)?");
    private static final Pattern WRITTEN = Pattern.compile(
            "(\\d{1,4}+|[a-z]{3,9}+)[-/.年 ]{1,2}+(\\d{1,2}+|[a-z]{3,9}+)[-/.月, ]{1,2}+(\\d{1,4}+)日?+"
                    + "(?:[t,\\h]++(\\d{1,2}+):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}+))?+)?+\\h*+([ap]m)?+"
                    + "\\h*+(z|(?:utc|gmt)?+[+-]\\d{1,2}+(?::?+\\d\\d)?+|utc|gmt)?+"
                    + "\\h*+(?:\\[([\\w/+-]++)]|(\\w++/[\\w/+-]++))?+)?+",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern DIGIT_DATE = Pattern.compile(
            "(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])(([01]\\d|2[0-3])[0-5]\\d([0-5]\\d(\\d{3})?)?)?");
    private static final Pattern YEAR_LAST = Pattern.compile("(?:0[1-9]|[12]\\d|3[01]){2}(?:19|20)\\d\\d");

    private static final DateTimeFormatter ALL_DIGITS =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

    private Times() {}

    /** A time that stands alone, cut to the millisecond. */
    public static Instant parse(String text, ReadSettings settings) {
        return exact(text, settings, Set::of).truncatedTo(ChronoUnit.MILLIS);
    }

    /** A time with all its digits. The column's other cells are consulted only if the time is ambiguous. */
    static Instant exact(String text, ReadSettings settings, Supplier<Set<Clue>> column) {
        boolean digits = Numbers.isDigits(text);
        if (digits && text.length() == 13 && settings.timeUnit() == null) {
            return Instant.ofEpochMilli(Long.parseLong(text));
        }
        try {
            if (!digits) {
                LocalDateTime plain = plain(text);
                if (plain != null) {
                    return inZone(plain, text.endsWith("Z") ? ZoneOffset.UTC : settings.zone(), text);
                }
                Matcher written = WRITTEN.matcher(text);
                if (written.matches()) {
                    return written(written, text, settings, column);
                }
            } else if (settings.timeUnit() != Unit.MS
                    && isDigitDate(text)
                    && !column.get().contains(Clue.COUNT)) {
                return inZone(digitDate(text), settings.zone(), text);
            }
        } catch (ZoneRulesException e) {
            throw BadInputException.of(text, "is in an unknown zone; name one like Asia/Shanghai, or give its offset");
        } catch (DateTimeException e) {
            throw BadInputException.of(text, "is not a date and time that exists; write it like 2024-03-05 09:00:00");
        }
        if (digits || NUMBER.matcher(text).matches()) {
            return counted(text, settings.timeUnit());
        }
        throw BadInputException.of(
                text, "is not a time; write epoch milliseconds, or a date and time like 2024-03-05 09:00:00");
    }

    static @Nullable Clue clue(String text) {
        if (Numbers.isDigits(text)) {
            return isDigitDate(text) ? null : Clue.COUNT;
        }
        Matcher parts = WRITTEN.matcher(text);
        if (!parts.matches() || parts.group(1).length() > 2 || !Numbers.isDigits(parts.group(2))) {
            return null;
        }
        boolean dayFirst = number(parts.group(1)) > 12;
        return dayFirst == (number(parts.group(2)) > 12) ? null : dayFirst ? Clue.DAY_FIRST : Clue.MONTH_FIRST;
    }

    /** Most times are like 2024-03-05T09:00:00.123Z, and are read several times as fast without the pattern. */
    private static @Nullable LocalDateTime plain(String text) {
        String shape = "0000-00-00T00:00:00.000000000";
        int end = text.length() - (text.endsWith("Z") ? 1 : 0);
        if (end < 19 || end == 20 || end > shape.length()) {
            return null;
        }
        int[] parts = new int[7];
        for (int i = 0, part = 0; i < shape.length(); i++) {
            char wanted = shape.charAt(i);
            char c = i < end ? text.charAt(i) : wanted;
            if (wanted == '0' && c >= '0' && c <= '9') {
                parts[part] = parts[part] * 10 + (c - '0');
            } else if (c == wanted || (wanted == 'T' && c == ' ')) {
                part++;
            } else {
                return null;
            }
        }
        return LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]);
    }

    private static boolean isDigitDate(String text) {
        return text.length() >= 8
                && (text.startsWith("19") || text.startsWith("20"))
                && DIGIT_DATE.matcher(text).matches();
    }

    private static LocalDateTime digitDate(String text) {
        return LocalDateTime.parse((text + "000000000").substring(0, 17), ALL_DIGITS);
    }

    private static Instant counted(String text, @Nullable Unit unit) {
        BigDecimal number = Numbers.parse(text, Decimal.POINT, null, Set::of);
        int digits = number.precision() - number.scale();
        if (number.scale() < 0) {
            throw BadInputException.of(
                    text, "has lost its last digits, as in a spreadsheet; save the column as whole numbers");
        } else if (unit == null && (digits == 9 || digits == 10)) {
            throw BadInputException.of(
                    text,
                    "has " + (digits == 9 ? "nine" : "ten")
                            + " digits, so it looks like seconds; add --time-unit s, or else --time-unit ms");
        } else if (unit == null && number.stripTrailingZeros().scale() > 0) {
            throw BadInputException.of(
                    text,
                    "is not a whole number of milliseconds; add --time-unit, or if it is a spreadsheet's count of days,"
                            + " format the column as a date");
        } else if (unit == null && looksLikeADate(text)) {
            throw BadInputException.of(
                    text, "looks like a date; write it like 2024-03-05 09:00:00, or add --time-unit ms");
        }
        int shift =
                switch (unit == null ? Unit.MS : unit) {
                    case S -> 3;
                    case MS -> 0;
                    case US -> -3;
                    case NS -> -6;
                };
        BigDecimal exact = number.movePointRight(shift);
        BigDecimal millis = exact.setScale(0, RoundingMode.FLOOR);
        if (millis.doubleValue() < FIRST || millis.doubleValue() > LAST) {
            throw BadInputException.of(
                    text, "is outside the years 1 to 9999; name its unit with --time-unit s, ms, us or ns");
        }
        return Instant.ofEpochMilli(millis.longValue())
                .plusNanos(exact.subtract(millis).movePointRight(6).longValue());
    }

    private static boolean looksLikeADate(String text) {
        // A spreadsheet that turns 20240305 into a number may add places to it.
        String digits = text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
        return isDigitDate(digits)
                || YEAR_LAST.matcher(digits).matches()
                || (digits.length() == 14 && (digits.startsWith("19") || digits.startsWith("20")));
    }

    private static Instant written(Matcher parts, String text, ReadSettings settings, Supplier<Set<Clue>> column) {
        int hour = number(parts.group(4));
        if (parts.group(8) != null) {
            if (hour > 12) {
                throw new DateTimeException(text);
            }
            hour = hour % 12 + (parts.group(8).equalsIgnoreCase("pm") ? 12 : 0);
        }
        int nanos = parts.group(7) == null ? 0 : Integer.parseInt(parts.group(7) + "00000000", 0, 9, 10);
        LocalDateTime local = date(parts, settings.dateOrder(), column)
                .atTime(hour, number(parts.group(5)), number(parts.group(6)), nanos);
        String zone = parts.group(9) != null
                ? parts.group(9).toUpperCase(Locale.ROOT)
                : parts.group(parts.group(10) != null ? 10 : 11);
        return inZone(local, zone == null ? settings.zone() : ZoneId.of(zone), text);
    }

    private static Instant inZone(LocalDateTime local, ZoneId zone, String text) {
        if (zone instanceof ZoneOffset offset) {
            return local.toInstant(offset);
        }
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            String often = offsets.isEmpty() ? "never occurs" : "occurs twice";
            throw BadInputException.of(
                    text, often + " in " + zone + ", as the clocks change then; add its offset, like +01:00");
        }
        return local.toInstant(offsets.get(0));
    }

    private static LocalDate date(Matcher parts, @Nullable DateOrder order, Supplier<Set<Clue>> column) {
        String text = parts.group();
        String first = parts.group(1);
        String second = parts.group(2);
        String third = parts.group(3);
        if (first.length() == 4 && Numbers.isDigits(first)) {
            return LocalDate.of(number(first), month(second), number(third));
        } else if (third.length() != 4) {
            throw BadInputException.of(text, "has no four-digit year; write it like 2024-03-05 09:00:00");
        }
        int a = month(first);
        int b = month(second);
        boolean dayFirst;
        if (!Numbers.isDigits(first + second)) {
            dayFirst = Numbers.isDigits(first);
        } else if (a > 12 || b > 12 || a == b) {
            dayFirst = a > 12;
        } else if (column.get().contains(Clue.DAY_FIRST) != column.get().contains(Clue.MONTH_FIRST)) {
            dayFirst = column.get().contains(Clue.DAY_FIRST);
        } else if (order != null) {
            dayFirst = order == DateOrder.DMY;
        } else {
            throw BadInputException.of(
                    text, "could have its day and month swapped; add --date-order dmy or --date-order mdy");
        }
        return LocalDate.of(number(third), dayFirst ? b : a, dayFirst ? a : b);
    }

    private static int month(String part) {
        if (Numbers.isDigits(part)) {
            return number(part);
        }
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(part.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException(part))
                .getValue();
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
