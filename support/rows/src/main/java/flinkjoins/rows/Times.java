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
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times as people write them, to the millisecond. What could mean two things is refused. */
public final class Times {
    private static final long FIRST = Instant.parse("0001-01-01T00:00:00Z").toEpochMilli();
    private static final long LAST = Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d,.]*+([eE]\\+?\\d+)?");
    private static final Pattern WRITTEN = Pattern.compile(
            "(\\d{1,4}+|[a-z]{3,9}+)[-/.年 ]{1,2}+(\\d{1,2}+|[a-z]{3,9}+)[-/.月, ]{1,2}+(\\d{1,4}+)日?+"
                    + "(?:[t,\\h]++(\\d{1,2}+):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}+))?+)?+\\h*+([ap]m)?+"
                    + "\\h*+(z|(?:utc|gmt)?+[+-]\\d{1,2}+(?::?+\\d\\d)?+|utc|gmt)?+(?:\\[[\\w/+-]++])?+)?+",
            Pattern.CASE_INSENSITIVE);

    private Times() {}

    public static Instant parse(String text, ReadSettings settings) {
        if (Numbers.isDigits(text) && text.length() == 13 && settings.timeUnit() == null) {
            return Instant.ofEpochMilli(Long.parseLong(text));
        }
        Matcher written = WRITTEN.matcher(text);
        try {
            if (written.matches()) {
                return written(written, text, settings);
            }
        } catch (DateTimeException e) {
            throw BadInputException.of(text, "is not a date and time that exists; write it like 2024-03-05 09:00:00");
        }
        if (NUMBER.matcher(text).matches()) {
            return counted(text, settings.timeUnit());
        }
        throw BadInputException.of(
                text, "is not a time; write epoch milliseconds, or a date and time like 2024-03-05 09:00:00");
    }

    private static Instant counted(String text, @Nullable Unit unit) {
        BigDecimal number = Numbers.parse(text, Decimal.POINT, null);
        int digits = number.precision() - number.scale();
        if (number.scale() < 0) {
            throw BadInputException.of(
                    text, "has lost its last digits, as in a spreadsheet; save the column as whole numbers");
        } else if (unit == null && digits == 10) {
            throw BadInputException.of(
                    text, "has ten digits, so it looks like seconds; add --time-unit s, or else --time-unit ms");
        } else if (unit == null && number.stripTrailingZeros().scale() > 0) {
            throw BadInputException.of(
                    text, "is not a whole number of milliseconds; add --time-unit, or write a date and time");
        } else if (unit == null && digits == 14 && (text.startsWith("19") || text.startsWith("20"))) {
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
        BigDecimal millis = number.movePointRight(shift).setScale(0, RoundingMode.FLOOR);
        if (millis.doubleValue() < FIRST || millis.doubleValue() > LAST) {
            throw BadInputException.of(
                    text, "is outside the years 1 to 9999; name its unit with --time-unit s, ms, us or ns");
        }
        return Instant.ofEpochMilli(millis.longValue());
    }

    private static Instant written(Matcher parts, String text, ReadSettings settings) {
        int hour = number(parts.group(4));
        if (parts.group(8) != null) {
            if (hour > 12) {
                throw new DateTimeException(text);
            }
            hour = hour % 12 + (parts.group(8).equalsIgnoreCase("pm") ? 12 : 0);
        }
        int millis = parts.group(7) == null ? 0 : Integer.parseInt(parts.group(7) + "00", 0, 3, 10);
        LocalDateTime local = date(parts.group(1), parts.group(2), parts.group(3), text, settings.dateOrder())
                .atTime(hour, number(parts.group(5)), number(parts.group(6)), millis * 1_000_000);
        ZoneId zone = parts.group(9) == null
                ? settings.zone()
                : ZoneId.of(parts.group(9).toUpperCase(Locale.ROOT));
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

    private static LocalDate date(String first, String second, String third, String text, @Nullable DateOrder order) {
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
        } else if (order != null) {
            dayFirst = order == DateOrder.DMY;
        } else if (a > 12 || b > 12 || a == b) {
            dayFirst = a > 12;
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
